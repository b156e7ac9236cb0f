"""Features of a pair that come from pools: clusters of sessions that are almost surely one person's.

One session shows little of a person's habits, and a pool shows more. Two pools with no habit in common, or with
different homes, are two people, however alike one session of each may be.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
import scipy.sparse as sp

from honestone.kernels.joins import join
from honestone.kernels.overlap import overlaps, pair_min_max
from honestone.numerics.arrays import Floats, Ints
from honestone.tasks.stitching.clustering import average_linkage
from honestone.tasks.stitching.pair_keys import pairs_of
from honestone.tasks.stitching.profiles import OVERLAPS, Profiles, kernel_arrays, row_per_pair

POOL_LINKAGE = 0.9  # the lowest mean first score between two parts of a pool


@dataclass(frozen=True)
class Pools:
    of_session: Ints  # each session's pool
    # The sum of each pool's profiles, as a CSR matrix:
    indptr: Ints
    columns: Ints
    weights: Floats  # scaled to length one within each attribute of a pool
    sizes: Floats  # each pool's number of sessions, as a column

    @classmethod
    def of(cls, profiles: Profiles, keys: Ints, first_scores: Floats) -> Self:
        session_count = len(profiles)
        merges = average_linkage(pairs_of(keys), first_scores, session_count)
        groups, _ = join(merges.down_to(POOL_LINKAGE), np.zeros(session_count, np.int64))
        _, pools, sizes = np.unique(groups, return_inverse=True, return_counts=True)
        membership = sp.csr_array((np.ones(session_count, np.float32), (pools, np.arange(session_count))))
        summed = (membership @ profiles.matrix).tocoo()
        cells = summed.row * np.int64(len(profiles.attributes)) + profiles.kinds[summed.col]
        summed.data /= np.sqrt(np.bincount(cells, summed.data**2))[cells].clip(1e-9)
        return cls(pools.astype(np.int32), *kernel_arrays(summed.tocsr()), sizes[:, None].astype(np.float32))

    @staticmethod
    def feature_names(profiles: Profiles) -> list[str]:
        shared = [f"pooled_{attribute}_{overlap}" for attribute in profiles.attributes for overlap in OVERLAPS]
        return [*shared, "lesser_pool", "greater_pool"]

    def features(self, profiles: Profiles, pairs: Ints) -> Floats:
        pools = self.of_session[pairs]
        shared = overlaps(
            self.indptr, self.columns, self.weights, profiles.kinds, profiles.rarities, pools, len(profiles.attributes)
        )
        # A pool overlaps itself fully, which would make a wrongly pooled pair look certain.
        shared[pools[:, 0] == pools[:, 1]] = np.nan
        return np.hstack([row_per_pair(shared), row_per_pair(pair_min_max(self.sizes, pools))])
