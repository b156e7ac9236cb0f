"""A sparse, unbiased estimate of a k-step matrix, for the Poisson loss, which needs entries and not only products.

The first step is taken along every edge. From there a few walkers take the other steps at random, and each puts its
share of that edge's weight in the column where it stops. So every row sum is exact, as is the whole of a 1-step
matrix, and the size is linear in the edges for any k.
"""

from __future__ import annotations

import numpy as np

from honestone.embeddings.hone.operators import Operator
from honestone.kernels.weighted_walks import advance
from honestone.lazy import sp
from honestone.numerics.arrays import Floats, reciprocal
from honestone.runtime.peak_memory import FLOAT32, FLOAT64, INT32

MIN_WALKERS, MAX_WALKERS = 4, 64  # for each entry of the first step
SMALL_SAMPLE = 2**19  # a graph gets more than the fewest walkers only up to this many in all


def sampled_entries(operator: Operator, seed: int) -> sp.csr_array:
    """The operator must have no diagonal."""
    *later_steps, first = operator.steps  # a product applies them from right to left
    ones = np.ones(len(first))
    row_sums: list[Floats] = [ones]  # item j is those of the product of the last j steps of a walk
    for step in later_steps:
        row_sums.append(step.multiply_vector(row_sums[-1]))

    walkers = _walkers(len(first.indices), len(operator.steps))
    weights = first.rescaled(ones / walkers, row_sums[-1]).weights.repeat(walkers)
    at, rng = first.indices.repeat(walkers), np.random.default_rng(seed)
    for remaining, step in reversed(list(enumerate(later_steps))):
        chances = step.rescaled(reciprocal(row_sums[remaining + 1]), row_sums[remaining]).weights
        fractions = rng.random((len(first.indices), walkers))
        if step is later_steps[-1]:  # an entry's walkers are still in one row, so they can spread evenly over it
            fractions += np.arange(walkers)
            fractions /= walkers
        chance_before = np.cumulative_sum(chances, dtype=np.float64, include_initial=True)
        advance(step.indptr, step.indices, chance_before, at, fractions.ravel())
        del fractions

    matrix = sp.csr_array((weights, at, first.indptr * walkers), shape=(len(first),) * 2)
    matrix.sum_duplicates()
    matrix.eliminate_zeros()
    return matrix


def sampled_entries_bytes(entries: int, steps: int) -> int:
    """For a first step with this many entries."""
    samples = entries * _walkers(entries, steps)
    matrix_and_transpose = 2 * (INT32 + FLOAT32) * samples  # as large as the walkers and their random numbers
    return matrix_and_transpose + (FLOAT32 + FLOAT64) * entries


def _walkers(entries: int, steps: int) -> int:
    return 1 if steps == 1 else min(max(SMALL_SAMPLE // entries, MIN_WALKERS), MAX_WALKERS)
