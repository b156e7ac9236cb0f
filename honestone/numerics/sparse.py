"""A weighted sparse matrix on the tuned kernels."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from honestone.kernels import lanes, product
from honestone.kernels.jit import thread_count
from honestone.numerics.arrays import Floats, Ints, reciprocal, unit_rows

ROW_COST = 3  # writing a row takes about as long as reading this many entries


@dataclass(frozen=True)
class SparseMatrix:
    """Square CSR with float32 weights. Matrices made from one another share their index arrays."""

    indptr: Ints
    indices: Ints
    weights: Floats

    def __len__(self) -> int:
        return len(self.indptr) - 1

    def multiply(self, dense: Floats, out: Floats) -> Floats:
        """`out = self @ dense`, for two different panels."""
        product.multiply(self.indptr, self.indices, self.weights, dense, out, self._shares)
        return out

    def multiply_vector(self, vector: Floats) -> Floats:
        out = np.empty(len(self))
        product.multiply_vector(self.indptr, self.indices, self.weights, vector, out, self._shares)
        return out

    def rescaled(self, left: Floats, right: Floats) -> Self:
        """`diag(left) @ self @ diag(right)`."""
        weights = np.empty_like(self.weights)
        product.rescale(self.indptr, self.indices, self.weights, left, right, weights, self._shares)
        return replace(self, weights=weights)

    def averaging(self, total: float = 1) -> Self:
        """Rows scaled to one sum, so that a product takes the weighted mean over each node's neighbours."""
        ones = np.ones(len(self))
        return self.rescaled(total * reciprocal(self.multiply_vector(ones)), ones)

    @cached_property
    def _shares(self) -> Ints:
        work = self.indptr + ROW_COST * np.arange(len(self.indptr))
        return np.searchsorted(work, np.linspace(0, work[-1], thread_count() + 1))


def mean_over_neighbours(indptr: Ints, indices: Ints) -> SparseMatrix:
    """The matrix whose product averages over each node's neighbours."""
    return SparseMatrix(indptr, indices, np.ones(len(indices), np.float32)).averaging()


def smooth(features: Floats, step: SparseMatrix) -> Floats:
    """`X + 2 P X + 3 P P X`, with rows of length one. With no training at all, this is a hard baseline to beat."""
    panel = lanes.panel_of(features)
    one_step = step.multiply(panel, lanes.panel(*panel.shape))
    two_steps = step.multiply(one_step, lanes.panel(*panel.shape))
    return unit_rows((panel + 2 * one_step + 3 * two_steps)[:, : features.shape[1]])
