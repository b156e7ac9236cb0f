"""Per-edge counts of triangles and 4-cliques, and sums over each edge's triangles.

Assumes nodes are numbered by rising degree, so no node has more than sqrt(2m) higher neighbours. Each
triangle is met once, from its lowest node. Cliques are never listed: the links among a node's higher
neighbours go into a bit matrix, where one AND and one bit count give the cliques on a triangle.

A node's upward edges are those from `first_edge[node]` to `first_edge[node + 1]`, and `higher` has their other ends.
A *slot* is a position among those edges. A triangle's *far edge* is the side opposite its lowest node, and an edge's
*apex* is the third node of one of its triangles.
"""

import numpy as np

from honestone.kernels.intrinsics import atomic_add, count_bits, prefetch_to_l1
from honestone.kernels.jit import serial, serial_borrowing
from honestone.kernels.rows import BLOCK_ENTRIES, PREFETCH_DISTANCE, entries, look_ahead, rows_of_block
from honestone.numerics.arrays import Ints

TRIANGLES, CLIQUES, APEX_DEGREES = range(3)  # the sums that `count_triangles` keeps for each slot
FILTER_SIZE, FILTER_STEP = 2**12, 8  # the filter stays in the first-level cache


@serial_borrowing
def _list_triangles(node: int, first_edge: Ints, higher: Ints, slot_of: Ints, listed: Ints) -> int:
    """Write (slot, slot, far edge) to `listed` for each triangle whose lowest node is `node`. Returns how many.

    `slot_of` is scratch, with a zero for every node. Meanwhile it holds each higher neighbour's slot plus 1.
    """
    start, stop = first_edge[node], first_edge[node + 1]
    for edge in entries(first_edge, node):
        slot_of[np.uint32(higher[edge])] = np.int64(edge) - start + 1
    count = 0
    for edge in range(start, stop):
        _prefetch_row(first_edge, higher, edge)
        prefetch_to_l1(slot_of, look_ahead(higher, edge, PREFETCH_DISTANCE // 4))
        for far_edge in entries(first_edge, higher[edge]):
            slot = slot_of[np.uint32(higher[far_edge])]
            if slot:
                listed[count, 0], listed[count, 1], listed[count, 2] = edge - start, slot - 1, far_edge
                count += 1
    for edge in range(start, stop):
        slot_of[higher[edge]] = 0
    return count


@serial_borrowing
def _may_have_triangles(node: int, first_edge: Ints, higher: Ints, last_node: Ints) -> bool:
    """A quick filter: False means that no triangle has `node` as its lowest. In a sparse graph, most nodes stop here.

    Nodes are compared by their low bits only. For each value of those, `last_node` has the last node to link to it.
    Rows are read in whole steps, past their ends, since a loop of varying length costs a mispredicted branch.
    """
    for edge in entries(first_edge, node):
        last_node[np.uint32(higher[edge] & (FILTER_SIZE - 1))] = node
    for edge in entries(first_edge, node):
        _prefetch_row(first_edge, higher, edge)
        neighbour, hits = np.uint32(higher[edge]), 0
        for step in range(first_edge[neighbour], first_edge[neighbour + 1], FILTER_STEP):
            start = min(step, len(higher) - FILTER_STEP)
            for offset in range(FILTER_STEP):
                hits += last_node[np.uint32(higher[np.uint64(start + offset)] & (FILTER_SIZE - 1))] == node
        if hits:
            return True
    return False


@serial_borrowing
def _prefetch_row(first_edge: Ints, higher: Ints, edge: int) -> None:
    """For a coming edge, where its higher end's row starts. For a nearer one, both ends of that row's first step."""
    prefetch_to_l1(first_edge, look_ahead(higher, edge, PREFETCH_DISTANCE // 2))
    start = first_edge[np.uint32(look_ahead(higher, edge, PREFETCH_DISTANCE // 4))]
    prefetch_to_l1(higher, start)
    prefetch_to_l1(higher, start + FILTER_STEP - 1)


@serial
def _thread_scratch(first_edge: Ints) -> tuple[int, Ints, Ints]:
    """The most slots that any node has, and the `slot_of` and `listed` arrays for `_list_triangles`."""
    max_slots = 0
    for node in range(len(first_edge) - 1):
        max_slots = max(max_slots, first_edge[node + 1] - first_edge[node])
    return max_slots, np.zeros(len(first_edge), np.uint16), np.empty((max_slots * max_slots // 2, 3), np.int32)


@serial
def count_triangles(
    first_edge: Ints,
    higher: Ints,
    degrees: Ints,
    triangles: Ints,
    cliques: Ints,
    apex_degrees: Ints,
    node_triangles: Ints,
    thread: int,
    threads: int,
) -> None:
    """Add each edge's triangles, its 4-cliques and its apexes' summed degrees, and each node's triangles."""
    max_slots, slot_of, listed = _thread_scratch(first_edge)
    linked = np.zeros((max_slots, max_slots // 64 + 1), np.int64)  # a bit for each pair of slots
    # Sums for the node's upward edges are kept here first, so that each takes only one atomic add.
    slot_sums = np.zeros((max_slots, 3), np.int64)
    last_node = np.full(FILTER_SIZE, -1, np.int32)
    for block in range(thread * BLOCK_ENTRIES, len(higher), threads * BLOCK_ENTRIES):
        for node in rows_of_block(first_edge, block):
            if len(higher) >= FILTER_STEP and not _may_have_triangles(node, first_edge, higher, last_node):
                continue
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
                if triangle_cliques:  # a graph without any then never maps that memory
                    atomic_add(cliques, far_edge, triangle_cliques)
                atomic_add(apex_degrees, far_edge, degrees[node])
                for slot, apex in ((left, right), (right, left)):
                    slot_sums[slot, TRIANGLES] += 1
                    slot_sums[slot, CLIQUES] += triangle_cliques
                    slot_sums[slot, APEX_DEGREES] += degrees[higher[start + apex]]
            atomic_add(node_triangles, node, count)
            for slot in range(slots):
                if slot_sums[slot, TRIANGLES] == 0:
                    continue
                atomic_add(node_triangles, higher[start + slot], slot_sums[slot, TRIANGLES])
                atomic_add(triangles, start + slot, slot_sums[slot, TRIANGLES])
                if slot_sums[slot, CLIQUES]:  # each has two triangles on this edge, and was counted on both
                    atomic_add(cliques, start + slot, slot_sums[slot, CLIQUES] // 2)
                atomic_add(apex_degrees, start + slot, slot_sums[slot, APEX_DEGREES])
                for column in range(3):
                    slot_sums[slot, column] = 0
                for word in range(words):
                    linked[slot, word] = 0


@serial
def sum_side_triangles(
    first_edge: Ints, higher: Ints, triangles: Ints, node_triangles: Ints, sides: Ints, thread: int, threads: int
) -> None:
    """For each triangle on an edge, add to the edge the triangle counts of the two other sides."""
    max_slots, slot_of, listed = _thread_scratch(first_edge)
    slot_sums = np.zeros(max_slots, np.int64)
    for block in range(thread * BLOCK_ENTRIES, len(higher), threads * BLOCK_ENTRIES):
        for node in rows_of_block(first_edge, block):
            if node_triangles[node] == 0:
                continue
            start, stop = first_edge[node], first_edge[node + 1]
            for row in range(_list_triangles(node, first_edge, higher, slot_of, listed)):
                left, right, far_edge = listed[row, 0], listed[row, 1], listed[row, 2]
                atomic_add(sides, far_edge, triangles[start + left] + triangles[start + right])
                slot_sums[left] += triangles[start + right] + triangles[far_edge]
                slot_sums[right] += triangles[start + left] + triangles[far_edge]
            for slot in range(stop - start):
                atomic_add(sides, start + slot, slot_sums[slot])
                slot_sums[slot] = 0
