"""Per-edge counts of 4-cycles, induced or not.

Assumes nodes are numbered by rising degree and rows are sorted. A wedge is a path of two edges, and a cycle is two
wedges that leave its highest node, `top`, and end at the same node. So each cycle is met once, and the work is at
most edges x arboricity however large the hubs (Chiba and Nishizeki, 1985).
"""

import numpy as np
from numba import prange

from honestone.kernels.intrinsics import atomic_add, prefetch
from honestone.kernels.jit import parallel, serial
from honestone.kernels.rows import BLOCK_ENTRIES, PREFETCH_DISTANCE, entries, look_ahead, rows_of_block
from honestone.numerics.arrays import Ints

FILTER_SIZE = 2**15  # small enough to stay in cache, unlike an array with a count for every node


@serial
def _may_have_cycles(top: int, indptr: Ints, indices: Ints, last_top: Ints) -> bool:
    """A quick filter: False means that no two wedges from `top` share an end. In a sparse graph, most nodes stop here.

    Ends are compared by their low bits only. For each value of those bits, `last_top` has the last top to reach it.
    """
    for entry in entries(indptr, top):
        prefetch(indptr, min(look_ahead(indices, entry, PREFETCH_DISTANCE // 2), top))
        prefetch(indices, indptr[min(look_ahead(indices, entry, PREFETCH_DISTANCE // 4), top)])
        if indices[entry] < top:
            for onward in entries(indptr, indices[entry]):
                end = np.uint32(indices[onward])
                if end == top:
                    break
                if last_top[end % FILTER_SIZE] == top:
                    return True
                last_top[end % FILTER_SIZE] = top
    return False


@serial
def _count_wedges(top: int, indptr: Ints, indices: Ints, wedges: Ints, clearing: bool) -> None:
    """Set `wedges[end]` to the number of wedges from `top` to `end` over lower nodes, or back to 0 if `clearing`."""
    for entry in entries(indptr, top):
        prefetch(indptr, look_ahead(indices, entry, PREFETCH_DISTANCE // 4))
        prefetch(indices, indptr[look_ahead(indices, entry, PREFETCH_DISTANCE // 8)])
        if indices[entry] > top:
            break
        for onward in entries(indptr, indices[entry]):
            end = np.uint32(indices[onward])
            if end == top:  # the row is sorted and holds `top`, so the rest are higher
                break
            wedges[end] = 0 if clearing else wedges[end] + 1


@serial
def _credit_edges(top: int, indptr: Ints, indices: Ints, edge_of: Ints, wedges: Ints, cycles: Ints) -> None:
    """Each wedge makes a cycle with every other wedge to the same end. Add those cycles to both of its edges."""
    for entry in entries(indptr, top):
        prefetch(edge_of, indptr[look_ahead(indices, entry, PREFETCH_DISTANCE // 8)])
        if indices[entry] > top:
            break
        top_edge_cycles = 0
        for onward in entries(indptr, indices[entry]):
            end = np.uint32(indices[onward])
            if end == top:
                break
            other_wedges = wedges[end] - 1
            if other_wedges:
                atomic_add(cycles, edge_of[onward], other_wedges)
                top_edge_cycles += other_wedges
        if top_edge_cycles:
            atomic_add(cycles, edge_of[entry], top_edge_cycles)


@parallel
def count_cycles(indptr: Ints, indices: Ints, edge_of: Ints, cycles: Ints, threads: int) -> None:
    """Add each edge's 4-cycles to `cycles`. `edge_of` maps an entry to its edge."""
    for thread in prange(threads):
        wedges, last_top = np.zeros(len(indptr), np.int32), np.full(FILTER_SIZE, -1, np.int32)
        for block in range(thread * BLOCK_ENTRIES, len(indices), threads * BLOCK_ENTRIES):
            for top in rows_of_block(indptr, block):
                if _may_have_cycles(top, indptr, indices, last_top):
                    _count_wedges(top, indptr, indices, wedges, False)
                    _credit_edges(top, indptr, indices, edge_of, wedges, cycles)
                    _count_wedges(top, indptr, indices, wedges, True)
