"""Generate events.csv: python examples/make_events.py > examples/events.csv

People in teams write to each other for half a year. Each is busiest just after joining, and mostly writes to
teammates, to past partners and to whoever is busy.
"""

import numpy as np

PEOPLE, TEAMS, MESSAGES, DAYS = 200, 10, 1500, 180
FADING_DAYS = 25
TEAMMATE_ODDS, PARTNER_ODDS = 25, 5
START = np.datetime64("2025-01-01T00:00")

rng = np.random.default_rng(0)
joined, teams = np.linspace(-FADING_DAYS, DAYS, PEOPLE), np.arange(PEOPLE) % TEAMS
has_met = np.zeros((PEOPLE, PEOPLE), bool)
print("sender,recipient,time")
for day in np.sort(rng.uniform(0, DAYS, MESSAGES)):
    activity = np.exp((joined - day) / FADING_DAYS) * (joined <= day)
    sender = rng.choice(PEOPLE, p=activity / activity.sum())
    appeal = activity * np.where(teams == teams[sender], TEAMMATE_ODDS, 1) * np.where(has_met[sender], PARTNER_ODDS, 1)
    appeal[sender] = 0
    recipient = rng.choice(PEOPLE, p=appeal / appeal.sum())
    has_met[sender, recipient] = has_met[recipient, sender] = True
    print(f"p{sender},p{recipient},{START + np.timedelta64(int(day * 24 * 60), 'm')}")
