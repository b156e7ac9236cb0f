"""Which sessions are known to be one person's, and the samples and folds that training draws from them."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from honestone.numerics.arrays import Flags, Ints, stable_order
from honestone.tasks.stitching.sessions import is_one_person

MIN_RETURNING_PEOPLE = 30  # people with two sessions or more that it takes to train, or to measure the precision
MIN_TRUE_PAIRS_DRAWN = 1000
FALSE_PAIRS_PER_TRUE = 3


class PairSample(NamedTuple):
    true_pairs: Ints  # two sessions of one person
    false_pairs: Ints
    oversampling: float  # how many times likelier a given true pair is to be drawn than a given false one


@dataclass(frozen=True)
class PersonLabels:
    people: Ints  # each session's person, numbered from 0; -1 where unknown

    @classmethod
    def of(cls, digests: Ints) -> Self:
        is_labelled, people = is_one_person(digests), np.full(len(digests), -1, np.int32)
        people[is_labelled] = np.unique(digests[is_labelled], return_inverse=True)[1]
        return cls(people)

    @cached_property
    def sizes(self) -> Ints:
        """Each person's number of sessions."""
        return np.bincount(self.people[self.people >= 0])

    @property
    def returning_count(self) -> int:
        """The people with two sessions or more."""
        return int(np.count_nonzero(self.sizes > 1))

    @property
    def labelled_share(self) -> float:
        return float(np.mean(self.people >= 0))

    def both_labelled(self, pairs: Ints) -> Flags:
        return (self.people[pairs[:, 0]] >= 0) & (self.people[pairs[:, 1]] >= 0)

    def same_person(self, pairs: Ints) -> Flags:
        return self.people[pairs[:, 0]] == self.people[pairs[:, 1]]  # type: ignore[no-any-return]

    def keep_only(self, is_kept: Flags) -> Self:
        """Forget the labels of the other sessions, and number the people who remain from 0."""
        is_kept, people = is_kept & (self.people >= 0), np.full(len(self.people), -1, np.int32)
        people[is_kept] = np.unique(self.people[is_kept], return_inverse=True)[1]
        return type(self)(people)

    def sample_pairs(self, max_true_pairs: int, rng: np.random.Generator) -> PairSample:
        """True pairs and false pairs, each drawn uniformly and with replacement."""
        sizes = self.sizes
        unlabelled_count = len(self.people) - sizes.sum()
        by_person = stable_order(self.people)[unlabelled_count:]
        starts = np.cumsum(sizes) - sizes
        pair_counts = sizes * (sizes - 1.0) / 2

        true_count = int(np.clip(pair_counts.sum(), MIN_TRUE_PAIRS_DRAWN, max_true_pairs))
        people = rng.choice(len(sizes), true_count, p=pair_counts / pair_counts.sum())
        first = rng.integers(sizes[people])
        second = (first + rng.integers(1, sizes[people])) % sizes[people]
        true_pairs = by_person[starts[people, None] + np.column_stack([first, second])]

        random_pairs = by_person[rng.integers(len(by_person), size=(FALSE_PAIRS_PER_TRUE * true_count, 2))]
        false_pairs = random_pairs[~self.same_person(random_pairs)]
        true_rate = true_count / pair_counts.sum()
        false_rate = len(random_pairs) / (len(by_person) ** 2 / 2)
        return PairSample(
            np.sort(true_pairs).astype(np.int32), np.sort(false_pairs).astype(np.int32), float(true_rate / false_rate)
        )

    def folds(self, fold_count: int, rng: np.random.Generator) -> Ints:
        """Each session's fold. A person's sessions share one, and each fold gets people of every size."""
        by_size = np.lexsort((rng.random(len(self.sizes)), self.sizes))
        fold_of_person = np.append(np.argsort(by_size) % fold_count, 0)  # the extra item is read for label -1
        random_folds = rng.integers(fold_count, size=len(self.people))
        return np.where(self.people >= 0, fold_of_person[self.people], random_folds).astype(np.int8)
