"""Random numbers as a pure function of a seed and a position.

There is no state to share or lock, so neither the number of threads nor the order of work can change a number.
The constants are SplitMix64's. `hashing.py` uses them too, so they must never change.
"""

import numpy as np

from honestone.kernels.jit import serial


@serial
def draw(stream: int, position: int) -> int:
    """The number at `position` in the stream with this seed: 63 random bits, which can seed another stream."""
    state = np.uint64(stream) + np.uint64(position + 1) * np.uint64(0x9E3779B97F4A7C15)
    state = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    state = (state ^ (state >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64((state ^ (state >> np.uint64(31))) >> np.uint64(1))  # type: ignore[return-value]


@serial
def draw_below(bound: int, stream: int, position: int) -> int:
    """A random integer from 0 to `bound` - 1, for a bound under 2^31. It scales 32 random bits, to avoid a division."""
    return ((draw(stream, position) >> 31) * bound) >> 32


@serial
def draw_fraction(stream: int, position: int) -> float:
    """A random number from 0 up to, and not including, 1."""
    return (draw(stream, position) >> 10) / 2.0**53
