"""Average-linkage clustering of scored pairs, in which a pair that was not scored counts as 0.

Two clusters merge on the mean over all their pairs, so one good pair cannot chain two strangers together, and no
cluster can outgrow the candidates that each of its sessions has. Every round merges all the clusters that are each
other's best, which gives the same tree as merging one at a time (Bruynooghe, 1977).
"""

import numpy as np

from honestone.data.digests import combine
from honestone.numerics.arrays import Floats, Ints

LOOSEST = 0.2


def merges(pairs: Ints, scores: Floats, count: int) -> tuple[Ints, Floats]:
    """Each merge as the position of the best pair between its two clusters, and its linkage; surest first."""
    best = np.flatnonzero(scores >= LOOSEST / 20)
    best = best[np.argsort(-scores[best], kind="stable")]
    rank: Ints = np.arange(len(best))
    totals: Floats = scores[best].astype(np.float64)
    one, other = pairs[best].T.astype(np.int64)
    sizes, found, linkages = np.ones(count), [np.empty(0, int)], [np.empty(0)]
    while len(rank):
        linkage = totals / (sizes[one] * sizes[other])
        # Ties are broken at random, since a chain of equal pairs would otherwise merge at one end only.
        order = (linkage * 2**30).astype(np.int64) << 31 | combine(one, other) >> 32
        top = np.zeros(count, np.int64)
        for ends in (one, other):
            np.maximum.at(top, ends, order * (linkage >= LOOSEST))
        chosen = (order == top[one]) & (order == top[other]) & (linkage >= LOOSEST)
        found.append(best[rank[chosen]])
        linkages.append(linkage[chosen])

        parents = np.arange(count)
        parents[other[chosen]] = one[chosen]
        sizes[one[chosen]] += sizes[other[chosen]]
        open_ = ~chosen & (top[one] > 0) & (top[other] > 0)  # a cluster with no merge left will never have one
        one, other, totals, rank = _contract(parents[one[open_]], parents[other[open_]], totals[open_], rank[open_])
    order = np.argsort(-np.concatenate(linkages), kind="stable")
    return np.concatenate(found)[order], np.concatenate(linkages)[order]


def _contract(one: Ints, other: Ints, totals: Floats, rank: Ints) -> tuple[Ints, Ints, Floats, Ints]:
    keys = np.minimum(one, other) << 32 | np.maximum(one, other)
    order = np.argsort(keys, kind="stable")
    starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
    keys = keys[order[starts]]
    return (
        keys >> 32,
        keys & 0xFFFFFFFF,
        np.add.reduceat(totals[order], starts),
        np.minimum.reduceat(rank[order], starts),
    )
