"""Helpers for loops over the rows of a CSR matrix: sharing rows among threads, prefetching, and searching a row.

Assumes indices that are never negative. Indexing with unsigned integers spares numba's check for a negative index.
"""

from typing import Any

import numpy as np
from numba.core import cgutils, types

from honestone.kernels.jit import intrinsic, serial, serial_borrowing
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
    rows = len(indptr) - 1
    return range(count_below(indptr, rows, first_entry), count_below(indptr, rows, first_entry + BLOCK_ENTRIES))


@serial
def count_below(rising: Ints, length: int, value: int) -> int:
    """`np.searchsorted(rising[:length], value)`, which numba would take a second to compile."""
    low, high = 0, length
    while low < high:
        middle = (low + high) >> 1
        low, high = (middle + 1, high) if rising[middle] < value else (low, middle)
    return low


@serial
def entries(indptr: Ints, row: int) -> range:
    """The positions of a row's entries, as unsigned integers."""
    return range(np.uint64(indptr[row]), np.uint64(indptr[row + 1]))


@intrinsic
def look_ahead(typing_context: Any, values: Any, position: Any, distance: Any) -> Any:
    """`values[position + distance]`, or the last value if that is past the end.

    As a kernel, it would be compiled anew for each type of array and position, and for each constant distance.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array = context.make_array(values)(context, builder, arguments[0])
        wanted, last = builder.add(*arguments[1:]), builder.sub(array.nitems, array.nitems.type(1))
        at = builder.select(builder.icmp_signed("<", wanted, last), wanted, last)
        value = builder.load(cgutils.get_item_pointer(context, builder, values, array, [at]))
        return context.cast(builder, value, values.dtype, types.int64)

    return types.int64(values, types.intp, types.intp), generate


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
