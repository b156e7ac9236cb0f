"""Generate payments.csv, confirmed.txt and fraudsters.txt, in the current folder: python make_payments.py

Synthetic payments over 90 days. Honest accounts pay their friends and a few popular shops. A ring of accounts pays each
other, to look busy. Mules are harder to see: each takes money from a few strangers within days, and passes it to a
collector. `fraudsters.txt` lists all of these, and `confirmed.txt` the five mules that a bank has caught so far.
"""

import random
from datetime import date, timedelta
from itertools import combinations
from pathlib import Path

import networkx as nx

PEOPLE, SHOPS, RING, MULES, COLLECTORS, CONFIRMED, DAYS = 600, 15, 10, 25, 8, 5, 90
REPAID_SHARE, RING_SHARE = 0.5, 0.9  # of the pairs of friends, and of the ring's pairs
START = date(2025, 1, 1)

rng = random.Random(0)
numbers = iter(rng.sample(range(1000, 10_000), 9000))  # so that an id says nothing about the account
people, shops, ring, mules = ([f"a{next(numbers)}" for _ in range(count)] for count in (PEOPLE, SHOPS, RING, MULES))
payments = []


def pay(payer, payee, first_day=0, days=DAYS):
    payments.append((START + timedelta(first_day + rng.randrange(days)), payer, payee))


for a, b in nx.powerlaw_cluster_graph(PEOPLE, 2, 0.8, seed=0).edges:
    payer, payee = rng.sample([people[a], people[b]], 2)
    pay(payer, payee)
    if rng.random() < REPAID_SHARE:
        pay(payee, payer)
for account in people + ring + mules:
    for shop in rng.choices(shops, weights=[1 / rank for rank in range(1, SHOPS + 1)], k=rng.randint(0, 2)):
        pay(account, shop)
for pair in combinations(ring, 2):
    if rng.random() < RING_SHARE:
        pay(*rng.sample(pair, 2))
collectors = rng.sample(people, COLLECTORS)
for mule in mules:
    first_day = rng.randrange(DAYS - 20)
    for victim in rng.sample(people, rng.randint(2, 5)):
        pay(victim, mule, first_day, days=15)
    pay(mule, rng.choice(collectors), first_day + 15, days=5)

Path("payments.csv").write_text(
    "sender,recipient,date\n" + "".join(f"{a},{b},{day}\n" for day, a, b in sorted(payments))
)
Path("fraudsters.txt").write_text("".join(f"{account}\n" for account in sorted(ring + mules)))
Path("confirmed.txt").write_text("".join(f"{account}\n" for account in sorted(mules[:CONFIRMED])))
