"""Per-edge counts of 4-cycles, induced or not.

Assumes nodes are numbered by rising degree and rows are sorted. A wedge is a path of two edges, and a cycle is two
wedges that leave its highest node, `top`, and end at the same node. So each cycle is met once, and the work is at
most edges x arboricity however large the hubs (Chiba and Nishizeki, 1985).
"""

import numpy as np

from honestone.kernels.intrinsics import atomic_add, prefetch, prefetch_to_l1
from honestone.kernels.jit import serial, serial_borrowing
from honestone.kernels.rows import BLOCK_ENTRIES, PREFETCH_DISTANCE, entries, look_ahead, rows_of_block
from honestone.numerics.arrays import Ints

SHORT_ROW = 12
TABLE_SIZE = 2**12  # small enough to stay in the first-level cache, unlike an array with a count for every node
MAX_TABLE_WEDGES = TABLE_SIZE // 4
SCATTER = 0x9E3779B1  # Fibonacci hashing, so that consecutive ends make no long runs of full slots


@serial_borrowing
def _may_have_cycles(top: int, indptr: Ints, indices: Ints, seen: Ints) -> bool:
    """A quick filter: False means that no two wedges from `top` share an end. In a sparse graph, most nodes stop here.

    `seen` is a hash table of (top, end) with linear probing. A slot that holds another top is free.
    """
    wedge_count = 0
    for entry in entries(indptr, top):
        _prefetch_row(indptr, indices, entry, top)
        if indices[entry] < top:
            for onward in entries(indptr, indices[entry]):
                end = np.int64(indices[onward])
                if end == top:
                    break
                slot = np.uint32((end * SCATTER >> 20) & (TABLE_SIZE - 1))
                while seen[slot] >> 32 == top:
                    if seen[slot] == top << 32 | end or wedge_count > MAX_TABLE_WEDGES:
                        return True
                    slot = np.uint32((slot + 1) & (TABLE_SIZE - 1))
                seen[slot] = top << 32 | end
                wedge_count += 1
    return False


@serial_borrowing
def _prefetch_row(indptr: Ints, indices: Ints, entry: int, top: int) -> None:
    """For a coming entry, where its neighbour's row starts. For a nearer one, both ends of that row if it is short."""
    prefetch_to_l1(indptr, min(look_ahead(indices, entry, PREFETCH_DISTANCE // 2), top))
    start = indptr[np.uint32(min(look_ahead(indices, entry, PREFETCH_DISTANCE // 4), top))]
    prefetch_to_l1(indices, start)
    prefetch_to_l1(indices, start + SHORT_ROW)


@serial_borrowing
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


@serial_borrowing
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


@serial
def count_cycles(indptr: Ints, indices: Ints, edge_of: Ints, cycles: Ints, thread: int, threads: int) -> None:
    """Add each edge's 4-cycles to `cycles`. `edge_of` maps an entry to its edge."""
    wedges, seen = np.zeros(len(indptr), np.int32), np.full(TABLE_SIZE, -1, np.int64)
    for block in range(thread * BLOCK_ENTRIES, len(indices), threads * BLOCK_ENTRIES):
        for top in rows_of_block(indptr, block):
            if _may_have_cycles(top, indptr, indices, seen):
                _count_wedges(top, indptr, indices, wedges, False)
                _credit_edges(top, indptr, indices, edge_of, wedges, cycles)
                _count_wedges(top, indptr, indices, wedges, True)
