"""Walking the rows of a CSR matrix: which thread takes which, and what a loop will read later."""

import numpy as np

from honestone.kernels.jit import serial
from honestone.numerics.arrays import Ints

FAR = 128  # entries between asking for a line and using it
NEAR = 16  # and between moving it to the first-level cache and using it

# Rows are numbered by rising degree, so equal ranges would be unequal work. Threads take turns at this many entries.
BLOCK = 2048


@serial
def rows_of_block(indptr: Ints, first_entry: int) -> range:
    """The rows that start within a block."""
    starts = indptr[:-1]
    return range(np.searchsorted(starts, first_entry), np.searchsorted(starts, first_entry + BLOCK))


@serial
def entries(indptr: Ints, row: int) -> range:
    """Unsigned, so that no index is checked for counting from the end."""
    return range(np.uint64(indptr[row]), np.uint64(indptr[row + 1]))


@serial
def coming(values: Ints, position: int, distance: int) -> int:
    """`values[position + distance]`, or the last one."""
    return int(values[np.uint64(min(int(np.int64(position)) + distance, len(values) - 1))])
