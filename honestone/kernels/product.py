"""A sparse matrix times a thin dense one: the cost of every HONE method.

Assumes the dense matrices come from `lanes.panel`. The product waits on memory, not arithmetic, so each
stored entry costs one aligned cache line, asked for well before it is needed, and one vector multiply-add.
"""

import numpy as np
from numba import prange

from honestone.arrays import Floats, Ints
from honestone.kernels import lanes
from honestone.kernels.intrinsics import prefetch
from honestone.kernels.jit import parallel, serial
from honestone.kernels.lanes import LANES

AHEAD = 48  # entries between asking for a row and using it


@serial
def _entries(indptr: Ints, row: int) -> range:
    """Unsigned, so that no index is checked for counting from the end."""
    return range(np.uint64(indptr[row]), np.uint64(indptr[row + 1]))


@serial
def _coming(indices: Ints, entry: int) -> int:
    return int(indices[np.uint64(min(int(np.int64(entry)) + AHEAD, len(indices) - 1))])


@parallel
def multiply(indptr: Ints, indices: Ints, weights: Floats, dense: Floats, out: Floats, shares: Ints) -> None:
    """`out = sparse @ dense`. Thread t takes rows `shares[t]` to `shares[t + 1]`."""
    width = dense.shape[1]
    for thread in prange(len(shares) - 1):
        for row in range(shares[thread], shares[thread + 1]):
            for column in range(0, width, LANES):
                total = lanes.zeros()
                for entry in _entries(indptr, row):
                    prefetch(dense, _coming(indices, entry) * width + column)
                    total = lanes.add_scaled(total, weights[entry], lanes.load(dense, indices[entry] * width + column))
                lanes.store(out, row * width + column, total)


@parallel
def rescale(
    indptr: Ints, indices: Ints, weights: Floats, left: Floats, right: Floats, out: Floats, shares: Ints
) -> None:
    """The entries of `diag(left) @ sparse @ diag(right)`."""
    for thread in prange(len(shares) - 1):
        for row in range(shares[thread], shares[thread + 1]):
            for entry in _entries(indptr, row):
                prefetch(right, _coming(indices, entry))
                out[entry] = left[row] * (weights[entry] * right[indices[entry]])


@parallel
def multiply_vector(indptr: Ints, indices: Ints, weights: Floats, vector: Floats, out: Floats, shares: Ints) -> None:
    """`out = sparse @ vector`, in float64."""
    for thread in prange(len(shares) - 1):
        for row in range(shares[thread], shares[thread + 1]):
            total = 0.0
            for entry in _entries(indptr, row):
                prefetch(vector, _coming(indices, entry))
                total += weights[entry] * vector[indices[entry]]
            out[row] = total
