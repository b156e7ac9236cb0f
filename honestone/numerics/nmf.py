"""Non-negative factorisation `S = left @ right.T`: a start, and a step that improves one factor for each loss.

Factors are panels. A column of zeros in both factors, such as a panel's padding, stays zero.
"""

from __future__ import annotations

import numpy as np

from honestone.kernels import nonnegative
from honestone.kernels.jit import thread_count
from honestone.lazy import sp
from honestone.numerics.arrays import Floats, column_lengths, reciprocal


def keep_nonnegative_parts(left: Floats, right: Floats) -> None:
    """Turn a truncated SVD into a start, in place (NNDSVD; Boutsidis and Gallopoulos, 2008).

    Each pair of singular vectors keeps its positive parts or its negative parts, whichever explain more.
    """

    def explained(sign: int) -> Floats:
        parts = (np.maximum(sign * factor, 0) for factor in (left, right))
        return np.prod([column_lengths(part) for part in parts], axis=0)  # type: ignore[no-any-return]

    signs = np.where(explained(1) >= explained(-1), 1, -1).astype(np.float32)
    for factor in (left, right):
        np.maximum(np.multiply(factor, signs, out=factor), 0, out=factor)


def lower_squared_loss(factor: Floats, target: Floats, gram: Floats, sweeps: int) -> None:
    """Improve `factor` in place. `target` is `S @ other`, and `gram` is `other.T @ other` in float64."""
    nonnegative.descend(factor, target, gram, reciprocal(gram.diagonal()), sweeps)


def lower_poisson_loss(matrix: sp.csr_array, factor: Floats, other: Floats, steps: int = 1) -> None:
    """Improve `factor` in place. Its values must be above zero, apart from those in unused columns."""
    indptr, indices = matrix.indptr.astype(np.int64, copy=False), matrix.indices.astype(np.int32, copy=False)
    sums = np.einsum("ij->j", other, dtype=np.float64)
    scales = reciprocal(sums * (sums > 2 * nonnegative.POISSON_FLOOR * len(other)))
    for _ in range(steps):
        nonnegative.poisson_step(indptr, indices, matrix.data, factor, other, scales, thread_count())


def fit_poisson(matrix: sp.csr_array, left: Floats, right: Floats, rounds: int) -> None:
    """Improve both factors in place, from a start that may hold zeros."""
    for factor in (left, right):
        factor += factor.mean(axis=0, dtype=np.float64) + nonnegative.POISSON_FLOOR  # a step cannot raise a zero
    transposed = matrix.T.tocsr()
    for _ in range(rounds):
        lower_poisson_loss(transposed, right, left)
        lower_poisson_loss(matrix, left, right)
    for factor in (left, right):
        clear_poisson_floor(factor)


def clear_poisson_floor(factor: Floats) -> None:
    """Set to zero the values that only the kernel's floor holds above it."""
    factor[factor < 2 * nonnegative.POISSON_FLOOR] = 0
