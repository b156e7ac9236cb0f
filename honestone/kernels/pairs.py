"""Facts about listed pairs of nodes, without gathering their rows first."""

import numpy as np

from honestone.kernels.intrinsics import prefetch
from honestone.kernels.jit import serial, serial_in_any_order
from honestone.kernels.lanes import LANES
from honestone.kernels.rows import coming
from honestone.numerics.arrays import Flags, Floats, Ints


@serial
def are_linked(indptr: Ints, indices: Ints, pairs: Ints) -> Flags:
    linked = np.zeros(len(pairs), np.bool_)
    for row in range(len(pairs)):
        own = indices[indptr[pairs[row, 0]] : indptr[pairs[row, 0] + 1]]
        at = np.searchsorted(own, pairs[row, 1])
        linked[row] = at < len(own) and own[at] == pairs[row, 1]
    return linked


@serial_in_any_order
def compare_vectors(vectors: Floats, pairs: Ints) -> Floats:
    """A row for each pair: the cosine of its vectors, and their distance."""
    out = np.empty((len(pairs), 2), np.float32)
    for row in range(len(pairs)):
        for axis in range(0, vectors.shape[1], LANES):
            prefetch(vectors, coming(pairs[:, 1], row, 8) * vectors.shape[1] + axis)
        left, right = vectors[pairs[row].min()], vectors[pairs[row].max()]
        product = left_square = right_square = gap = np.float32(0)
        for axis in range(len(left)):
            product += left[axis] * right[axis]
            left_square += left[axis] * left[axis]
            right_square += right[axis] * right[axis]
            gap += (left[axis] - right[axis]) * (left[axis] - right[axis])
        out[row, 0] = product / max(np.sqrt(left_square) * np.sqrt(right_square), 1e-30)
        out[row, 1] = np.sqrt(gap)
    return out
