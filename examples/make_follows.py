"""Generate follows.csv: python examples/make_follows.py > examples/follows.csv

People follow the popular, and their friends' friends. Among them are a ring of 12 accounts that all follow each other,
20 bots that boost the same 6 shops, and 6 spammers who follow people at random.
"""

import random
from itertools import combinations, product

import networkx as nx

PEOPLE = 400

rng = random.Random(0)
people = [f"p{number}" for number in range(PEOPLE)]
ring, bots, shops, spammers = (
    [f"{name}-{number}" for number in range(count)]
    for name, count in {"ring": 12, "bot": 20, "shop": 6, "spammer": 6}.items()
)
follows = [(people[a], people[b]) for a, b in nx.powerlaw_cluster_graph(PEOPLE, 3, 0.9, seed=0).edges]
follows += [*combinations(ring, 2), *product(bots, shops)]
follows += [(account, rng.choice(people)) for account in ring + shops]
follows += [(spammer, person) for spammer in spammers for person in rng.sample(people, 25)]

print("source,target", *map(",".join, follows), sep="\n")
