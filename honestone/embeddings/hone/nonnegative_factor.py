"""The global factor `Y = Z H` with Z and H non-negative, for either loss (Eq. 16 of the paper).

H has a few hundred columns however large the graph, so it is fitted on a sample of Y's rows. Each node's row of Z is
then solved against it, in one pass over Y.
"""

from __future__ import annotations

import numpy as np

from honestone.embeddings.hone.global_factor import Concatenation, GlobalFactor, leading_axes
from honestone.embeddings.hone.options import Loss
from honestone.kernels import lanes
from honestone.lazy import sp
from honestone.numerics import nmf
from honestone.numerics.arrays import Floats, Ints, column_lengths, unit_columns
from honestone.runtime.peak_memory import FLOAT32, FLOAT64, INT32
from honestone.runtime.threads import one_blas_thread

MIN_SAMPLED_ROWS = 4096
ROWS_PER_DIMENSION = 16
LOSS_POWERS: dict[Loss, int] = {"squared": 2, "poisson": 1}  # scaling a row by c scales its loss by this power of c
SQUARED_ROUNDS, POISSON_ROUNDS = 30, 50  # each improves both factors
SWEEPS = 3  # over a row's values, for each product with the sample
ROW_STEPS = 30  # sweeps or multiplicative steps, to solve a row of Z
NEGLIGIBLE = 1e-4  # of a row's largest value. Poisson factors decay towards zero, and never reach it


def nonnegative_factor(factors: Concatenation, rows: Ints, dimensions: int, loss: Loss, seed: int) -> GlobalFactor:
    """Node i's vector is in row `rows[i]`."""
    singular_axes, _ = leading_axes(factors, dimensions)
    rank = int(np.count_nonzero(singular_axes.any(axis=0)))
    axes, vectors = np.zeros_like(singular_axes), np.zeros((len(rows), dimensions), np.float32)
    with one_blas_thread():
        columns, sample = _sample_rows(factors, len(rows), _sample_size(rank), LOSS_POWERS[loss], seed)
        axes[columns, :rank] = _fit_axes(sample, singular_axes[columns, :rank], loss)
        solver = _RowSolver(lanes.panel_of(axes[:, :rank]), loss)
        for nodes, columns, values in factors.pieces():
            vectors[rows[nodes], :rank] = solver.solve(columns, values)[:, :rank]
    return GlobalFactor(vectors, axes, np.square(column_lengths(vectors)))


def sample_bytes(nodes: int, columns: int, dimensions: int) -> int:
    """The sample beside its sparse form and that form's transpose, and each node's chance of being in it."""
    rows = min(nodes, _sample_size(min(columns, dimensions)))
    return (FLOAT32 + 2 * (INT32 + FLOAT32)) * rows * columns + 3 * FLOAT64 * nodes


def _sample_size(rank: int) -> int:
    return max(MIN_SAMPLED_ROWS, ROWS_PER_DIMENSION * rank)


def _sample_rows(factors: Concatenation, nodes: int, size: int, power: int, seed: int) -> tuple[Ints, Floats]:
    """About `size` rows, scaled so that their loss is an unbiased estimate of the whole loss, and their columns.

    Many local factors rest on a few nodes, which a uniform sample would miss. So long rows are more likely.
    """
    importance = np.empty(nodes)
    for group, _, values in factors.pieces():
        importance[group] = np.einsum("ij,ij->i", values, values, dtype=np.float64) ** (power / 2)
    chances = _inclusion_chances(importance, size)
    chosen = np.flatnonzero(np.random.default_rng(seed).random(nodes) < chances)
    columns, sample = factors.gather(chosen)
    sample *= chances[chosen, None] ** (-1 / power)
    return columns, sample


def _inclusion_chances(importance: Floats, size: int) -> Floats:
    """In proportion to the importance but at most 1, and summing to `size` if enough rows have any."""
    if np.count_nonzero(importance) <= size:
        return np.sign(importance)
    rising = np.sort(importance)
    # With the i largest rows certain, the others share the remaining chances at this rate. The fewest that fit win.
    rates = (size - np.arange(size)) / np.cumsum(rising)[::-1][:size]
    rate = rates[np.argmax(rates * rising[::-1][:size] <= 1)]
    return np.minimum(rate * importance, 1)  # type: ignore[no-any-return]


def _fit_axes(sample: Floats, singular_axes: Floats, loss: Loss) -> Floats:
    """H's transpose, with columns of length 1, strongest first."""
    right = lanes.panel_of(singular_axes)
    left = lanes.panel_of(sample @ right)
    nmf.keep_nonnegative_parts(left, right)
    if loss == "poisson":
        nmf.fit_poisson(_sparse(sample), left, right, POISSON_ROUNDS)
    else:
        for _ in range(SQUARED_ROUNDS):
            nmf.lower_squared_loss(left, sample @ right, _gram(right), SWEEPS)
            nmf.lower_squared_loss(right, sample.T @ left, _gram(left), SWEEPS)
    strengths = (column_lengths(left) * column_lengths(right))[: singular_axes.shape[1]]
    order = np.argsort(-strengths, kind="stable")
    return unit_columns(right[:, order] * (strengths[order] > 0))


class _RowSolver:
    """Finds the rows of Z for rows of Y. Equal rows get equal answers."""

    def __init__(self, axes: Floats, loss: Loss) -> None:
        self._axes, self._gram, self._loss = axes, _gram(axes), loss
        if loss == "poisson":  # a column that the sample missed must not have a rate of zero
            axes += np.float32(1e-12) * axes.any(axis=0)

    def solve(self, columns: Ints, values: Floats) -> Floats:
        solved = lanes.panel(len(values), self._axes.shape[1])
        if self._loss == "squared":
            nmf.lower_squared_loss(solved, values @ self._axes[columns], self._gram, ROW_STEPS)
            return solved
        piece = _sparse(values)
        matrix = sp.csr_array((piece.data, columns[piece.indices], piece.indptr), (len(values), len(self._axes)))
        solved[:] = 1
        nmf.lower_poisson_loss(matrix, solved, self._axes, ROW_STEPS)
        nmf.clear_poisson_floor(solved)
        return solved


def _gram(factor: Floats) -> Floats:
    return (factor.T @ factor).astype(np.float64)


def _sparse(values: Floats) -> sp.csr_array:
    return sp.csr_array(values * (values > NEGLIGIBLE * values.max(axis=1, keepdims=True, initial=0)))
