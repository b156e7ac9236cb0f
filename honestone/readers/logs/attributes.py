"""Choose the columns and values of a log that can tell one visitor from another."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np
import scipy.sparse as sp

from honestone.data.names import Names
from honestone.data.tables import Coded
from honestone.data.weblog import ANONYMOUS
from honestone.errors import InputError
from honestone.numerics.arrays import Flags, Ints
from honestone.readers.logs.cells import EMPTY, Cells
from honestone.readers.logs.columns import ColumnPlan
from honestone.readers.logs.sessions import MIN_SESSIONS_TOO_COMMON
from honestone.readers.report import CommonValue

MAX_ATTRIBUTES = 32
MAX_COMMON_VALUES_LISTED = 10  # for each reason to drop values
UNIQUE_SHARE = 0.99  # a column with this many distinct values per event is an event's id or the like
LEAK_RATIO = 100  # a column leaks logins if anonymous sessions are this many times rarer among those that have it

# An identifier beyond any of these limits is not one person's.
MAX_PEOPLE = 5  # who log in with it, allowing for a family
MAX_BROWSERS = 4  # user agents that it is seen with, plus one for each browser upgrade
DAYS_BETWEEN_UPGRADES = 14
MAX_SESSIONS_A_DAY = 10
SESSIONS_ALWAYS_ALLOWED = 60  # however short the log


@dataclass
class Attribute:
    """One column, counted by session. Choosing the attributes drops values from it, and records why."""

    values: Names
    visits: sp.csr_array  # counts of events, with a row for each session and a column for each value
    placeholders: list[str]
    too_common: list[CommonValue] = field(default_factory=list)
    flaw: str | None = None  # why the whole column makes a poor attribute

    @classmethod
    def of(cls, cells: Cells, sessions: Coded) -> Self:
        filled = cells.codes != EMPTY
        ones = np.ones(np.count_nonzero(filled), np.int32)
        shape = len(sessions.names), len(cells.names)
        visits = sp.csr_array((ones, (sessions.codes[filled], cells.codes[filled])), shape=shape)
        return cls(cells.names, visits, cells.placeholders)

    @property
    def sessions_per_value(self) -> Ints:
        return np.bincount(self.visits.indices, minlength=len(self.values))

    @property
    def values_in_use(self) -> Ints:
        return np.flatnonzero(self.sessions_per_value)

    def drop_as_too_common(self, dropped: Flags) -> None:
        """`dropped` has a flag for each value."""
        counts = np.where(dropped, self.sessions_per_value, 0)
        listed = min(np.count_nonzero(counts), MAX_COMMON_VALUES_LISTED)
        for value in np.argsort(-counts, kind="stable")[:listed].tolist():
            self.too_common.append(CommonValue(value=self.values[value], sessions=int(counts[value])))
        self.visits.data[dropped[self.visits.indices]] = 0
        self.visits.eliminate_zeros()


def choose_attributes(
    candidates: dict[str, Attribute], plan: ColumnPlan, people: Ints, days: float
) -> dict[str, Attribute]:
    """The candidates that are kept. Each loses its too common values, and is marked with any flaw.

    `people` has the person of each session, and `days` is the time that the log spans.
    """
    if "identifier" in plan.meanings:
        identifier = candidates[plan.meanings["identifier"]]
        browser = candidates[plan.meanings["browser"]] if "browser" in plan.meanings else None
        identifier.drop_as_too_common(_shared_by_strangers(identifier, people, browser, days))

    for name, attribute in candidates.items():
        attribute.drop_as_too_common(attribute.sessions_per_value >= max(MIN_SESSIONS_TOO_COMMON, len(people) / 2))
        # A column with a meaning is spared: in a small log every cookie may be new, and yet return tomorrow.
        has_meaning = name in plan.meanings.values()
        if _leaks_logins(attribute, people):
            attribute.flaw = "it is filled only on logged-in rows, which would leak the answer"
        elif _is_unique_to_each_event(attribute) and not has_meaning:
            attribute.flaw = "it is unique to each event"

    kept = {
        name: attribute
        for name, attribute in candidates.items()
        if attribute.flaw is None or plan.attributes_chosen_by_user
    }
    if len(kept) > MAX_ATTRIBUTES:
        raise InputError(
            f"The log has {len(kept)} attributes. Choose at most {MAX_ATTRIBUTES} with `attribute_columns`."
        )
    return kept


def _shared_by_strangers(identifier: Attribute, people: Ints, browser: Attribute | None, days: float) -> Flags:
    """Flag the identifiers that cannot be one person's, such as a placeholder that is on no list."""
    logged_in = np.flatnonzero(people >= 0)
    person_count = max(int(people.max()) + 1, 1)
    logins = sp.csr_array((np.ones(len(logged_in)), (logged_in, people[logged_in])), shape=(len(people), person_count))
    shared: Flags = _count_seen_with(identifier, logins) > MAX_PEOPLE
    if browser is not None:
        shared |= _count_seen_with(identifier, browser.visits) > MAX_BROWSERS + days / DAYS_BETWEEN_UPGRADES
    shared |= identifier.sessions_per_value > max(SESSIONS_ALWAYS_ALLOWED, MAX_SESSIONS_A_DAY * days)
    return shared


def _count_seen_with(attribute: Attribute, others: sp.csr_array) -> Ints:
    """For each value, the number of columns of `others` that it shares a session with. Rows are sessions."""
    together = (attribute.visits.T @ others).tocsr()
    return np.asarray(np.diff(together.indptr))


def _is_unique_to_each_event(attribute: Attribute) -> bool:
    min_distinct = UNIQUE_SHARE * attribute.visits.sum()
    return bool(min_distinct > 1 and len(attribute.values_in_use) >= min_distinct)


def _leaks_logins(attribute: Attribute, people: Ints) -> bool:
    """Whether it is filled almost only where someone is logged in, as an email address is."""
    is_anonymous = people == ANONYMOUS
    has_value = np.diff(attribute.visits.indptr) > 0
    return bool(has_value.any() and is_anonymous[has_value].mean() < is_anonymous.mean() / LEAK_RATIO)
