"""Per-edge counts of 4-cycles, induced or not.

Assumes nodes are numbered by rising degree and rows are sorted. A cycle is two wedges that leave its highest
node and end at the same node, so it is met once, and the work is at most edges x arboricity however large the
hubs (Chiba and Nishizeki, 1985).
"""

import numpy as np
from numba import prange

from honestone.arrays import Ints
from honestone.kernels.intrinsics import atomic_add, prefetch
from honestone.kernels.jit import BLOCK, parallel, serial


@serial
def _count_wedges(top: int, indptr: Ints, indices: Ints, wedges: Ints, ends: Ints) -> tuple[int, bool]:
    """Count wedges from `top` through lower nodes by their end. Returns how many ends, and whether any repeats."""
    reached = total = 0
    for entry in range(indptr[top], indptr[top + 1]):
        if entry + 16 < len(indices):
            prefetch(indptr, indices[entry + 16])
            prefetch(indices, indptr[indices[entry + 8]])
        middle = indices[entry]
        if middle > top:
            break
        onward = indptr[middle]
        while indices[onward] < top:  # the row holds `top`, so this stops inside it
            end = indices[onward]
            ends[reached] = end
            reached += wedges[end] == 0
            wedges[end] += 1
            onward += 1
        total += onward - indptr[middle]
    return reached, total > reached


@serial
def _credit_edges(top: int, indptr: Ints, indices: Ints, edge_of: Ints, wedges: Ints, cycles: Ints) -> None:
    """A wedge closes a cycle with each other wedge to its end. Credit those to both of its edges."""
    for entry in range(indptr[top], indptr[top + 1]):
        middle = indices[entry]
        if middle > top:
            break
        through, onward = 0, indptr[middle]
        while indices[onward] < top:
            others = wedges[indices[onward]] - 1
            if others:
                atomic_add(cycles, edge_of[onward], others)
                through += others
            onward += 1
        if through:
            atomic_add(cycles, edge_of[entry], through)


@parallel
def count_cycles(indptr: Ints, indices: Ints, edge_of: Ints, cycles: Ints, threads: int) -> None:
    """Add each edge's 4-cycles to `cycles`."""
    nodes = len(indptr) - 1
    for thread in prange(threads):
        wedges, ends = np.zeros(nodes, np.int32), np.empty(nodes + 1, np.int32)
        for block in range(thread * BLOCK, nodes, threads * BLOCK):
            for top in range(block, min(block + BLOCK, nodes)):
                reached, closes = _count_wedges(top, indptr, indices, wedges, ends)
                if closes:
                    _credit_edges(top, indptr, indices, edge_of, wedges, cycles)
                for position in range(reached):
                    wedges[ends[position]] = 0
