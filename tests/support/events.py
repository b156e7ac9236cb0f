"""Timed events to test on."""

import numpy as np
import pandas as pd

from honestone import read_graph
from tests.support.client import as_csv

START = 1_700_000_000  # in seconds since 1970
HOUR = 3600
TWO_SIDES = {"source_type": "user", "target_type": "item"}


def club_events(count, clubs=8, members=25, seed=0):
    """Rows of source, target and time, an hour apart. Nodes meet within a club, most often its latest favourite."""
    rng = np.random.default_rng(seed)
    club, source = rng.integers(clubs, size=count), rng.integers(members, size=count)
    favourite = rng.integers(members, size=(count // 100 + 1, clubs))[np.arange(count) // 100, club]
    target = np.where(rng.random(count) < 0.6, favourite, rng.integers(members, size=count))
    rows = np.column_stack([members * club + source, members * club + target, START + HOUR * np.arange(count)])
    return rows[source != target]


def trend_events(count, users=100, items=80, seed=0):
    """Rows of user, item and time, an hour apart. Items are numbered after the users.

    Most events go to one of eight items that are in fashion. Each item has its turn, so only the times tell which will
    be chosen next.
    """
    rng = np.random.default_rng(seed)
    in_fashion = (np.arange(count) * items // count + rng.integers(8, size=count)) % items
    item = np.where(rng.random(count) < 0.8, in_fashion, rng.integers(items, size=count))
    return np.column_stack([rng.integers(users, size=count), users + item, START + HOUR * np.arange(count)])


def fan_events(count, fans=120, stars=40, seed=0):
    """Rows of fan, star and time, an hour apart. Stars are numbered after the fans, and never act on anyone.

    Four in five of a fan's events go to the same star.
    """
    rng = np.random.default_rng(seed)
    fan = rng.integers(fans, size=count)
    star = np.where(rng.random(count) < 0.8, fan % stars, rng.integers(stars, size=count))
    return np.column_stack([fan, fans + star, START + HOUR * np.arange(count)])


def events_csv(rows):
    return as_csv(rows, "source,target,time")


def timed_graph(rows, **options):
    """From tuples of source, target and time, with a weight before the time if `weight_column` is set."""
    columns = ["source", "target", *(["weight"] if "weight_column" in options else []), "time"]
    return read_graph(pd.DataFrame(rows, columns=columns), time_column="time", **options).graph
