"""A sparse matrix times a thin dense one: the cost of every HONE method.

Assumes the dense matrices come from `lanes.panel`. The product waits on memory, not arithmetic, so each
stored entry costs one aligned cache line, asked for well before it is needed, and one vector multiply-add.
"""

from numba import prange

from honestone.arrays import Floats, Ints
from honestone.kernels import lanes
from honestone.kernels.intrinsics import prefetch
from honestone.kernels.jit import parallel
from honestone.kernels.lanes import LANES

AHEAD = 48  # entries between asking for a row and using it


@parallel
def multiply(indptr: Ints, indices: Ints, weights: Floats, dense: Floats, out: Floats, shares: Ints) -> None:
    """`out = sparse @ dense`. Thread t takes rows `shares[t]` to `shares[t + 1]`."""
    width, last = dense.shape[1], len(indices) - 1
    for thread in prange(len(shares) - 1):
        for row in range(shares[thread], shares[thread + 1]):
            for column in range(0, width, LANES):
                total = lanes.zeros()
                for entry in range(indptr[row], indptr[row + 1]):
                    prefetch(dense, indices[min(entry + AHEAD, last)] * width + column)
                    total = lanes.add_scaled(total, weights[entry], lanes.load(dense, indices[entry] * width + column))
                lanes.store(out, row * width + column, total)


@parallel
def rescale(
    indptr: Ints, indices: Ints, weights: Floats, left: Floats, right: Floats, out: Floats, shares: Ints
) -> None:
    """The entries of `diag(left) @ sparse @ diag(right)`."""
    for thread in prange(len(shares) - 1):
        for row in range(shares[thread], shares[thread + 1]):
            for entry in range(indptr[row], indptr[row + 1]):
                out[entry] = left[row] * (weights[entry] * right[indices[entry]])


@parallel
def multiply_vector(indptr: Ints, indices: Ints, weights: Floats, vector: Floats, out: Floats, shares: Ints) -> None:
    """`out = sparse @ vector`, in float64."""
    for thread in prange(len(shares) - 1):
        for row in range(shares[thread], shares[thread + 1]):
            total = 0.0
            for entry in range(indptr[row], indptr[row + 1]):
                total += weights[entry] * vector[indices[entry]]
            out[row] = total
