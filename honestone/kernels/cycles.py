"""Per-edge counts of 4-cycles, induced or not.

Assumes nodes are numbered by rising degree and rows are sorted. A cycle is two wedges that leave its highest
node and end at the same node, so it is met once, and the work is at most edges x arboricity however large the
hubs (Chiba and Nishizeki, 1985).
"""

import numpy as np
from numba import prange

from honestone.kernels.intrinsics import atomic_add, prefetch
from honestone.kernels.jit import parallel, serial
from honestone.kernels.rows import BLOCK, FAR, coming, entries, rows_of_block
from honestone.numerics.arrays import Ints

STAMPS = 2**15


@serial
def _may_close(top: int, indptr: Ints, indices: Ints, stamps: Ints) -> bool:
    """Whether two wedges from `top` end alike in their last bits. In a sparse graph few do, and this stays in cache."""
    for entry in entries(indptr, top):
        prefetch(indptr, min(coming(indices, entry, FAR // 2), top))
        prefetch(indices, indptr[min(coming(indices, entry, FAR // 4), top)])
        if indices[entry] < top:
            for onward in entries(indptr, indices[entry]):
                end = np.uint32(indices[onward])
                if end == top:
                    break
                if stamps[end % STAMPS] == top:
                    return True
                stamps[end % STAMPS] = top
    return False


@serial
def _count_wedges(top: int, indptr: Ints, indices: Ints, wedges: Ints, clearing: bool) -> None:
    """Count the wedges from `top` through lower nodes by their end, or clear those counts."""
    for entry in entries(indptr, top):
        prefetch(indptr, coming(indices, entry, FAR // 4))
        prefetch(indices, indptr[coming(indices, entry, FAR // 8)])
        if indices[entry] > top:
            break
        for onward in entries(indptr, indices[entry]):
            end = np.uint32(indices[onward])
            if end == top:  # which the row holds, after all that are lower
                break
            wedges[end] = 0 if clearing else wedges[end] + 1


@serial
def _credit_edges(top: int, indptr: Ints, indices: Ints, edge_of: Ints, wedges: Ints, cycles: Ints) -> None:
    """A wedge closes a cycle with each other wedge to its end. Credit those to both of its edges."""
    for entry in entries(indptr, top):
        prefetch(edge_of, indptr[coming(indices, entry, FAR // 8)])
        if indices[entry] > top:
            break
        through = 0
        for onward in entries(indptr, indices[entry]):
            end = np.uint32(indices[onward])
            if end == top:
                break
            others = wedges[end] - 1
            if others:
                atomic_add(cycles, edge_of[onward], others)
                through += others
        if through:
            atomic_add(cycles, edge_of[entry], through)


@parallel
def count_cycles(indptr: Ints, indices: Ints, edge_of: Ints, cycles: Ints, threads: int) -> None:
    """Add each edge's 4-cycles to `cycles`."""
    for thread in prange(threads):
        wedges, stamps = np.zeros(len(indptr), np.int32), np.full(STAMPS, -1, np.int32)
        for block in range(thread * BLOCK, len(indices), threads * BLOCK):
            for top in rows_of_block(indptr, block):
                if _may_close(top, indptr, indices, stamps):
                    _count_wedges(top, indptr, indices, wedges, False)
                    _credit_edges(top, indptr, indices, edge_of, wedges, cycles)
                    _count_wedges(top, indptr, indices, wedges, True)
