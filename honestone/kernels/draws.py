"""Random numbers as a function of a seed and a position, so that no thread or order of work can change them."""

import numpy as np

from honestone.kernels.jit import serial


@serial
def draw(stream: int, position: int) -> int:
    """SplitMix64's output at a position of a stream: 63 random bits, which can seed a stream in turn."""
    state = np.uint64(stream) + np.uint64(position + 1) * np.uint64(0x9E3779B97F4A7C15)
    state = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    state = (state ^ (state >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64((state ^ (state >> np.uint64(31))) >> np.uint64(1))  # type: ignore[return-value]


@serial
def below(bound: int, stream: int, position: int) -> int:
    """A whole number from 0 to `bound` - 1, for a bound under 2^31."""
    return (draw(stream, position) >> 31) * bound >> 32
