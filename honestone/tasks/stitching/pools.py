"""Sessions that are surely one person's, taken together.

One session shows little of a person's habits. Two pools that have none in common, or two different homes, are two
people, however alike a session of each may be.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
import scipy.sparse as sp

from honestone.kernels.joins import join
from honestone.kernels.overlap import extremes, overlaps
from honestone.numerics.arrays import Floats, Ints
from honestone.tasks.stitching import hierarchy
from honestone.tasks.stitching.candidates import pairs_of
from honestone.tasks.stitching.context import Context
from honestone.tasks.stitching.profiles import OVERLAPS, Profiles, flat, sparse_rows

LINKAGE = 0.9  # the mean first score between the parts of a pool


@dataclass(frozen=True)
class Pools:
    of_session: Ints
    indptr: Ints
    columns: Ints
    weights: Floats  # of length one within each pool's attribute
    sizes: Floats

    @classmethod
    def of(cls, profiles: Profiles, context: Context) -> Self:
        count, everyone = len(profiles), np.arange(len(profiles))
        pairs = pairs_of(context.keys)
        best, linkages = hierarchy.merges(pairs, context.first_scores, count)
        groups, _ = join(pairs[best[linkages >= LINKAGE]], np.zeros(count, np.int64))
        _, pools, sizes = np.unique(groups, return_inverse=True, return_counts=True)
        summed = (sp.csr_array((np.ones(count, np.float32), (pools, everyone))) @ profiles.matrix).tocoo()
        cell = summed.row * np.int64(len(profiles.attributes)) + profiles.kinds[summed.col]
        summed.data /= np.sqrt(np.bincount(cell, summed.data**2))[cell].clip(1e-9)
        return cls(pools.astype(np.int32), *sparse_rows(summed.tocsr()), sizes[:, None].astype(np.float32))

    @staticmethod
    def names(profiles: Profiles) -> list[str]:
        shared = [f"pooled_{name}_{overlap}" for name in profiles.attributes for overlap in OVERLAPS]
        return [*shared, "lesser_pool", "greater_pool"]

    def features(self, profiles: Profiles, pairs: Ints) -> Floats:
        pools, by_value = self.of_session[pairs], (profiles.kinds, profiles.rarities)
        shared = overlaps(self.indptr, self.columns, self.weights, *by_value, pools, len(profiles.attributes))
        shared[pools[:, 0] == pools[:, 1]] = np.nan  # or a wrong pool would vouch for itself
        return np.hstack([flat(shared), flat(extremes(self.sizes, pools))])
