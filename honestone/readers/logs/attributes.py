"""A log's column as counts of its values in each session."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Self

import numpy as np

from honestone.data.names import Names
from honestone.data.tables import Coded
from honestone.data.weblog import ANONYMOUS
from honestone.lazy import sp
from honestone.numerics.arrays import Flags, Ints
from honestone.readers.logs.cells import EMPTY, Cells
from honestone.readers.report import CommonValue

MAX_COMMON_VALUES_LISTED = 10  # for each reason to drop values
UNIQUE_SHARE = 0.99  # a column with this many distinct values per event is an event's id or the like
LEAK_RATIO = 100  # a column leaks logins if anonymous sessions are this many times rarer among those that have it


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

    @property
    def is_unique_to_each_event(self) -> bool:
        min_distinct = UNIQUE_SHARE * self.visits.sum()
        return bool(min_distinct > 1 and len(self.values_in_use) >= min_distinct)

    def leaks_logins(self, people: Ints) -> bool:
        """Whether it is filled almost only where someone is logged in, as an email address is."""
        is_anonymous = people == ANONYMOUS
        has_value = np.diff(self.visits.indptr) > 0
        return bool(has_value.any() and is_anonymous[has_value].mean() < is_anonymous.mean() / LEAK_RATIO)

    def commonest_values(self) -> Ints:
        """Each session's most visited value, or EMPTY."""
        visits, commonest = self.visits, np.full(self.visits.shape[0], EMPTY, np.int32)
        sessions = np.arange(len(commonest)).repeat(np.diff(visits.indptr))
        rising = np.argsort(visits.data, kind="stable")
        commonest[sessions[rising]] = visits.indices[rising]
        return commonest

    def regrouped(self, groups: Cells) -> Self:
        """The attribute whose values are groups of this one's. `groups` has a cell for each value."""
        membership = self.of(groups, Coded.each_of(self.values)).visits
        return type(self)(groups.names, (self.visits @ membership).tocsr().sorted_indices(), [])

    def drop_as_too_common(self, dropped: Flags) -> None:
        """`dropped` has a flag for each value."""
        counts = np.where(dropped, self.sessions_per_value, 0)
        listed = min(np.count_nonzero(counts), MAX_COMMON_VALUES_LISTED)
        for value in np.argsort(-counts, kind="stable")[:listed].tolist():
            self.too_common.append(CommonValue(value=self.values[value], sessions=int(counts[value])))
        self.visits.data[dropped[self.visits.indices]] = 0
        self.visits.eliminate_zeros()


def pairs_in_groups(groups: Ints) -> Ints:
    """Pair each session with another of its group, in an order that has nothing to do with time. Negative is none."""
    members = np.random.default_rng(0).permutation(np.flatnonzero(groups >= 0))
    members = members[np.argsort(groups[members], kind="stable")]
    pairs = np.column_stack([members[:-1], members[1:]])
    return pairs.compress(groups[pairs[:, 0]] == groups[pairs[:, 1]], axis=0)
