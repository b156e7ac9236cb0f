"""Counts that are too large for int64. A hub with four million edges is the centre of more than 2^63 stars."""

import numpy as np

from honestone.numerics.arrays import Array, Floats, Ints

INT128 = np.dtype([("low", "<u8"), ("high", "<i8")])  # the layout of Arrow's decimal128


def with_values(column: Ints, positions: Ints, values: Array) -> Array:
    """A copy of the column with `values`, which are Python integers, at `positions`. It is INT128 if it must be."""
    if all(value < 2**63 for value in values):
        column = column.copy()
        column[positions] = values
        return column
    widened = np.zeros(len(column), INT128)
    widened["low"] = column
    widened[positions] = [(value % 2**64, value >> 64) for value in values]
    return widened


def with_floats(column: Array, positions: Ints, values: Floats) -> Array:
    """As `with_values`, for whole floats that are not negative. The column, of int64 or INT128, may be changed."""
    if column.dtype != INT128:
        if values.max(initial=0) < 2**63:
            column[positions] = values
            return column
        narrow, column = column, np.zeros(len(column), INT128)
        column["low"] = narrow
    column["high"][positions], column["low"][positions] = np.divmod(values, 2.0**64)
    return column


def total(counts: Array) -> int:
    """The exact sum of fewer than 2^31 counts, none of them negative."""
    if counts.dtype == INT128:
        return total(counts["low"]) + (total(counts["high"]) << 64)
    # The lower and upper 32 bits are summed apart, so that neither sum can overflow.
    return int((counts & 0xFFFFFFFF).sum()) + (int((counts >> 32).sum()) << 32)


def as_floats(counts: Array) -> Floats:
    return counts["low"] + 2.0**64 * counts["high"] if counts.dtype == INT128 else counts.astype(np.float64)
