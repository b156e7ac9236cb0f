"""Timed events to test on."""

import numpy as np

START = 1_700_000_000  # in seconds since 1970
HOUR = 3600


def club_events(count, clubs=8, members=25, seed=0):
    """Rows of source, target and time, an hour apart. Nodes meet within a club, most often its latest favourite."""
    rng = np.random.default_rng(seed)
    club, source = rng.integers(clubs, size=count), rng.integers(members, size=count)
    favourite = rng.integers(members, size=(count // 100 + 1, clubs))[np.arange(count) // 100, club]
    target = np.where(rng.random(count) < 0.6, favourite, rng.integers(members, size=count))
    rows = np.column_stack([members * club + source, members * club + target, START + HOUR * np.arange(count)])
    return rows[source != target]
