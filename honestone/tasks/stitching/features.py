"""All the features of a pair of sessions, which the second stage of scoring reads."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from honestone.numerics.arrays import Floats, Ints
from honestone.runtime.threads import blas_pool
from honestone.tasks.stitching.context import CONTEXT_FEATURES, Context
from honestone.tasks.stitching.pools import Pools
from honestone.tasks.stitching.profiles import Profiles

MIN_FIRST_SCORE = 0.005  # a pair with a lower one is dropped


@dataclass(frozen=True)
class PairFeatures:
    """The arrays of one log from which the features of any pair of its sessions are computed."""

    profiles: Profiles
    context: Context
    pools: Pools
    folds: Ints  # each session's fold; a pair is scored by the model of its first session's

    @classmethod
    def of(cls, profiles: Profiles, keys: Ints, first_scores: Floats, vectors: Floats, folds: Ints) -> Self:
        """From the first candidates and their scores."""
        is_edge = first_scores >= MIN_FIRST_SCORE
        keys, first_scores = keys[is_edge], first_scores[is_edge].astype(np.float32)
        with blas_pool() as pool:  # much of either is work for one thread
            pools = pool.submit(Pools.of, profiles, keys, first_scores)
            return cls(profiles, Context.of(keys, first_scores, vectors), pools.result(), folds)

    @property
    def names(self) -> list[str]:
        return self.profiles.feature_names + Pools.feature_names(self.profiles) + CONTEXT_FEATURES

    def compute(self, pairs: Ints) -> Floats:
        """The first session of each pair must be the earlier."""
        parts = self.profiles.features(pairs), self.pools.features(self.profiles, pairs), self.context.features(pairs)
        return np.hstack(parts, dtype=np.float32)
