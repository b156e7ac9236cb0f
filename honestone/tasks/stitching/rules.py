"""Joins that need no model: sessions with one cookie, or with one browser at one home.

A rule lists what sessions must agree on: an identifier, or the address and the browser, or nothing. Where any one of
several identifiers will do, they are one item, such as `cookie or device_id`.
"""

from collections.abc import Iterator

import numpy as np

from honestone.data.digests import combine
from honestone.data.weblog import Log
from honestone.numerics.arrays import Ints
from honestone.tasks.stitching.sessions import Sessions, chain_pairs

MAX_BROWSERS_AT_HOME = 3  # an address with more is an office's or a carrier's
OR = " or "  # no attribute has a space in its name


def surest_rule(log: Log) -> list[str]:
    if log.identifiers:
        return [OR.join(log.identifiers)]
    if "address" in log.meanings and "browser" in log.meanings:
        return [log.meanings["address"], log.meanings["browser"]]
    return []


def attributes_in(rule: list[str]) -> list[str]:
    return [attribute for item in rule for attribute in item.split(OR)]


def pairs_by_rule(rule: list[str], sessions: Sessions) -> Ints:
    if not rule:
        return np.empty((0, 2), np.int32)
    if len(rule) == 1:
        return np.vstack([chain_pairs(*sessions.entries_of(identifier)) for identifier in attributes_in(rule)])
    addresses, devices = sessions.commonest_values(rule[0]), _combined_values(rule, sessions)
    _, address_of_session = np.unique(addresses, return_inverse=True)
    _, one_session_per_device = np.unique(combine(addresses, devices), return_index=True)
    browsers_at_address = np.bincount(address_of_session[one_session_per_device])
    is_at_home = browsers_at_address[address_of_session] <= MAX_BROWSERS_AT_HOME
    return chain_pairs(np.arange(len(sessions)), np.where(is_at_home, devices, 0))


def baseline_pairs(sessions: Sessions, log: Log) -> Iterator[tuple[str, Ints]]:
    """The rules that analytics tools usually use, each with the pairs that it joins."""
    if "identifier" in log.meanings:
        yield "same_cookie", pairs_by_rule([log.meanings["identifier"]], sessions)
    if meanings := [meaning for meaning in ("address", "browser") if meaning in log.meanings]:
        devices = _combined_values([log.meanings[meaning] for meaning in meanings], sessions)
        yield f"same_{'_and_'.join(meanings)}", chain_pairs(np.arange(len(sessions)), devices)


def _combined_values(attributes: list[str], sessions: Sessions) -> Ints:
    """A digest of each session's values of one attribute or two; 0 where it lacks either."""
    first, last = sessions.commonest_values(attributes[0]), sessions.commonest_values(attributes[-1])
    return np.where((first != 0) & (last != 0), combine(first, last), 0)
