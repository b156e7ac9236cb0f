"""64-bit digests of strings. Stored results and visitor ids depend on them, so they must never change."""

import numpy as np

from honestone.arrays import Array, Ints
from honestone.kernels.draws import draw
from honestone.kernels.jit import serial


@serial
def digest(text: Array, offsets: Ints) -> Ints:
    """FNV-1a, then mixed so that every bit depends on every byte. Digests are positive."""
    out = np.empty(len(offsets) - 1, np.int64)
    for position in range(len(out)):
        state = np.uint64(0xCBF29CE484222325)
        for byte in text[offsets[position] : offsets[position + 1]]:
            state = (state ^ np.uint64(byte)) * np.uint64(0x100000001B3)
        out[position] = draw(np.int64(state), 0) | 1  # type: ignore[arg-type]
    return out


@serial
def combine(first: Ints, second: Ints) -> Ints:
    """One digest for each pair of numbers."""
    out = np.empty(len(first), np.int64)
    for position in range(len(out)):
        out[position] = draw(first[position], second[position]) | 1
    return out
