"""Which of a log's columns and values can tell one visitor from another."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import scipy.sparse as sp

from honestone.data.names import Names
from honestone.data.tables import Coded
from honestone.data.weblog import ANONYMOUS
from honestone.numerics.arrays import Flags, Ints
from honestone.readers.logs.cells import Cells
from honestone.readers.logs.sessions import FEWEST_TO_JUDGE
from honestone.readers.tables.vocabulary import words

MOST_BROWSERS = 4  # that one identifier is seen in, allowing for upgrades
MOST_PEOPLE = 5  # who log in with one identifier, allowing for a family
SESSIONS_A_DAY = 10  # more than a person keeps up
_MEANINGS = {
    "identifier": {"cookie", "cookieid", "fingerprint", "idfa", "gaid", "ga", "cid", "uid", "vid"},
    "address": {"ip", "addr", "ipaddress", "clientip"},
    "browser": {"agent", "useragent", "ua", "browser"},
}
_IDENTIFIED = {"device", "client", "visitor", "anonymous", "anon", "browser", "pseudo", "distinct"}


def meaning_of(name: str) -> str | None:
    """What a column's name says that it holds."""
    own = set(words(name))
    if "id" in own and own & _IDENTIFIED:
        return "identifier"
    return next((meaning for meaning, marks in _MEANINGS.items() if own & marks), None)


@dataclass(frozen=True)
class Attribute:
    values: Names
    visits: Any  # a sparse matrix of events, with a row for each session and a column for each value
    placeholders: list[str]
    too_common: list[dict[str, Any]]

    @classmethod
    def of(cls, cells: Cells, sessions: Coded) -> Self:
        filled = cells.codes >= 0
        entries = np.ones(np.count_nonzero(filled), np.int32), (sessions.codes[filled], cells.codes[filled])
        visits = sp.csr_array(entries, shape=(len(sessions.names), len(cells.names)))
        return cls(cells.names, visits, cells.placeholders, [])

    @property
    def sessions_with(self) -> Ints:
        return np.bincount(self.visits.indices, minlength=len(self.values))

    def drop(self, dropped: Flags) -> None:
        counts = self.sessions_with * dropped
        commonest = np.argsort(-counts, kind="stable")[: min(np.count_nonzero(counts), 10)]
        self.too_common.extend({"value": self.values[value], "sessions": int(counts[value])} for value in commonest)
        self.visits.data[dropped[self.visits.indices]] = 0
        self.visits.eliminate_zeros()

    def in_most_sessions(self) -> Flags:
        return self.sessions_with >= max(FEWEST_TO_JUDGE, self.visits.shape[0] / 2)

    def shared_by_strangers(self, people: Ints, browser: Self | None, days: float) -> Flags:
        """Identifiers that cannot be one person's, such as a placeholder that nobody has listed."""
        known = np.flatnonzero(people >= 0)
        logins = sp.csr_array((np.ones(len(known)), (known, people[known])), shape=(len(people), people.max() + 3))
        shared = np.diff((self.visits.T @ logins).tocsr().indptr) > MOST_PEOPLE
        if browser is not None:
            shared |= np.diff((self.visits.T @ browser.visits).tocsr().indptr) > MOST_BROWSERS + days / 14
        return shared | (self.sessions_with > max(3 * FEWEST_TO_JUDGE, SESSIONS_A_DAY * days))  # type: ignore[no-any-return]

    def is_unique_to_each_event(self) -> bool:
        return bool(np.count_nonzero(self.sessions_with) >= 0.99 * self.visits.sum() > 1)

    def gives_away_logins(self, people: Ints) -> bool:
        """Whether it is filled only where someone is logged in, bar a stray row in a hundred."""
        anonymous, filled = people == ANONYMOUS, np.diff(self.visits.indptr) > 0
        return bool(filled.any() and anonymous[filled].mean() < anonymous.mean() / 100)
