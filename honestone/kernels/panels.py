"""Dense algebra on tall, thin matrices from `lanes.panel`.

BLAS spends most of its time repacking a matrix of 16 columns, and would round its Gram matrix to float32.
Sums here run over fixed blocks of rows, so the number of threads does not change them.
"""

import numpy as np
from numba import prange

from honestone.kernels import lanes
from honestone.kernels.draws import draw
from honestone.kernels.jit import parallel, serial
from honestone.kernels.lanes import LANES
from honestone.numerics.arrays import Floats, Ints

PARTS = 64
TILE = 128  # rows that stay in the first-level cache while each group of columns passes over them


@parallel
def fill_random(out: Floats, seed: int) -> None:
    """Uniform values in [-1, 1) that depend only on the seed and their position."""
    flat, stream = out.reshape(-1), draw(seed, 0)
    for position in prange(len(flat)):
        flat[position] = draw(stream, position) / 2.0**62 - 1


@parallel
def gram(matrix: Floats) -> Floats:
    """`matrix.T @ matrix`, in float64."""
    rows, width = matrix.shape
    parts = np.zeros((PARTS, width, width))
    for part in prange(PARTS):
        stop = rows * (part + 1) // PARTS
        for tile in range(rows * part // PARTS, stop, TILE):
            wide = matrix[tile : min(tile + TILE, stop)].astype(np.float64)
            for left in range(0, width, 4):
                for right in range(0, width, LANES):
                    # Four sums at once, so that no multiply-add waits for the one before.
                    at = (part * width + left) * width + right
                    first, second = lanes.load(parts, at), lanes.load(parts, at + width)
                    third, fourth = lanes.load(parts, at + 2 * width), lanes.load(parts, at + 3 * width)
                    for row in range(len(wide)):
                        values = lanes.load(wide, row * width + right)
                        first = lanes.add_scaled(first, wide[row, left], values)
                        second = lanes.add_scaled(second, wide[row, left + 1], values)
                        third = lanes.add_scaled(third, wide[row, left + 2], values)
                        fourth = lanes.add_scaled(fourth, wide[row, left + 3], values)
                    lanes.store(parts, at, first)
                    lanes.store(parts, at + width, second)
                    lanes.store(parts, at + 2 * width, third)
                    lanes.store(parts, at + 3 * width, fourth)
    return parts.sum(axis=0)  # type: ignore[no-any-return]


@parallel
def transform(matrix: Floats, square: Floats) -> None:
    """`matrix @= square`, summing in float64."""
    rows, width = matrix.shape
    for tile in prange(-(-rows // TILE)):
        wide = matrix[tile * TILE : (tile + 1) * TILE].astype(np.float64)
        for row in range(len(wide)):
            for column in range(0, width, LANES):
                even, odd = lanes.zeros(), lanes.zeros()
                for inner in range(0, width, 2):
                    even = lanes.add_scaled(even, wide[row, inner], lanes.load(square, inner * width + column))
                    odd = lanes.add_scaled(odd, wide[row, inner + 1], lanes.load(square, (inner + 1) * width + column))
                lanes.store(matrix, (tile * TILE + row) * width + column, lanes.add_scaled(even, 1.0, odd))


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
