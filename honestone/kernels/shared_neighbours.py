"""What some nodes, the *members*, share with those of them that are *marked*: links, triangles and neighbours.

Assumes that `keys` is sorted, and has `node << 32 | position` for each link from a node to the member at that position.
So the members next to one node come together. A node that is no member and is next to only one may be missing, which
lets a caller skip a hub's row. Links among members are kept as a matrix of bits, so nothing is quadratic in a degree.
"""

import numpy as np

from honestone.kernels.intrinsics import count_bits
from honestone.kernels.jit import serial
from honestone.kernels.rows import entries
from honestone.numerics.arrays import Flags, Ints

# The rows of the output, which has a column for each member. Its *partners* are the marked members that it links to.
PARTNERS = 0
TRIANGLES = 1  # links among its partners
PARTNERS_OF_PARTNERS = 2  # summed over its partners
DEGREES_OF_PARTNERS = 3
SHARED_WITH_PARTNERS = 4  # paths of two steps to a partner, through a node that is not marked
SHARED_WITH_OTHERS = 5  # the same, to any other marked member
ROWS = 6


@serial
def count_shared(members: Ints, is_marked: Flags, degrees: Ints, keys: Ints) -> Ints:
    """`members` is sorted, and the next two arrays have an item for each."""
    words = len(members) // 64 + 1
    linked = np.zeros((len(members), words), np.int64)
    for key in keys:
        position = _position(members, key >> 32)
        if position >= 0:
            linked[key & 0xFFFFFFFF, position >> 6] |= 1 << (position & 63)

    out, near = np.zeros((ROWS, len(members)), np.int64), np.zeros(words, np.int64)
    stop = 0
    while stop < len(keys):
        start, node, marked_count = stop, keys[stop] >> 32, 0
        while stop < len(keys) and keys[stop] >> 32 == node:
            member = keys[stop] & 0xFFFFFFFF
            near[member >> 6] |= np.int64(is_marked[member]) << (member & 63)
            marked_count += is_marked[member]
            stop += 1
        position = _position(members, node)
        for key in keys[start:stop]:
            member, among_near = key & 0xFFFFFFFF, 0
            for word in range(words if stop - start > 1 else 0):
                among_near += count_bits(near[word] & linked[member, word])
            if position >= 0 and is_marked[position]:
                out[PARTNERS, member] += 1
                out[TRIANGLES, member] += among_near
                out[PARTNERS_OF_PARTNERS, member] += marked_count
                out[DEGREES_OF_PARTNERS, member] += degrees[position]
            else:
                out[SHARED_WITH_PARTNERS, member] += among_near
                out[SHARED_WITH_OTHERS, member] += marked_count - is_marked[member] - among_near
        for key in keys[start:stop]:
            near[(key & 0xFFFFFFFF) >> 6] = 0
    out[TRIANGLES] //= 2
    return out


@serial
def sum_neighbour_degrees(indptr: Ints, indices: Ints, nodes: Ints) -> Ints:
    sums = np.zeros(len(nodes), np.int64)
    for position, node in enumerate(nodes):
        total = 0
        for entry in entries(indptr, node):
            neighbour = np.uint32(indices[entry])
            total += indptr[neighbour + 1] - indptr[neighbour]
        sums[position] = total
    return sums


@serial
def _position(members: Ints, node: int) -> int:
    position = np.searchsorted(members, node)
    return position if position < len(members) and members[position] == node else -1  # type: ignore[return-value]
