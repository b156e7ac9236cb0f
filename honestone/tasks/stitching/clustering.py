"""Average-linkage clustering of scored pairs, in which a pair that was not scored counts as 0.

Two clusters merge on the mean score of all their pairs. So one good pair cannot chain two strangers together, and a
cluster cannot grow far beyond the number of candidates that a session has. Every round merges all the clusters that
are each other's best, which gives the same tree as merging one at a time (Bruynooghe, 1977).
"""

from dataclasses import dataclass

import numpy as np

from honestone.data.digests import combine
from honestone.numerics.arrays import Floats, Ints

MIN_LINKAGE = 0.2  # clustering stops here
MIN_SCORE = MIN_LINKAGE / 20  # a lower score counts as 0


@dataclass(frozen=True)
class Merges:
    """The merges of two clusters, surest first."""

    pairs: Ints  # the best-scored pair between the two clusters
    linkages: Floats  # the mean score of all the pairs between them

    def down_to(self, threshold: float) -> Ints:
        return self.pairs[: np.count_nonzero(self.linkages >= threshold)]


def average_linkage(pairs: Ints, scores: Floats, session_count: int) -> Merges:
    rows = np.flatnonzero(scores >= MIN_SCORE)
    # An edge links two clusters. It has the sum of their pairs' scores, and the rank of the best of those pairs. A rank
    # is lower for a higher score, and ends in its pair's row.
    left, right = pairs[rows, 0].astype(np.int64), pairs[rows, 1].astype(np.int64)
    totals: Floats = scores[rows].astype(np.float64)
    ranks: Ints = (-totals * 2**30).astype(np.int64) << 32 | rows
    sizes = np.ones(session_count)
    merged_rows, merged_linkages = [np.empty(0, int)], [np.empty(0)]
    while len(ranks):
        linkages = totals / (sizes[left] * sizes[right])
        is_strong = linkages >= MIN_LINKAGE
        # A hash in the low bits breaks ties. Without it, a chain of equal edges would merge only one a round.
        priorities = (linkages * 2**30).astype(np.int64) << 31 | combine(left, right) >> 32
        best_priority = np.zeros(session_count, np.int64)
        for clusters in (left, right):
            np.maximum.at(best_priority, clusters, priorities * is_strong)
        merging = (priorities == best_priority[left]) & (priorities == best_priority[right]) & is_strong
        merged_rows.append(ranks[merging] & 0xFFFFFFFF)
        merged_linkages.append(linkages[merging])

        parents = np.arange(session_count)
        parents[right[merging]] = left[merging]
        sizes[left[merging]] += sizes[right[merging]]
        # A cluster with no strong edge will never gain one, so its edges are dropped.
        kept = ~merging & (best_priority[left] > 0) & (best_priority[right] > 0)
        left, right, totals, ranks = _combine_edges(
            parents[left[kept]], parents[right[kept]], totals[kept], ranks[kept]
        )
    rows, linkages = np.concatenate(merged_rows), np.concatenate(merged_linkages)
    order = np.lexsort((rows, -linkages))
    return Merges(pairs[rows[order]], linkages[order])


def _combine_edges(left: Ints, right: Ints, totals: Floats, ranks: Ints) -> tuple[Ints, Ints, Floats, Ints]:
    """Make one edge of all that link the same two clusters."""
    keys = np.minimum(left, right) << 32 | np.maximum(left, right)
    order = np.argsort(keys, kind="stable")
    starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
    keys = keys[order[starts]]
    return (
        keys >> 32,
        keys & 0xFFFFFFFF,
        np.add.reduceat(totals[order], starts),
        np.minimum.reduceat(ranks[order], starts),
    )
