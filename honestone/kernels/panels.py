"""Dense algebra on tall, thin matrices: Gram matrices, products with a small square, and gathering rows.

Assumes panels from `lanes.panel`. BLAS spends most of its time repacking a matrix of 16 columns, and would round its
Gram matrix to float32. These kernels work on cached tiles of rows, in float64. Sums run over fixed ranges of rows, so
the number of threads does not change them.
"""

import numpy as np
from numba import prange

from honestone.kernels import lanes
from honestone.kernels.draws import draw
from honestone.kernels.jit import parallel, serial
from honestone.kernels.lanes import LANES
from honestone.numerics.arrays import Floats, Ints

PARTIAL_SUMS = 64  # the ranges of rows that `gram` sums apart, whatever the number of threads
TILE_ROWS = 128  # rows that stay in the first-level cache while each group of columns passes over them


@parallel
def fill_random(out: Floats, seed: int) -> None:
    """Fill `out` with uniform values in [-1, 1), which depend only on the seed and their position."""
    flat, stream = out.reshape(-1), draw(seed, 0)
    for position in prange(len(flat)):
        flat[position] = draw(stream, position) / 2.0**62 - 1


@parallel
def gram(matrix: Floats) -> Floats:
    """`matrix.T @ matrix`, in float64."""
    rows, width = matrix.shape
    partial_sums = np.zeros((PARTIAL_SUMS, width, width))
    for part in prange(PARTIAL_SUMS):
        stop = rows * (part + 1) // PARTIAL_SUMS
        for tile in range(rows * part // PARTIAL_SUMS, stop, TILE_ROWS):
            tile_f64 = matrix[tile : min(tile + TILE_ROWS, stop)].astype(np.float64)
            for left in range(0, width, 4):
                for right in range(0, width, LANES):
                    # Four sums at once, so that no multiply-add waits for the one before.
                    at = (part * width + left) * width + right
                    first, second = lanes.load(partial_sums, at), lanes.load(partial_sums, at + width)
                    third, fourth = lanes.load(partial_sums, at + 2 * width), lanes.load(partial_sums, at + 3 * width)
                    for row in range(len(tile_f64)):
                        values = lanes.load(tile_f64, row * width + right)
                        first = lanes.add_scaled(first, tile_f64[row, left], values)
                        second = lanes.add_scaled(second, tile_f64[row, left + 1], values)
                        third = lanes.add_scaled(third, tile_f64[row, left + 2], values)
                        fourth = lanes.add_scaled(fourth, tile_f64[row, left + 3], values)
                    lanes.store(partial_sums, at, first)
                    lanes.store(partial_sums, at + width, second)
                    lanes.store(partial_sums, at + 2 * width, third)
                    lanes.store(partial_sums, at + 3 * width, fourth)
    return partial_sums.sum(axis=0)  # type: ignore[no-any-return]


@parallel
def transform(matrix: Floats, square: Floats) -> None:
    """`matrix @= square`, summing in float64."""
    rows, width = matrix.shape
    for tile in prange((rows + TILE_ROWS - 1) // TILE_ROWS):
        tile_f64 = matrix[tile * TILE_ROWS : (tile + 1) * TILE_ROWS].astype(np.float64)
        for row in range(len(tile_f64)):
            for column in range(0, width, LANES):
                even, odd = lanes.zeros(), lanes.zeros()  # two sums, for the same reason as in `gram`
                for inner in range(0, width, 2):
                    even = lanes.add_scaled(even, tile_f64[row, inner], lanes.load(square, inner * width + column))
                    odd = lanes.add_scaled(
                        odd, tile_f64[row, inner + 1], lanes.load(square, (inner + 1) * width + column)
                    )
                lanes.store(matrix, (tile * TILE_ROWS + row) * width + column, lanes.add_scaled(even, 1.0, odd))


@parallel
def subtract_from_diagonal(diagonal: Floats, matrix: Floats, out: Floats) -> None:
    """`out = diag(diagonal) @ matrix - out`."""
    for row in prange(len(out)):
        for column in range(out.shape[1]):
            out[row, column] = diagonal[row] * matrix[row, column] - out[row, column]


@serial
def gather_rows(source: Floats, rows: Ints, out: Floats, first_column: int) -> None:
    """Copy the given rows of `source` into `out`, from `first_column` on. Row -1 is all zeros."""
    width = source.shape[1]
    for position, row in enumerate(rows):
        for column in range(0, width, LANES):
            values = lanes.load(source, row * width + column) if row >= 0 else lanes.zeros()
            lanes.store(out, position * out.shape[1] + first_column + column, values)
