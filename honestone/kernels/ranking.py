"""Renumber a graph's nodes by rising degree, and number its edges.

Assumes a symmetric CSR with no repeated entry. `rank` maps a node's old number to its new one, and an edge is *upward*
from its lower-ranked end. Each thread writes only its own rows, so nothing is locked.

The motif kernels assume this order, which bounds their work however large the hubs. It also speeds sparse products,
by putting rows of one length side by side and the hubs in the same few cache lines.
"""

import numpy as np
from numba import prange

from honestone.kernels.intrinsics import prefetch
from honestone.kernels.jit import parallel, serial, serial_borrowing
from honestone.kernels.rows import PREFETCH_DISTANCE, entries, look_ahead
from honestone.kernels.shares import first_row, rows_of_thread
from honestone.numerics.arrays import Floats, Ints


@serial_borrowing
def count_upward(indptr: Ints, indices: Ints, rank: Ints, counts: Ints, thread: int, threads: int) -> None:
    """Set `counts[v]` to the number of neighbours of v that rank above it."""
    for old_node in rows_of_thread(indptr, thread, threads):
        node, count = rank[old_node], 0
        for entry in entries(indptr, old_node):
            prefetch(rank, look_ahead(indices, entry, PREFETCH_DISTANCE))
            count += rank[np.uint32(indices[entry])] > node
        counts[node] = count


@serial
def list_upward(
    indptr: Ints, indices: Ints, rank: Ints, first_edge: Ints, longest: int, higher: Ints, thread: int, threads: int
) -> None:
    """Fill `higher[first_edge[v]:first_edge[v + 1]]` with the sorted neighbours of v that rank above it.

    Each is placed by counting the smaller ones, which has no branch to mispredict. The `longest` such list has at most
    sqrt(2m) nodes. So the work has the same bound as that of listing triangles.
    """
    upward = np.empty(longest + 1, np.int32)
    for old_node in rows_of_thread(indptr, thread, threads):
        node, count = rank[old_node], 0
        for entry in entries(indptr, old_node):
            prefetch(rank, look_ahead(indices, entry, PREFETCH_DISTANCE))
            neighbour = upward[count] = rank[np.uint32(indices[entry])]
            count += neighbour > node  # keeps it only if it ranks higher, without a branch
        for position in range(count):
            smaller = 0
            for other in range(count):
                smaller += upward[other] < upward[position]
            higher[first_edge[node] + smaller] = upward[position]


@serial_borrowing
def fill_csr(
    lower: Ints, higher: Ints, indptr: Ints, next_free: Ints, indices: Ints, edge_of: Ints, thread: int, threads: int
) -> None:
    """From edges sorted by (lower, higher), fill the `indices` of a symmetric CSR and each entry's edge, `edge_of`.

    `next_free` starts as a copy of indptr, and is used up. A thread writes the lower neighbours of its rows and then
    their higher ones, so the rows come out sorted.
    """
    first, stop = first_row(indptr, thread, threads), first_row(indptr, thread + 1, threads)
    for row_ends, column_ends in ((higher, lower), (lower, higher)):
        for edge in range(len(lower)):
            if lower[edge] >= stop:
                break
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
