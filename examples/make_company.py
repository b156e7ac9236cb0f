"""Generate company.csv and company-jobs.csv, in the current folder: python make_company.py

A synthetic company's chat contacts. Engineers talk within their team and to its lead, and leads talk to each other.
A liaison has as many contacts as an engineer, but each is in another team. Support agents answer customers.
"""

import random
from itertools import combinations
from pathlib import Path

TEAMS, TEAM_SIZE, LIAISONS, AGENTS, CHANCE_CONTACTS = 16, 8, 12, 6, 15
TEAMMATE_SHARE, LEAD_SHARE = 0.85, 0.6  # of the pairs that talk

rng = random.Random(0)
numbers = iter(rng.sample(range(100, 1000), 900))  # so that an id says nothing about the job
jobs = {}


def hire(job, count):
    people = [f"u{next(numbers)}" for _ in range(count)]
    jobs.update(dict.fromkeys(people, job))
    return people


def some_pairs(people, share):
    return [pair for pair in combinations(people, 2) if rng.random() < share]


leads = hire("lead", TEAMS)
teams = [hire("engineer", TEAM_SIZE) for _ in leads]
contacts = some_pairs(leads, LEAD_SHARE)
for lead, team in zip(leads, teams, strict=True):
    contacts += some_pairs(team, TEAMMATE_SHARE) + [(lead, engineer) for engineer in team]
for liaison in hire("liaison", LIAISONS):
    contacts += [(liaison, rng.choice(team)) for team in rng.sample(teams, rng.randint(6, 9))]
staff = list(jobs)
for agent in hire("support", AGENTS):
    contacts += [(agent, other) for other in hire("customer", rng.randint(20, 30)) + rng.sample(leads, 2)]
contacts += [rng.sample(staff, 2) for _ in range(CHANCE_CONTACTS)]

pairs = sorted({tuple(sorted(pair)) for pair in contacts})
Path("company.csv").write_text("source,target\n" + "".join(f"{a},{b}\n" for a, b in pairs))
Path("company-jobs.csv").write_text("node,job\n" + "".join(f"{node},{job}\n" for node, job in sorted(jobs.items())))
