"""64-bit digests of strings. Stored results and visitor ids depend on them, so they must never change."""

import numpy as np

from honestone.kernels.draws import draw
from honestone.kernels.jit import serial
from honestone.numerics.arrays import Array, Floats, Ints


@serial
def digest(text: Array, offsets: Ints) -> Ints:
    """FNV-1a, then mixed so that every bit depends on every byte. Digests are positive."""
    out = np.empty(len(offsets) - 1, np.int64)
    for position in range(len(out)):
        state = np.uint64(0xCBF29CE484222325)
        for at in range(np.uint64(offsets[position]), np.uint64(offsets[position + 1])):
            state = (state ^ np.uint64(text[at])) * np.uint64(0x100000001B3)
        out[position] = draw(np.int64(state), 0) | 1  # type: ignore[arg-type]
    return out


@serial
def combine(first: Ints, second: Ints) -> Ints:
    """One digest for each pair of numbers."""
    out = np.empty(len(first), np.int64)
    for position in range(len(out)):
        out[position] = draw(first[position], second[position]) | 1
    return out


@serial
def digest_rows(vectors: Floats) -> tuple[Ints, Floats]:
    """A digest of each float32 row; and from the same pass, each column's largest magnitude."""
    bits = vectors.view(np.int32)
    factors = np.array([draw(column, 0) | 1 for column in range(bits.shape[1])])
    digests, largest = np.empty(len(bits), np.int64), np.zeros(bits.shape[1], np.int32)
    for row in range(len(bits)):
        total = 0
        for column in range(bits.shape[1]):
            total += bits[row, column] * factors[column]
            largest[column] = max(largest[column], bits[row, column] & 0x7FFFFFFF)
        digests[row] = draw(total, 0)
    return digests, largest.view(np.float32)
