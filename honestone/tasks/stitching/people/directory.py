"""The known people's profiles, indexed by value and by person, and the features of a session and a person."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
import scipy.sparse as sp

from honestone.kernels.habits import HABIT_TRAITS, PERSON_TRAITS, compare_with_habits
from honestone.kernels.likely_owners import Uses, likely_owners
from honestone.numerics.arrays import Floats, Ints, stable_order
from honestone.tasks.stitching.labels import PersonLabels
from honestone.tasks.stitching.profiles import Profiles, row_per_pair

CANDIDATE_BUDGET = 500_000  # for a whole log, so that a small one gets more for each session
MIN_CANDIDATES, MAX_CANDIDATES = 3, 16  # for each session
USES_PER_CANDIDATE = 32  # that are read to find them
SHARES = ("share", "nearby_share")  # what the `likely_owners` kernel gives


class Candidates(NamedTuple):
    people: Ints  # a row for each session, likeliest first, padded with -1
    rows: Floats  # the features of each of those that is not -1


@dataclass(frozen=True)
class Directory:
    people: Ints  # each session's person; -1 if it is not logged in
    uses: Uses
    starts: Ints  # where each person begins in `sessions`
    sessions: Ints  # the logged-in ones, by person and then by time
    surprises: Floats  # of each value: the log of how many times rarer than all sessions its own are

    @classmethod
    def of(cls, profiles: Profiles, logins: PersonLabels) -> Self:
        logged_in = np.flatnonzero(logins.people >= 0).astype(np.int32)
        every_session = sp.csc_array(np.ones((len(logged_in), 1), np.float32))
        by_value = sp.hstack([profiles.matrix[logged_in].tocsc(), every_session], format="csc")
        users = logged_in[by_value.indices]
        return cls(
            logins.people,
            Uses(by_value.indptr.astype(np.int64), users, logins.people[users]),
            np.cumulative_sum(logins.sizes, include_initial=True),
            logged_in[stable_order(logins.people[logged_in])],
            np.log(len(profiles) * profiles.rarities / 2).astype(np.float32),
        )

    @property
    def candidate_count(self) -> int:
        return int(np.clip(CANDIDATE_BUDGET // len(self.people), MIN_CANDIDATES, MAX_CANDIDATES))

    def sessions_of(self, person: int) -> Ints:
        return self.sessions[self.starts[person] : self.starts[person + 1]]

    def next_sessions(self, queries: Ints, people: Ints) -> Ints:
        """For each query, its person's next logged-in session, or else their last."""
        keys = self.people[self.sessions].astype(np.int64) << 32 | self.sessions
        positions = np.searchsorted(keys, people.astype(np.int64) << 32 | queries)
        return self.sessions[np.minimum(positions, self.starts[people + 1] - 1)]

    def owners(
        self, profiles: Profiles, queries: Ints, groups: Ints, importances: Floats, count: int
    ) -> tuple[Ints, Floats]:
        """See `likely_owners`. The logins of a query's group of sessions are hidden from it."""
        matrix, budget = (
            (profiles.indptr, profiles.columns, profiles.weights),
            USES_PER_CANDIDATE * self.candidate_count,
        )
        scratch = np.full(len(self.starts) - 1, -1, np.int32)
        return likely_owners(matrix, profiles.kinds, importances, self.uses, groups, queries, count, budget, scratch)

    def candidates(self, profiles: Profiles, queries: Ints, groups: Ints, importances: Floats) -> Candidates:
        matrix, kinds = (profiles.indptr, profiles.columns, profiles.weights), len(profiles.attributes)
        people, shares = self.owners(profiles, queries, groups, importances, self.candidate_count)
        rows, ranks = np.nonzero(people >= 0)
        pairs = np.column_stack([queries[rows], people[rows, ranks]])
        habits, traits = compare_with_habits(
            matrix,
            profiles.kinds,
            kinds,
            profiles.rarities,
            self.surprises,
            profiles.times,
            (self.starts, self.sessions),
            groups,
            pairs,
        )
        parts = [row_per_pair(shares[rows, ranks]), row_per_pair(habits), traits, profiles.traits[queries[rows]]]
        return Candidates(people, np.hstack(parts))


def feature_names(profiles: Profiles) -> list[str]:
    attributes = profiles.attributes
    return [
        *(f"{attribute}_{share}" for attribute in (*attributes, "sessions") for share in SHARES),
        *(f"{attribute}_{trait}" for attribute in attributes for trait in HABIT_TRAITS),
        *PERSON_TRAITS,
        *profiles.trait_names,
    ]
