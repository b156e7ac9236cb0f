"""A sparse matrix times a thin dense one, which is most of the cost of every HONE method.

Assumes the dense matrices come from `lanes.panel`. The product is limited by memory, not arithmetic. Each stored entry
costs one aligned cache line, which is prefetched well before it is needed, and one vector multiply-add.

In a parallel kernel, thread `t` takes the rows from `row_bounds[t]` to `row_bounds[t + 1]`.
"""

from numba import prange

from honestone.kernels import lanes
from honestone.kernels.intrinsics import prefetch, prefetch_to_l1
from honestone.kernels.jit import parallel, serial_borrowing
from honestone.kernels.lanes import LANES
from honestone.kernels.rows import L1_PREFETCH_DISTANCE, PREFETCH_DISTANCE, entries, look_ahead
from honestone.kernels.shares import rows_of_thread
from honestone.numerics.arrays import Floats, Ints


@parallel
def multiply(indptr: Ints, indices: Ints, weights: Floats, dense: Floats, out: Floats, row_bounds: Ints) -> None:
    """`out = sparse @ dense`."""
    width = dense.shape[1]
    for thread in prange(len(row_bounds) - 1):
        for row in range(row_bounds[thread], row_bounds[thread + 1]):
            for column in range(0, width, LANES):
                total = lanes.zeros()
                for entry in entries(indptr, row):
                    prefetch(dense, look_ahead(indices, entry, PREFETCH_DISTANCE) * width + column)
                    prefetch_to_l1(dense, look_ahead(indices, entry, L1_PREFETCH_DISTANCE) * width + column)
                    total = lanes.add_scaled(total, weights[entry], lanes.load(dense, indices[entry] * width + column))
                lanes.store(out, row * width + column, total)


@serial_borrowing
def average(
    indptr: Ints,
    indices: Ints,
    edge_of: Ints,
    weights: Ints,
    row_sums: Floats,
    scale: float,
    dense: Floats,
    out: Floats,
    thread: int,
    threads: int,
) -> None:
    """Set each row of `out` to `scale` times the mean of its neighbours' rows of `dense`, with no matrix of weights.

    Entry `e` weighs `weights[edge_of[e]]`, or 1 if `weights` is empty. A row whose weights sum to 0 is skipped.
    """
    width, is_weighted = dense.shape[1], len(weights) > 0
    for row in rows_of_thread(indptr, thread, threads):
        for column in range(0, width if row_sums[row] else 0, LANES):
            total = lanes.zeros()
            for entry in entries(indptr, row):
                prefetch(dense, look_ahead(indices, entry, PREFETCH_DISTANCE) * width + column)
                prefetch_to_l1(dense, look_ahead(indices, entry, L1_PREFETCH_DISTANCE) * width + column)
                weight = 1.0
                if is_weighted:
                    prefetch(weights, look_ahead(edge_of, entry, PREFETCH_DISTANCE))
                    weight = weights[edge_of[entry]]
                total = lanes.add_scaled(total, weight, lanes.load(dense, indices[entry] * width + column))
            lanes.store(out, row * width + column, lanes.add_scaled(lanes.zeros(), scale / row_sums[row], total))


@parallel
def rescale(
    indptr: Ints, indices: Ints, weights: Floats, left: Floats, right: Floats, out: Floats, row_bounds: Ints
) -> None:
    """Fill `out` with the weights of `diag(left) @ sparse @ diag(right)`."""
    for thread in prange(len(row_bounds) - 1):
        for row in range(row_bounds[thread], row_bounds[thread + 1]):
            for entry in entries(indptr, row):
                prefetch(right, look_ahead(indices, entry, PREFETCH_DISTANCE))
                out[entry] = left[row] * (weights[entry] * right[indices[entry]])


@parallel
def multiply_vector(
    indptr: Ints, indices: Ints, weights: Floats, vector: Floats, out: Floats, row_bounds: Ints
) -> None:
    """`out = sparse @ vector`, in float64."""
    for thread in prange(len(row_bounds) - 1):
        for row in range(row_bounds[thread], row_bounds[thread + 1]):
            total = 0.0
            for entry in entries(indptr, row):
                prefetch(vector, look_ahead(indices, entry, PREFETCH_DISTANCE))
                total += weights[entry] * vector[indices[entry]]
            out[row] = total
