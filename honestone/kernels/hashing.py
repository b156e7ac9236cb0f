"""64-bit digests of strings, of pairs of numbers and of vectors.

Stored results and visitor ids depend on them, so they must never change. They are not cryptographic: each takes
one multiplication for each byte or number, and one round of mixing at the end.
"""

import numpy as np

from honestone.kernels.draws import draw
from honestone.kernels.jit import serial
from honestone.numerics.arrays import Array, Floats, Ints

WITHOUT_SIGN = 0x7FFFFFFF  # clears the sign bit of a float32


@serial
def digest(text: Array, offsets: Ints) -> Ints:
    """A positive digest of each string `text[offsets[i]:offsets[i + 1]]`.

    It is FNV-1a, mixed afterwards so that every bit depends on every byte.
    """
    out = np.empty(len(offsets) - 1, np.int64)
    for position in range(len(out)):
        state = np.uint64(0xCBF29CE484222325)  # FNV's offset basis
        for at in range(np.uint64(offsets[position]), np.uint64(offsets[position + 1])):
            state = (state ^ np.uint64(text[at])) * np.uint64(0x100000001B3)  # FNV's prime
        out[position] = draw(np.int64(state), 0) | 1  # type: ignore[arg-type]
    return out


@serial
def combine(first: Ints, second: Ints) -> Ints:
    """A positive digest of each pair `first[i], second[i]`."""
    out = np.empty(len(first), np.int64)
    for position in range(len(out)):
        out[position] = draw(first[position], second[position]) | 1
    return out


@serial
def digest_rows(vectors: Floats) -> tuple[Ints, Floats]:
    """A digest of each float32 row, and each column's largest absolute value. One pass finds both."""
    bits = vectors.view(np.int32)
    factors = np.array([draw(column, 0) | 1 for column in range(bits.shape[1])])
    digests, largest = np.empty(len(bits), np.int64), np.zeros(bits.shape[1], np.int32)
    for row in range(len(bits)):
        total = 0
        for column in range(bits.shape[1]):
            total += bits[row, column] * factors[column]
            # Without their signs, floats are in the same order as their bits.
            largest[column] = max(largest[column], bits[row, column] & WITHOUT_SIGN)
        digests[row] = draw(total, 0)
    return digests, largest.view(np.float32)
