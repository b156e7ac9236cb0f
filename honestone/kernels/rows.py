"""Helpers for loops over the rows of a CSR matrix: sharing rows among threads, prefetching, and searching a row.

Assumes indices that are never negative. Indexing with unsigned integers spares numba's check for a negative index.
"""

import numpy as np

from honestone.kernels.jit import serial, serial_borrowing
from honestone.numerics.arrays import Array, Ints

# How many entries before its use a value is prefetched into the L2 cache, and then from there into L1.
PREFETCH_DISTANCE = 128
L1_PREFETCH_DISTANCE = 16

# Rows are numbered by rising degree, so equal ranges of rows would be unequal work. Instead, the entries are cut into
# blocks of this size, which are dealt to the threads in turn.
BLOCK_ENTRIES = 2048


@serial
def rows_of_block(indptr: Ints, first_entry: int) -> range:
    """The rows that start within the block that begins at `first_entry`."""
    starts = indptr[:-1]
    return range(np.searchsorted(starts, first_entry), np.searchsorted(starts, first_entry + BLOCK_ENTRIES))


@serial
def entries(indptr: Ints, row: int) -> range:
    """The positions of a row's entries, as unsigned integers."""
    return range(np.uint64(indptr[row]), np.uint64(indptr[row + 1]))


@serial
def look_ahead(values: Ints, position: int, distance: int) -> int:
    """`values[position + distance]`, or the last value if that is past the end."""
    return int(values[np.uint64(min(int(np.int64(position)) + distance, len(values) - 1))])


@serial_borrowing
def last_at_most(rising: Array, start: int, stop: int, value: float) -> int:
    """The last position from `start` to `stop` - 1 that holds at most `value`, or `start` if there is none.

    Unlike `np.searchsorted`, it takes no slice and has no branch to mispredict.
    """
    length = stop - start
    while length > 1:
        half = length >> 1
        start += half * (rising[np.uint64(start + half)] <= value)
        length -= half
    return start
