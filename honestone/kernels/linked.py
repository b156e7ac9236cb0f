"""Whether two nodes are linked, in a time that hardly grows with their degrees.

Assumes nodes are numbered by rising degree. The links among the top nodes are a bit matrix. Any other link is looked up
among its lower end's upward edges, which are few.
"""

from typing import NamedTuple

import numpy as np

from honestone.kernels.jit import serial_borrowing
from honestone.kernels.rows import last_at_most
from honestone.numerics.arrays import Ints


class Links(NamedTuple):
    first_edge: Ints  # a node's upward edges start here
    higher: Ints  # each edge's higher end
    first_top: int  # the lowest of the top nodes
    top_bits: Ints  # a row for each top node, with a bit for each top node


@serial_borrowing
def mark_top_links(links: Links) -> None:
    """Fill `top_bits`, which must hold zeros."""
    for row in range(len(links.top_bits)):
        node = links.first_top + row
        for edge in range(links.first_edge[node], links.first_edge[node + 1]):
            column = links.higher[edge] - links.first_top
            links.top_bits[row, column >> 6] |= 1 << (column & 63)
            links.top_bits[column, row >> 6] |= 1 << (row & 63)


@serial_borrowing
def is_linked(links: Links, one: int, other: int) -> bool:
    """Quickest if `other` is the same in many calls, since its row of bits then stays in cache."""
    low, high = min(one, other), max(one, other)
    if low >= links.first_top:
        row, column = other - links.first_top, one - links.first_top
        return bool(links.top_bits[np.uint64(row), np.uint64(column >> 6)] >> (column & 63) & 1)
    start, stop = links.first_edge[np.uint64(low)], links.first_edge[np.uint64(low + 1)]
    return bool(start < stop and links.higher[np.uint64(last_at_most(links.higher, start, stop, high))] == high)
