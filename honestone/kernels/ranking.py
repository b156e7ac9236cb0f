"""Renumber a graph's nodes by rising degree, and number its edges.

Every later kernel assumes this order. It bounds the work of motif counting however large the hubs, and it
puts rows of one length side by side and hubs in the same few cache lines, which speeds sparse products.
"""

import numpy as np
from numba import prange

from honestone.arrays import Floats, Ints
from honestone.kernels.jit import parallel

SHORT_ROW = 48


@parallel
def list_upward(indptr: Ints, indices: Ints, rank: Ints, first_edge: Ints, higher: Ints, threads: int) -> None:
    """Fill `higher[first_edge[v]:first_edge[v + 1]]` with the sorted neighbours of v that rank above it."""
    nodes = len(rank)
    for thread in prange(threads):
        found = np.empty(np.diff(first_edge).max() + 1, np.int32)
        for old in range(nodes * thread // threads, nodes * (thread + 1) // threads):
            node, count = rank[old], 0
            for entry in range(indptr[old], indptr[old + 1]):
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
        for entry in range(indptr[old], indptr[old + 1]):
            count += rank[indices[entry]] > rank[old]
        counts[rank[old]] = count


@parallel
def spread_edges(lower: Ints, higher: Ints, indptr: Ints, indices: Ints, edge_of: Ints, shares: Ints) -> None:
    """Fill a symmetric CSR, and each entry's edge, from edges sorted by (lower, higher). Rows come out sorted.

    Thread t fills rows `shares[t]` to `shares[t + 1]`: first their lower neighbours, then their higher ones.
    """
    free = indptr[:-1].copy()
    for thread in prange(len(shares) - 1):
        first, stop = shares[thread], shares[thread + 1]
        for own, other in ((higher, lower), (lower, higher)):
            for edge in range(np.searchsorted(lower, stop)):
                node = own[edge]
                if first <= node < stop:
                    indices[free[node]], edge_of[free[node]] = other[edge], edge
                    free[node] += 1


@parallel
def spread_weights(edge_weights: Floats, edge_of: Ints, weights: Floats) -> None:
    for entry in prange(len(edge_of)):
        weights[entry] = edge_weights[edge_of[entry]]
