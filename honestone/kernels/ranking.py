"""Renumber a graph's nodes by rising degree, and number its edges.

Every later kernel assumes this order. It bounds the work of motif counting however large the hubs, and it
puts rows of one length side by side and hubs in the same few cache lines, which speeds sparse products.
"""

import numpy as np
from numba import prange

from honestone.kernels.intrinsics import prefetch
from honestone.kernels.jit import parallel
from honestone.kernels.rows import FAR, coming, entries
from honestone.numerics.arrays import Floats, Ints

SHORT_ROW = 48


@parallel
def list_upward(indptr: Ints, indices: Ints, rank: Ints, first_edge: Ints, higher: Ints, threads: int) -> None:
    """Fill `higher[first_edge[v]:first_edge[v + 1]]` with the sorted neighbours of v that rank above it."""
    nodes = len(rank)
    for thread in prange(threads):
        found = np.empty(np.diff(first_edge).max() + 1, np.int32)
        for old in range(nodes * thread // threads, nodes * (thread + 1) // threads):
            node, count = rank[old], 0
            for entry in entries(indptr, old):
                prefetch(rank, coming(indices, entry, FAR))
                found[count] = rank[indices[entry]]
                count += found[count] > node
            if count > SHORT_ROW:
                higher[first_edge[node] : first_edge[node + 1]] = np.sort(found[:count])
                continue
            # Placing each value by counting the smaller ones has no branch to mispredict.
            for position in range(count):
                smaller = 0
                for other in range(count):
                    smaller += found[other] < found[position]
                higher[first_edge[node] + smaller] = found[position]


@parallel
def count_upward(indptr: Ints, indices: Ints, rank: Ints, counts: Ints) -> None:
    for old in prange(len(rank)):
        count = 0
        for entry in entries(indptr, old):
            prefetch(rank, coming(indices, entry, FAR))
            count += rank[indices[entry]] > rank[old]
        counts[rank[old]] = count


@parallel
def spread_edges(lower: Ints, higher: Ints, free: Ints, indices: Ints, edge_of: Ints, shares: Ints) -> None:
    """Fill a symmetric CSR, and each entry's edge, from edges sorted by (lower, higher). Rows come out sorted.

    `free` starts as each row's first entry. Thread t fills rows `shares[t]` to `shares[t + 1]`: first their lower
    neighbours, then their higher ones.
    """
    for thread in prange(len(shares) - 1):
        first, stop = shares[thread], shares[thread + 1]
        for own, other in ((higher, lower), (lower, higher)):
            for edge in range(np.searchsorted(lower, stop)):
                prefetch(free, min(max(coming(own, edge, FAR), first), stop))
                slot = free[min(max(coming(own, edge, FAR // 2), first), stop)]
                prefetch(indices, slot)
                prefetch(edge_of, slot)
                node = own[edge]
                if first <= node < stop:
                    indices[free[node]], edge_of[free[node]] = other[edge], edge
                    free[node] += 1


@parallel
def spread_weights(edge_weights: Floats, edge_of: Ints, weights: Floats) -> None:
    for entry in prange(len(edge_of)):
        prefetch(edge_weights, coming(edge_of, entry, FAR))
        weights[entry] = edge_weights[edge_of[entry]]
