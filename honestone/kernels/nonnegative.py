"""Improve one factor of a non-negative factorisation `S = factor @ other.T`, while the other is held fixed.

Assumes factors from `lanes.panel`. Each row of the factor is a problem of its own, so the number of threads changes
nothing.
"""

import numpy as np
from numba import prange

from honestone.kernels import lanes
from honestone.kernels.intrinsics import prefetch
from honestone.kernels.jit import parallel, serial_borrowing
from honestone.kernels.lanes import LANES
from honestone.kernels.rows import BLOCK_ENTRIES, PREFETCH_DISTANCE, entries, look_ahead, rows_of_block
from honestone.numerics.arrays import Floats, Ints

TILE_ROWS = 256
# A Poisson step multiplies, so it could never raise a zero. This floor also keeps clear of slow, subnormal floats.
POISSON_FLOOR = 1e-15


@serial_borrowing
def _add_row(total: Floats, scale: float, matrix: Floats, row: int) -> None:
    """`total += scale * matrix[row]`."""
    if scale != 0:
        for column in range(0, len(total), LANES):
            values = lanes.load(matrix, row * len(total) + column)
            lanes.store(total, column, lanes.add_scaled(lanes.load(total, column), scale, values))


@parallel
def descend(factor: Floats, target: Floats, gram: Floats, step_sizes: Floats, sweeps: int) -> None:
    """Lower the squared loss by coordinate descent, in place (HALS; Cichocki and Phan, 2009).

    `target` is `S @ other`, `gram` is `other.T @ other`, and `step_sizes` is the reciprocal of its diagonal. Zeros
    that stay zero cost next to nothing.
    """
    rows, width = factor.shape
    for tile in prange((rows + TILE_ROWS - 1) // TILE_ROWS):
        slope = np.empty(width)  # of the loss, along each of a row's values
        for row in range(tile * TILE_ROWS, min((tile + 1) * TILE_ROWS, rows)):
            for column in range(width):
                slope[column] = -target[row, column]
            for column in range(width):
                _add_row(slope, np.float64(factor[row, column]), gram, column)
            for _ in range(sweeps):
                for column in range(width):
                    before = np.float64(factor[row, column])
                    factor[row, column] = max(before - slope[column] * step_sizes[column], 0.0)
                    _add_row(slope, factor[row, column] - before, gram, column)


@parallel
def poisson_step(
    indptr: Ints, indices: Ints, values: Floats, factor: Floats, other: Floats, scales: Floats, threads: int
) -> None:
    """Lower the Poisson loss of a sparse S by one multiplicative update, in place (Lee and Seung, 2001).

    `scales` is the reciprocal of each column's sum in `other`. Those sums are all that the zeros of S add to the loss,
    so only its stored entries are read.
    """
    width = factor.shape[1]
    for thread in prange(threads):
        pull = np.empty(width)
        for block in range(thread * BLOCK_ENTRIES, len(indices) + 1, threads * BLOCK_ENTRIES):
            for row in rows_of_block(indptr, block):
                for column in range(width):
                    pull[column] = 0
                for entry in entries(indptr, row):
                    prefetch(other, look_ahead(indices, entry, PREFETCH_DISTANCE // 4) * width)
                    rate = 0.0
                    for column in range(0, width, LANES):
                        own = lanes.load(factor, row * width + column)
                        rate += lanes.dot(own, lanes.load(other, indices[entry] * width + column))
                    _add_row(pull, values[entry] / rate, other, indices[entry])
                for column in range(width):
                    factor[row, column] = max(factor[row, column] * pull[column] * scales[column], POISSON_FLOOR)
