"""SipHash-2-4 (Aumasson and Bernstein, 2012) of single 64-bit words.

Without the key, a word's hash can be neither computed nor told from a random number.
"""

import numpy as np

from honestone.kernels.jit import serial
from honestone.numerics.arrays import Array

# The ASCII of "somepseudorandomlygeneratedbytes"
INITIAL_STATE = np.array([0x736F6D6570736575, 0x646F72616E646F6D, 0x6C7967656E657261, 0x7465646279746573], np.uint64)
LENGTH_BLOCK = np.uint64(8 << 56)  # ends a message of eight bytes

State = tuple[np.uint64, np.uint64, np.uint64, np.uint64]


@serial
def siphash(words: Array, key: Array) -> Array:
    """`words` and the two words of `key` are uint64."""
    out = np.empty(len(words), np.uint64)
    for position, word in enumerate(words):
        a, b = INITIAL_STATE[0] ^ key[0], INITIAL_STATE[1] ^ key[1]
        c, d = INITIAL_STATE[2] ^ key[0], INITIAL_STATE[3] ^ key[1]
        for block in (word, LENGTH_BLOCK):
            a, b, c, d = _rounds(a, b, c, d ^ block, 2)
            a ^= block
        a, b, c, d = _rounds(a, b, c ^ np.uint64(0xFF), d, 4)
        out[position] = a ^ b ^ c ^ d
    return out


@serial
def _rounds(a: np.uint64, b: np.uint64, c: np.uint64, d: np.uint64, count: int) -> State:
    for _ in range(count):
        a, c = a + b, c + d
        b, d = _rotated(b, 13) ^ a, _rotated(d, 16) ^ c
        a, c = _rotated(a, 32) + d, c + b
        b, d = _rotated(b, 17) ^ c, _rotated(d, 21) ^ a
        c = _rotated(c, 32)
    return a, b, c, d


@serial
def _rotated(word: np.uint64, bits: int) -> np.uint64:
    return word << np.uint64(bits) | word >> np.uint64(64 - bits)
