"""Joins that need no model: sessions with one cookie, or with one browser at one home."""

from collections.abc import Iterator

import numpy as np

from honestone.data.digests import combine
from honestone.data.weblog import Log
from honestone.numerics.arrays import Ints
from honestone.tasks.stitching.sessions import Sessions, chains

HOUSEHOLD = 3  # an address with more browsers than this is an office's or a carrier's


def surest_rule(log: Log) -> list[str]:
    """The identifier, or else the address and the browser, or else nothing."""
    for meanings in (["identifier"], ["address", "browser"]):
        if all(meaning in log.meanings for meaning in meanings):
            return [log.meanings[meaning] for meaning in meanings]
    return []


def joined_by(rule: list[str], sessions: Sessions) -> Ints:
    if len(rule) < 2:
        return chains(*sessions.entries_of(rule[0] if rule else None))
    addresses, devices = sessions.value_of(rule[0]), _values_together(rule, sessions)
    _, address_of = np.unique(addresses, return_inverse=True)
    _, first_of_each = np.unique(combine(addresses, devices), return_index=True)
    at_home = np.bincount(address_of[first_of_each])[address_of] <= HOUSEHOLD
    return chains(np.arange(len(sessions)), devices * at_home)


def baselines(sessions: Sessions, log: Log) -> Iterator[tuple[str, Ints]]:
    """What analytics tools usually do."""
    if "identifier" in log.meanings:
        yield "same_cookie", joined_by(surest_rule(log), sessions)
    if parts := [meaning for meaning in ("address", "browser") if meaning in log.meanings]:
        devices = _values_together([log.meanings[part] for part in parts], sessions)
        yield f"same_{'_and_'.join(parts)}", chains(np.arange(len(sessions)), devices)


def _values_together(attributes: list[str], sessions: Sessions) -> Ints:
    """0 where a session lacks either."""
    first, last = sessions.value_of(attributes[0]), sessions.value_of(attributes[-1])
    return np.where((first != 0) & (last != 0), combine(first, last), 0)
