"""For listed pairs of nodes: whether they are linked, and how alike their vectors are.

Assumes sorted rows. Rows and vectors are read where they lie, without the copies that NumPy's indexing would make.
The kernels are serial, since API processes call them too.
"""

import numpy as np

from honestone.kernels.intrinsics import prefetch
from honestone.kernels.jit import serial, serial_reassociating
from honestone.kernels.lanes import LANES
from honestone.kernels.rows import look_ahead
from honestone.numerics.arrays import Flags, Floats, Ints

PAIRS_AHEAD = 8  # how early a vector is prefetched
MIN_NORM_PRODUCT = 1e-30  # gives a zero vector a cosine of 0


@serial
def are_linked(indptr: Ints, indices: Ints, pairs: Ints) -> Flags:
    linked = np.zeros(len(pairs), np.bool_)
    for row in range(len(pairs)):
        neighbours = indices[indptr[pairs[row, 0]] : indptr[pairs[row, 0] + 1]]
        at = np.searchsorted(neighbours, pairs[row, 1])
        linked[row] = at < len(neighbours) and neighbours[at] == pairs[row, 1]
    return linked


@serial_reassociating
def compare_vectors(vectors: Floats, pairs: Ints) -> Floats:
    """A row for each pair: the cosine of its two vectors, and the Euclidean distance between them."""
    out = np.empty((len(pairs), 2), np.float32)
    for row in range(len(pairs)):
        for axis in range(0, vectors.shape[1], LANES):
            prefetch(vectors, look_ahead(pairs[:, 1], row, PAIRS_AHEAD) * vectors.shape[1] + axis)
        # The lower node is always on the left, so that both orders of a pair round alike.
        left, right = vectors[pairs[row].min()], vectors[pairs[row].max()]
        product = left_square = right_square = squared_distance = np.float32(0)
        for axis in range(len(left)):
            product += left[axis] * right[axis]
            left_square += left[axis] * left[axis]
            right_square += right[axis] * right[axis]
            squared_distance += (left[axis] - right[axis]) * (left[axis] - right[axis])
        out[row, 0] = product / max(np.sqrt(left_square) * np.sqrt(right_square), MIN_NORM_PRODUCT)
        out[row, 1] = np.sqrt(squared_distance)
    return out
