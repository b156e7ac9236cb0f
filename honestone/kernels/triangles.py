"""Per-edge counts of triangles and 4-cliques, and sums over each edge's triangles.

Assumes nodes are numbered by rising degree, so no node has more than sqrt(2m) higher neighbours. Each
triangle is met once, from its lowest node. Cliques are never listed: the links among a node's higher
neighbours go into a bit matrix, where one AND and one bit count give the cliques on a triangle.

A node's upward edges are those from `first_edge[node]` to `first_edge[node + 1]`, and `higher` has their other ends.
A *slot* is a position among those edges. A triangle's *far edge* is the side opposite its lowest node, and an edge's
*apex* is the third node of one of its triangles.
"""

import numpy as np
from numba import prange

from honestone.kernels.intrinsics import atomic_add, count_bits, prefetch
from honestone.kernels.jit import parallel, serial
from honestone.kernels.rows import BLOCK_ENTRIES, PREFETCH_DISTANCE, entries, longest_row, look_ahead, rows_of_block
from honestone.numerics.arrays import Ints

TRIANGLES, CLIQUES, APEX_DEGREES = range(3)  # the sums that `count_triangles` keeps for each slot


@serial
def _list_triangles(node: int, first_edge: Ints, higher: Ints, slot_of: Ints, listed: Ints) -> int:
    """Write (slot, slot, far edge) to `listed` for each triangle whose lowest node is `node`. Returns how many.

    `slot_of` is scratch, with a zero for every node. Meanwhile it holds each higher neighbour's slot plus 1.
    """
    start, stop = first_edge[node], first_edge[node + 1]
    for edge in range(start, stop):
        slot_of[higher[edge]] = edge - start + 1
    count = 0
    for edge in range(start, stop):
        prefetch(first_edge, look_ahead(higher, edge, PREFETCH_DISTANCE // 2))
        prefetch(higher, first_edge[look_ahead(higher, edge, PREFETCH_DISTANCE // 4)])
        prefetch(slot_of, look_ahead(higher, edge, PREFETCH_DISTANCE // 4))
        for far_edge in entries(first_edge, higher[edge]):
            slot = slot_of[np.uint32(higher[far_edge])]
            if slot:
                listed[count, 0], listed[count, 1], listed[count, 2] = edge - start, slot - 1, far_edge
                count += 1
    for edge in range(start, stop):
        slot_of[higher[edge]] = 0
    return count


@serial
def _thread_scratch(first_edge: Ints) -> tuple[int, Ints, Ints]:
    """The most slots that any node has, and the `slot_of` and `listed` arrays for `_list_triangles`."""
    max_slots = longest_row(first_edge)
    return max_slots, np.zeros(len(first_edge), np.uint16), np.empty((max_slots * max_slots // 2, 3), np.int32)


@parallel
def count_triangles(
    first_edge: Ints, higher: Ints, degrees: Ints, triangles: Ints, cliques: Ints, apex_degrees: Ints, threads: int
) -> None:
    """Add each edge's triangles, its 4-cliques, and the summed degrees of its triangles' third nodes."""
    for thread in prange(threads):
        max_slots, slot_of, listed = _thread_scratch(first_edge)
        linked = np.zeros((max_slots, max_slots // 64 + 1), np.int64)  # a bit for each pair of slots
        # Sums for the node's upward edges are kept here first, so that each takes only one atomic add.
        slot_sums = np.zeros((max_slots, 3), np.int64)
        for block in range(thread * BLOCK_ENTRIES, len(higher), threads * BLOCK_ENTRIES):
            for node in rows_of_block(first_edge, block):
                count = _list_triangles(node, first_edge, higher, slot_of, listed)
                if count == 0:
                    continue
                start, slots = first_edge[node], first_edge[node + 1] - first_edge[node]
                words = slots // 64 + 1
                for row in range(count):
                    left, right = listed[row, 0], listed[row, 1]
                    linked[left, right >> 6] |= np.int64(1) << (right & 63)
                    linked[right, left >> 6] |= np.int64(1) << (left & 63)
                for row in range(count):
                    left, right, far_edge = listed[row, 0], listed[row, 1], listed[row, 2]
                    triangle_cliques = 0
                    for word in range(words):
                        triangle_cliques += count_bits(linked[left, word] & linked[right, word])
                    atomic_add(triangles, far_edge, 1)
                    atomic_add(cliques, far_edge, triangle_cliques)
                    atomic_add(apex_degrees, far_edge, degrees[node])
                    for slot, apex in ((left, right), (right, left)):
                        slot_sums[slot, TRIANGLES] += 1
                        slot_sums[slot, CLIQUES] += triangle_cliques
                        slot_sums[slot, APEX_DEGREES] += degrees[higher[start + apex]]
                for slot in range(slots):
                    atomic_add(triangles, start + slot, slot_sums[slot, TRIANGLES])
                    # A clique has two triangles on this edge, and was counted on both.
                    atomic_add(cliques, start + slot, slot_sums[slot, CLIQUES] // 2)
                    atomic_add(apex_degrees, start + slot, slot_sums[slot, APEX_DEGREES])
                slot_sums[:slots] = 0
                linked[:slots, :words] = 0


@parallel
def sum_side_triangles(first_edge: Ints, higher: Ints, triangles: Ints, sides: Ints, threads: int) -> None:
    """For each triangle on an edge, add to the edge the triangle counts of the two other sides."""
    for thread in prange(threads):
        max_slots, slot_of, listed = _thread_scratch(first_edge)
        slot_sums = np.zeros(max_slots, np.int64)
        for block in range(thread * BLOCK_ENTRIES, len(higher), threads * BLOCK_ENTRIES):
            for node in rows_of_block(first_edge, block):
                start, stop = first_edge[node], first_edge[node + 1]
                if not triangles[start:stop].any():
                    continue
                for row in range(_list_triangles(node, first_edge, higher, slot_of, listed)):
                    left, right, far_edge = listed[row, 0], listed[row, 1], listed[row, 2]
                    atomic_add(sides, far_edge, triangles[start + left] + triangles[start + right])
                    slot_sums[left] += triangles[start + right] + triangles[far_edge]
                    slot_sums[right] += triangles[start + left] + triangles[far_edge]
                for slot in range(stop - start):
                    atomic_add(sides, start + slot, slot_sums[slot])
                    slot_sums[slot] = 0
