"""Where the answers to learn from come from: logins, or failing those, something that stands in for them."""

from dataclasses import dataclass, replace
from typing import Literal, Self

import numpy as np

from honestone.numerics.arrays import Flags, Ints
from honestone.tasks.stitching.sessions import SEVERAL, Sessions

Teacher = Literal["logins", "identifier", "halved sessions"]
FEWEST_PEOPLE = 30  # with two sessions or more, to learn from and to measure by
MOST_HALVED = 50_000


@dataclass(frozen=True)
class Answers:
    people: Ints  # of each session, numbered from 0; -1 where unknown

    @classmethod
    def of(cls, digests: Ints) -> Self:
        known, people = (digests != 0) & (digests != SEVERAL), np.full(len(digests), -1, np.int32)
        people[known] = np.unique(digests[known], return_inverse=True)[1]
        return cls(people)

    @property
    def sizes(self) -> Ints:
        return np.bincount(self.people[self.people >= 0])

    @property
    def returning(self) -> int:
        return int(np.count_nonzero(self.sizes > 1))

    @property
    def share(self) -> float:
        return float(np.mean(self.people >= 0))

    def covers(self, pairs: Ints) -> Flags:
        return (self.people[pairs[:, 0]] >= 0) & (self.people[pairs[:, 1]] >= 0)

    def agree(self, pairs: Ints) -> Flags:
        return self.people[pairs[:, 0]] == self.people[pairs[:, 1]]  # type: ignore[no-any-return]

    def draw(self, most: int, rng: np.random.Generator) -> tuple[Ints, Ints, float]:
        """Pairs of one person, and thrice as many of two, each drawn evenly from all that there are.

        Also gives how many times likelier a true pair is to be drawn than a false one.
        """
        sizes = self.sizes
        known = np.argsort(self.people, kind="stable")[len(self.people) - sizes.sum() :]
        pairs_of_each = sizes * (sizes - 1.0) / 2
        count = int(np.clip(pairs_of_each.sum(), 1000, most))
        drawn = rng.choice(len(sizes), count, p=pairs_of_each / pairs_of_each.sum())
        one = rng.integers(sizes[drawn])
        other = (one + rng.integers(1, sizes[drawn])) % sizes[drawn]
        same = known[(np.cumsum(sizes) - sizes)[drawn, None] + np.column_stack([one, other])]
        apart = known[rng.integers(len(known), size=(3 * count, 2))]
        bias = (count / pairs_of_each.sum()) / (len(apart) / (len(known) ** 2 / 2))
        return np.sort(same).astype(np.int32), np.sort(apart[~self.agree(apart)]).astype(np.int32), float(bias)

    def folds(self, count: int, rng: np.random.Generator) -> Ints:
        """Each session's fold. A person's sessions share one, and people of each size are dealt out evenly."""
        order = np.lexsort((rng.random(len(self.sizes)), self.sizes))
        of_person = np.append(np.argsort(order) % count, 0)
        at_random = rng.integers(count, size=len(self.people))
        return np.where(self.people >= 0, of_person[self.people], at_random).astype(np.int8)


def halved(sessions: Sessions, rng: np.random.Generator) -> Sessions:
    """Sessions with their events dealt at random into two, which are then known to be one person's."""
    whole = sessions.take(np.sort(rng.permutation(np.flatnonzero(sessions.events > 1))[:MOST_HALVED]))
    untimed = np.full(len(whole), np.nan)
    whole = replace(whole, people=whole.visitors, starts=untimed, ends=untimed, events=whole.events // 2)
    dealt = rng.binomial(whole.visits, 0.5)

    def half(visits: Ints) -> Sessions:
        kept = visits > 0
        indptr = np.cumulative_sum(kept, dtype=np.int64, include_initial=True)[whole.indptr]
        return replace(whole, indptr=indptr, values=whole.values[kept], kinds=whole.kinds[kept], visits=visits[kept])

    return half(dealt).followed_by(half(whole.visits - dealt))
