"""Renumber a graph's nodes by rising degree, and number its edges.

Assumes a symmetric CSR with no repeated entry. `rank` maps a node's old number to its new one, and an edge is *upward*
from its lower-ranked end. Each thread writes only its own rows, so nothing is locked.

The motif kernels assume this order, which bounds their work however large the hubs. It also speeds sparse products,
by putting rows of one length side by side and the hubs in the same few cache lines.
"""

import numpy as np
from numba import prange

from honestone.kernels.intrinsics import prefetch
from honestone.kernels.jit import parallel
from honestone.kernels.rows import PREFETCH_DISTANCE, count_below, entries, longest_row, look_ahead
from honestone.numerics.arrays import Floats, Ints

SHORT_ROW = 48  # rows up to this length are sorted by counting, and longer ones by quicksort


@parallel
def list_upward(indptr: Ints, indices: Ints, rank: Ints, first_edge: Ints, higher: Ints, threads: int) -> None:
    """Fill `higher[first_edge[v]:first_edge[v + 1]]` with the sorted neighbours of v that rank above it."""
    nodes = len(rank)
    for thread in prange(threads):
        upward = np.empty(longest_row(first_edge) + 1, np.int32)
        for old_node in range(nodes * thread // threads, nodes * (thread + 1) // threads):
            node, count = rank[old_node], 0
            for entry in entries(indptr, old_node):
                prefetch(rank, look_ahead(indices, entry, PREFETCH_DISTANCE))
                upward[count] = rank[indices[entry]]
                count += upward[count] > node  # keeps it only if it ranks higher, without a branch
            if count > SHORT_ROW:
                upward[:count].sort()
                for position in range(count):  # assigning to a slice would take seconds to compile
                    higher[first_edge[node] + position] = upward[position]
                continue
            # Placing each value by counting the smaller ones has no branch to mispredict.
            for position in range(count):
                smaller = 0
                for other in range(count):
                    smaller += upward[other] < upward[position]
                higher[first_edge[node] + smaller] = upward[position]


@parallel
def count_upward(indptr: Ints, indices: Ints, rank: Ints, counts: Ints) -> None:
    """Set `counts[v]` to the number of neighbours of v that rank above it."""
    for old_node in prange(len(rank)):
        count = 0
        for entry in entries(indptr, old_node):
            prefetch(rank, look_ahead(indices, entry, PREFETCH_DISTANCE))
            count += rank[indices[entry]] > rank[old_node]
        counts[rank[old_node]] = count


@parallel
def fill_csr(lower: Ints, higher: Ints, next_free: Ints, indices: Ints, edge_of: Ints, row_bounds: Ints) -> None:
    """From edges sorted by (lower, higher), fill the `indices` of a symmetric CSR and each entry's edge, `edge_of`.

    `next_free` starts as a copy of indptr, and is used up. Thread `t` fills the rows from `row_bounds[t]` to
    `row_bounds[t + 1]`. It writes their lower neighbours and then their higher ones, so the rows come out sorted.
    """
    for thread in prange(len(row_bounds) - 1):
        first, stop = row_bounds[thread], row_bounds[thread + 1]
        for row_ends, column_ends in ((higher, lower), (lower, higher)):
            for edge in range(count_below(lower, len(lower), stop)):
                prefetch(next_free, min(max(look_ahead(row_ends, edge, PREFETCH_DISTANCE), first), stop))
                slot = next_free[min(max(look_ahead(row_ends, edge, PREFETCH_DISTANCE // 2), first), stop)]
                prefetch(indices, slot)
                prefetch(edge_of, slot)
                node = row_ends[edge]
                if first <= node < stop:
                    indices[next_free[node]], edge_of[next_free[node]] = column_ends[edge], edge
                    next_free[node] += 1


@parallel
def weights_by_entry(edge_weights: Floats, edge_of: Ints, weights: Floats) -> None:
    """Copy each edge's weight to both of its entries."""
    for entry in prange(len(edge_of)):
        prefetch(edge_weights, look_ahead(edge_of, entry, PREFETCH_DISTANCE))
        weights[entry] = edge_weights[edge_of[entry]]
