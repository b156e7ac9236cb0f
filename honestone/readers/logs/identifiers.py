"""Find the attributes that each name one browser or device, by their names and by how they behave.

An identifier stays the same through a session, and the sessions that share one also share their login and their kind
of browser, and often their address. A fingerprint or a screen size that strangers share fails one of these.
A column with no telling name needs two of three signs: values that look like tokens, logins that agree, and browsers
and addresses that agree.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Self

import numpy as np

from honestone.lazy import sp
from honestone.numerics.arrays import Flags, Ints
from honestone.readers.logs.agents import Agents
from honestone.readers.logs.attributes import Attribute, pairs_in_groups
from honestone.readers.logs.cells import EMPTY
from honestone.readers.logs.meanings import share_matching
from honestone.readers.logs.robots import Robots
from honestone.readers.tables.table import SAMPLE_ROWS
from honestone.readers.tables.vocabulary import names_a_time, squashed, words

# An identifier's value that is beyond any of these limits is not one person's.
MAX_PEOPLE = 5  # who log in with it, allowing for a family
MAX_BROWSERS = 4  # user agents that it is seen with, plus one for each browser upgrade
DAYS_BETWEEN_UPGRADES = 14
MAX_SESSIONS_A_DAY = 10
SESSIONS_ALWAYS_ALLOWED = 60  # however short the log

MIN_PAIRS, MIN_RECURRING_VALUES = 20, 10  # pairs of sessions that share a value, to judge a column by
MOST = 0.5  # a column is no identifier, whatever its name, unless most sessions keep one value and most logins agree
# The shares of those pairs that must agree for a column to be taken whatever its name.
MIN_SAME_LOGIN, MIN_SAME_BROWSER, MIN_SAME_MACHINE = 0.95, 0.95, 0.2
MAX_SAME_VALUE_BY_CHANCE = 0.1
MAX_SAME_BROWSER_BY_CHANCE = 0.8  # beyond this, agreeing on the browser shows nothing
MIN_STEADY_SHARE = 0.9  # of sessions, that have only one value
MIN_UNSHARED_SHARE = 0.8  # of sessions, whose value is within the limits above
MIN_TOKEN_SHARE = 0.9

_SURE_NAME = re.compile(
    r"(?!refr|has|config).*"
    r"(cookie|(cookie|domainuser|networkuser|pseudo|anon|anonymous|visitor|device|distinct|advertising|devicevendor)id"
    r"|idvisitor|idfa|idfv|gaid)"
)
_LIKELY_WORDS = {"cookie", "cookieid", "fingerprint", "idfa", "gaid", "ga", "cid", "uid", "vid"}
_LIKELY_BESIDE_ID = {"device", "client", "visitor", "anonymous", "anon", "browser", "pseudo", "distinct"}
_UNLIKELY_WORDS = {"has", "config", "enabled", "consent", "number"}  # `has_cookie`, `ga_session_number`
_TOKEN = r"^([\w.:=+-]{12,}|[0-9a-fA-F]{8,})$"  # as a UUID or a hash is written, and a place or a page is not


class Evidence(Enum):
    FOR = auto()
    AGAINST = auto()
    TOO_LITTLE = auto()


@dataclass(frozen=True)
class Witnesses:
    """What is known of each session beside the column that is judged. A negative code is unknown."""

    people: Ints
    browsers: Ints  # the family of its user agent, or else that agent
    machines: Ints  # its address, or else an identifier that was found already
    agents: Attribute | None
    is_robot: Flags
    days: float  # the time that the log spans

    @classmethod
    def of(
        cls, people: Ints, days: float, address: Attribute | None, agents: Agents | None, robots: Robots | None
    ) -> Self:
        browsers = unknown = np.full(len(people), EMPTY)
        if agents:
            families = agents.families
            kinds = np.where(families.codes != EMPTY, families.codes, len(families.names) + np.arange(len(families)))
            browsers = np.append(kinds, EMPTY)[agents.attribute.commonest_values()]
        machines = address.commonest_values() if address else unknown
        is_robot = robots.is_robot if robots else np.zeros(len(people), bool)
        return cls(people, browsers, machines, agents.attribute if agents else None, is_robot, days)


def find_identifiers(candidates: dict[str, Attribute], labels: dict[str, str], witnesses: Witnesses) -> list[str]:
    """Surest first. A name that is only likely needs evidence, unless no column has a better one."""
    sure = [name for name in candidates if _SURE_NAME.fullmatch(squashed(labels[name]))]
    likely = [name for name in candidates if name not in sure and _has_likely_name(labels[name])]
    others = [name for name in candidates if name not in sure + likely and not names_a_time(labels[name])]
    found: list[str] = []
    for name in sure + likely + others:
        attribute = candidates[name]
        name_is_enough = name in sure or (name in likely and not found)
        if not (name_is_enough or _has_many_values(attribute)):
            continue
        evidence = _weigh(attribute, witnesses)
        if evidence is Evidence.FOR or (evidence is Evidence.TOO_LITTLE and name_is_enough):
            found.append(name)
            if (witnesses.machines == EMPTY).all():
                witnesses = replace(witnesses, machines=attribute.commonest_values())
    return found


def shared_by_strangers(identifier: Attribute, witnesses: Witnesses) -> Flags:
    """Flag the values that cannot be one person's, such as a placeholder that is on no list."""
    people, days = witnesses.people, witnesses.days
    logged_in = np.flatnonzero(people >= 0)
    person_count = max(int(people.max()) + 1, 1)
    logins = sp.csr_array((np.ones(len(logged_in)), (logged_in, people[logged_in])), shape=(len(people), person_count))
    shared: Flags = _count_seen_with(identifier, logins) > MAX_PEOPLE
    if witnesses.agents is not None:
        shared |= _count_seen_with(identifier, witnesses.agents.visits) > MAX_BROWSERS + days / DAYS_BETWEEN_UPGRADES
    shared |= identifier.sessions_per_value > max(SESSIONS_ALWAYS_ALLOWED, MAX_SESSIONS_A_DAY * days)
    return shared


