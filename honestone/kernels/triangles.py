"""Per-edge counts of triangles and 4-cliques, and sums over each edge's triangles.

Assumes nodes are numbered by rising degree, so no node has more than sqrt(2m) higher neighbours. Each
triangle is met once, from its lowest node. Cliques are never listed: the links among a node's higher
neighbours go into a bit matrix, and the cliques on a triangle are one AND and one bit count away.
"""

import numpy as np
from numba import prange

from honestone.kernels.intrinsics import atomic_add, count_bits, prefetch
from honestone.kernels.jit import parallel, serial
from honestone.kernels.rows import BLOCK, FAR, coming, entries, rows_of_block
from honestone.numerics.arrays import Ints


@serial
def _list_triangles(node: int, first_edge: Ints, higher: Ints, slot_of: Ints, found: Ints) -> int:
    """Write a row of `found` per triangle above `node`: its two slots in the node's list, and its far edge."""
    start, stop = first_edge[node], first_edge[node + 1]
    for edge in range(start, stop):
        slot_of[higher[edge]] = edge - start + 1
    count = 0
    for edge in range(start, stop):
        prefetch(first_edge, coming(higher, edge, FAR // 2))
        prefetch(higher, first_edge[coming(higher, edge, FAR // 4)])
        prefetch(slot_of, coming(higher, edge, FAR // 4))
        for far_edge in entries(first_edge, higher[edge]):
            slot = slot_of[np.uint32(higher[far_edge])]
            if slot:
                found[count, 0], found[count, 1], found[count, 2] = edge - start, slot - 1, far_edge
                count += 1
    for edge in range(start, stop):
        slot_of[higher[edge]] = 0
    return count


@serial
def _workspace(first_edge: Ints) -> tuple[int, Ints, Ints]:
    widest = np.diff(first_edge).max()
    return widest, np.zeros(len(first_edge), np.uint16), np.empty((widest * widest // 2, 3), np.int32)


@parallel
def count_triangles(
    first_edge: Ints, higher: Ints, degrees: Ints, triangles: Ints, cliques: Ints, apex_degrees: Ints, threads: int
) -> None:
    """Add each edge's triangles, its 4-cliques, and the summed degrees of its triangles' third nodes."""
    for thread in prange(threads):
        widest, slot_of, found = _workspace(first_edge)
        linked = np.zeros((widest, widest // 64 + 1), np.int64)
        own = np.zeros((widest, 3), np.int64)  # the three sums for the node's own edges, saving atomic adds
        for block in range(thread * BLOCK, len(higher), threads * BLOCK):
            for node in rows_of_block(first_edge, block):
                count = _list_triangles(node, first_edge, higher, slot_of, found)
                if count == 0:
                    continue
                start, slots = first_edge[node], first_edge[node + 1] - first_edge[node]
                words = slots // 64 + 1
                for row in range(count):
                    left, right = found[row, 0], found[row, 1]
                    linked[left, right >> 6] |= 1 << (right & 63)
                    linked[right, left >> 6] |= 1 << (left & 63)
                for row in range(count):
                    left, right, far_edge = found[row, 0], found[row, 1], found[row, 2]
                    shared = 0
                    for word in range(words):
                        shared += count_bits(linked[left, word] & linked[right, word])
                    atomic_add(triangles, far_edge, 1)
                    atomic_add(cliques, far_edge, shared)
                    atomic_add(apex_degrees, far_edge, degrees[node])
                    for slot, apex in ((left, right), (right, left)):
                        own[slot, 0] += 1
                        own[slot, 1] += shared
                        own[slot, 2] += degrees[higher[start + apex]]
                for slot in range(slots):
                    atomic_add(triangles, start + slot, own[slot, 0])
                    atomic_add(cliques, start + slot, own[slot, 1] // 2)  # met once from each other corner
                    atomic_add(apex_degrees, start + slot, own[slot, 2])
                own[:slots] = 0
                linked[:slots, :words] = 0


@parallel
def sum_side_triangles(first_edge: Ints, higher: Ints, triangles: Ints, sides: Ints, threads: int) -> None:
    """For each triangle on an edge, add to the edge the triangle counts of the two other sides."""
    for thread in prange(threads):
        widest, slot_of, found = _workspace(first_edge)
        own = np.zeros(widest, np.int64)
        for block in range(thread * BLOCK, len(higher), threads * BLOCK):
            for node in rows_of_block(first_edge, block):
                start, stop = first_edge[node], first_edge[node + 1]
                if not triangles[start:stop].any():
                    continue
                for row in range(_list_triangles(node, first_edge, higher, slot_of, found)):
                    left, right, far_edge = found[row, 0], found[row, 1], found[row, 2]
                    atomic_add(sides, far_edge, triangles[start + left] + triangles[start + right])
                    own[left] += triangles[start + right] + triangles[far_edge]
                    own[right] += triangles[start + left] + triangles[far_edge]
                for slot in range(stop - start):
                    atomic_add(sides, start + slot, own[slot])
                    own[slot] = 0
