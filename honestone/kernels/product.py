"""A sparse matrix times a thin dense one: the cost of every HONE method.

Assumes the dense matrices come from `lanes.panel`. The product waits on memory, not arithmetic, so each
stored entry costs one aligned cache line, asked for well before it is needed, and one vector multiply-add.
"""

from numba import prange

from honestone.kernels import lanes
from honestone.kernels.intrinsics import prefetch, prefetch_close
from honestone.kernels.jit import parallel
from honestone.kernels.lanes import LANES
from honestone.kernels.rows import FAR, NEAR, coming, entries
from honestone.numerics.arrays import Floats, Ints


@parallel
def multiply(indptr: Ints, indices: Ints, weights: Floats, dense: Floats, out: Floats, shares: Ints) -> None:
    """`out = sparse @ dense`. Thread t takes rows `shares[t]` to `shares[t + 1]`."""
    width = dense.shape[1]
    for thread in prange(len(shares) - 1):
        for row in range(shares[thread], shares[thread + 1]):
            for column in range(0, width, LANES):
                total = lanes.zeros()
                for entry in entries(indptr, row):
                    prefetch(dense, coming(indices, entry, FAR) * width + column)
                    prefetch_close(dense, coming(indices, entry, NEAR) * width + column)
                    total = lanes.add_scaled(total, weights[entry], lanes.load(dense, indices[entry] * width + column))
                lanes.store(out, row * width + column, total)


@parallel
def rescale(
    indptr: Ints, indices: Ints, weights: Floats, left: Floats, right: Floats, out: Floats, shares: Ints
) -> None:
    """The entries of `diag(left) @ sparse @ diag(right)`."""
    for thread in prange(len(shares) - 1):
        for row in range(shares[thread], shares[thread + 1]):
            for entry in entries(indptr, row):
                prefetch(right, coming(indices, entry, FAR))
                out[entry] = left[row] * (weights[entry] * right[indices[entry]])


@parallel
def multiply_vector(indptr: Ints, indices: Ints, weights: Floats, vector: Floats, out: Floats, shares: Ints) -> None:
    """`out = sparse @ vector`, in float64."""
    for thread in prange(len(shares) - 1):
        for row in range(shares[thread], shares[thread + 1]):
            total = 0.0
            for entry in entries(indptr, row):
                prefetch(vector, coming(indices, entry, FAR))
                total += weights[entry] * vector[indices[entry]]
            out[row] = total