def _count_seen_with(attribute: Attribute, others: sp.csr_array) -> Ints:
    """For each value, the number of columns of `others` that it shares a session with. Rows are sessions."""
    together = (attribute.visits.T @ others).tocsr()
    return np.asarray(np.diff(together.indptr))


def _has_likely_name(label: str) -> bool:
    name_words = set(words(label))
    if name_words & _UNLIKELY_WORDS or ("ga" in name_words and "session" in name_words):
        return False
    return bool(name_words & _LIKELY_WORDS or ("id" in name_words and name_words & _LIKELY_BESIDE_ID))


def _has_many_values(attribute: Attribute) -> bool:
    return attribute.visits.nnz > 0 and _chance_of_a_match(attribute.sessions_per_value) <= MAX_SAME_VALUE_BY_CHANCE


def _weigh(attribute: Attribute, witnesses: Witnesses) -> Evidence:
    if not attribute.visits.nnz:
        return Evidence.AGAINST
    value_counts = np.diff(attribute.visits.indptr)[(attribute.visits.sum(axis=1) > 1) & ~witnesses.is_robot]
    steady_share = np.mean(value_counts == 1) if len(value_counts) >= MIN_PAIRS else 1
    if steady_share < MOST:
        return Evidence.AGAINST

    values = np.where(witnesses.is_robot, EMPTY, attribute.commonest_values())
    is_unshared = ~np.append(shared_by_strangers(attribute, witnesses), True)[values]
    if not is_unshared.any():
        return Evidence.TOO_LITTLE

    def agreement(codes: Ints) -> float:
        """Of pairs of sessions with one value, the share with one code. NaN, which compares as false, if too few."""
        first, second = pairs_in_groups(np.where(is_unshared & (codes >= 0), values, EMPTY)).T
        is_enough = len(first) >= MIN_PAIRS and len(np.unique(values[first])) >= MIN_RECURRING_VALUES
        return float(np.mean(codes[first] == codes[second])) if is_enough else np.nan

    login, browser, machine = map(agreement, (witnesses.people, witnesses.browsers, witnesses.machines))
    if login < MOST:
        return Evidence.AGAINST
    is_sound = steady_share >= MIN_STEADY_SHARE and is_unshared[values != EMPTY].mean() >= MIN_UNSHARED_SHARE
    if not is_sound or login < MIN_SAME_LOGIN or browser < MIN_SAME_BROWSER or machine < MIN_SAME_MACHINE:
        return Evidence.TOO_LITTLE
    browser_counts = np.bincount(witnesses.browsers[witnesses.browsers >= 0])
    browser_tells = browser >= MIN_SAME_BROWSER and _chance_of_a_match(browser_counts) <= MAX_SAME_BROWSER_BY_CHANCE
    signs = _looks_like_tokens(attribute), login >= MIN_SAME_LOGIN, browser_tells and machine >= MIN_SAME_MACHINE
    return Evidence.FOR if sum(signs) >= 2 else Evidence.TOO_LITTLE


def _looks_like_tokens(attribute: Attribute) -> bool:
    in_use = attribute.values_in_use
    sample = attribute.values.to_arrow().take(in_use[:: max(1, len(in_use) // SAMPLE_ROWS)])
    return min(share_matching(sample, _TOKEN), share_matching(sample, r"\d")) >= MIN_TOKEN_SHARE


def _chance_of_a_match(counts: Ints) -> float:
    """That two sessions, drawn from groups of these sizes, are of one group."""
    return float(((counts / counts.sum()) ** 2).sum())
