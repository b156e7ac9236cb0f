"""A weighted sparse matrix whose products run on the parallel kernels, and smoothing of features over a graph."""

from bisect import bisect_left
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from honestone.kernels import lanes, product
from honestone.kernels.jit import thread_count
from honestone.kernels.shares import ROW_COST
from honestone.numerics.arrays import Array, Floats, Ints, reciprocal, unit_rows


@dataclass(frozen=True)
class SparseMatrix:
    """A square CSR matrix with float32 weights. Matrices derived from one another share their index arrays."""

    indptr: Ints
    indices: Ints
    weights: Floats

    def __len__(self) -> int:
        return len(self.indptr) - 1

    def multiply(self, dense: Floats, out: Floats) -> Floats:
        """Set and return `out = self @ dense`. Both must come from `lanes.panel`, and must not be the same array."""
        product.multiply(self.indptr, self.indices, self.weights, dense, out, self._row_bounds)
        return out

    def multiply_vector(self, vector: Floats) -> Floats:
        out = np.empty(len(self))
        product.multiply_vector(self.indptr, self.indices, self.weights, vector, out, self._row_bounds)
        return out

    def rescaled(self, left: Floats, right: Floats) -> Self:
        """`diag(left) @ self @ diag(right)`."""
        weights = np.empty_like(self.weights)
        product.rescale(self.indptr, self.indices, self.weights, left, right, weights, self._row_bounds)
        return replace(self, weights=weights)

    def averaging(self, total: float = 1) -> Self:
        """The matrix with each row scaled to sum to `total`. With 1, a product takes a weighted mean of neighbours."""
        ones = np.ones(len(self))
        return self.rescaled(total * reciprocal(self.multiply_vector(ones)), ones)

    @cached_property
    def _row_bounds(self) -> Ints:
        return row_bounds(self.indptr)


def row_sums(indptr: Ints, values: Array) -> Array:
    """The sum of each row's entries of a CSR matrix: as float64 if they are floats, and otherwise as int64."""
    sums = np.zeros(len(indptr) - 1, np.float64 if values.dtype.kind == "f" else np.int64)
    is_filled = indptr[1:] > indptr[:-1]  # `reduceat` cannot sum an empty row
    sums[is_filled] = np.add.reduceat(values, indptr[:-1][is_filled], dtype=sums.dtype)
    return sums


def mean_over_neighbours(indptr: Ints, indices: Ints) -> SparseMatrix:
    """The matrix whose product averages over each node's neighbours."""
    return SparseMatrix(indptr, indices, np.ones(len(indices), np.float32)).averaging()


def row_bounds(indptr: Ints) -> Ints:
    """Cuts the rows into a range for each thread, with about equal work in each."""
    rows, threads = range(len(indptr)), thread_count()

    def work_before(row: int) -> int:
        return int(indptr[row]) + ROW_COST * row

    shares = (work_before(rows[-1]) * thread // threads for thread in range(threads + 1))
    return np.array([bisect_left(rows, share, key=work_before) for share in shares])


def smooth(features: Floats, step: SparseMatrix) -> Floats:
    """`X + 2 P X + 3 P P X` for features X and the averaging matrix P, with each row scaled to length 1.

    It needs no training, and is a strong baseline for the learned embeddings.
    """
    panel = lanes.panel_of(features)
    one_step = step.multiply(panel, lanes.panel(*panel.shape))
    two_steps = step.multiply(one_step, lanes.panel(*panel.shape))
    return unit_rows((panel + 2 * one_step + 3 * two_steps)[:, : features.shape[1]])
