"""For listed pairs of nodes: whether they are linked, and how alike their vectors are.

Assumes sorted rows. Rows and vectors are read where they lie, without the copies that NumPy's indexing would make.
The kernels are serial, since API processes call them too.
"""

import numpy as np

from honestone.kernels.intrinsics import prefetch
from honestone.kernels.jit import serial, serial_reassociating
from honestone.kernels.lanes import LANES
from honestone.kernels.rows import last_at_most
from honestone.numerics.arrays import Flags, Floats, Ints

PAIRS_AHEAD = 8  # how early a vector is prefetched
MIN_NORM_PRODUCT = 1e-30  # gives a zero vector a cosine of 0


def are_linked(indptr: Ints, indices: Ints, pairs: Ints) -> Flags:
    return find_entries(indptr, indices, pairs) >= 0


@serial
def find_entries(indptr: Ints, indices: Ints, pairs: Ints) -> Ints:
    """Where each pair's second node is in the row of its first, as a position in `indices`, or -1."""
    entries = np.full(len(pairs), -1, np.int64)
    for row in range(len(pairs)):
        start, stop = indptr[pairs[row, 0]], indptr[pairs[row, 0] + 1]
        entry = last_at_most(indices, start, stop, pairs[row, 1])
        if start < stop and indices[entry] == pairs[row, 1]:
            entries[row] = entry
    return entries


@serial_reassociating
def compare_vectors(vectors: Floats, pairs: Ints) -> Floats:
    """A row for each pair: the cosine of its two vectors, and the Euclidean distance between them."""
    out = np.empty((len(pairs), 2), np.float32)
    for row in range(len(pairs)):
        coming = pairs[min(row + PAIRS_AHEAD, len(pairs) - 1), 1]
        for axis in range(0, vectors.shape[1] + LANES - 1, LANES):
            prefetch(vectors, coming * vectors.shape[1] + min(axis, vectors.shape[1] - 1))
        # The lower node is always on the left, so that both orders of a pair round alike.
        left, right = vectors[min(pairs[row, 0], pairs[row, 1])], vectors[max(pairs[row, 0], pairs[row, 1])]
        product = left_square = right_square = squared_distance = np.float32(0)
        for axis in range(len(left)):
            product += left[axis] * right[axis]
            left_square += left[axis] * left[axis]
            right_square += right[axis] * right[axis]
            squared_distance += (left[axis] - right[axis]) * (left[axis] - right[axis])
        out[row, 0] = product / max(np.sqrt(left_square) * np.sqrt(right_square), MIN_NORM_PRODUCT)
        out[row, 1] = np.sqrt(squared_distance)
    return out
