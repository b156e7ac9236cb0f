"""The left factor of one operator (Eq. 12 of the paper), for each loss and constraint.

With no constraint it is the leading singular vectors, by randomised subspace iteration (Halko et al., 2011).
Non-negative factors start from those.
"""

import numpy as np

from honestone.embeddings.hone.operators import Operator
from honestone.embeddings.hone.options import HoneOptions
from honestone.embeddings.hone.sampled_entries import sampled_entries
from honestone.kernels import lanes, panels
from honestone.numerics import nmf
from honestone.numerics.arrays import Floats, unit_columns

POWER_ITERATIONS = 3
NOISE = 1e-5  # a direction this much weaker than the strongest is float32 rounding
# A panel whose smallest singular value is above this share of its largest can be multiplied again as it is.
WELL_CONDITIONED = 0.1
SQUARED_ROUNDS, POISSON_ROUNDS = 10, 50  # each improves both factors
SWEEPS = 2  # over a row's values, for each product with the operator


def local_factor(operator: Operator, transpose: Operator, options: HoneOptions, work: Floats) -> Floats:
    """A panel whose columns have length 1 or 0. `work` is two panels of the same shape, which are overwritten."""
    left = lanes.panel(*work[0].shape)
    leading_vectors(operator, transpose, options.local_dimensions, options.seed, left, work)
    if not options.has_nonnegative_factors:
        return left

    right, spare = work
    nmf.keep_nonnegative_parts(left, transpose.apply(left, right, spare))
    if options.loss == "poisson":
        nmf.fit_poisson(sampled_entries(operator, options.seed), left, right, POISSON_ROUNDS)
    else:
        target = lanes.panel(*left.shape)
        for _ in range(SQUARED_ROUNDS):
            nmf.lower_squared_loss(right, transpose.apply(left, target, spare), panels.gram(left), SWEEPS)
            nmf.lower_squared_loss(left, operator.apply(right, target, spare), panels.gram(right), SWEEPS)
    return unit_columns(left)


def leading_vectors(
    operator: Operator, transpose: Operator, count: int, seed: int, panel: Floats, work: Floats
) -> None:
    """Fill the first `count` columns of `panel` with orthonormal vectors, strongest first, and the rest with zeros.

    Columns past the operator's rank are zero too. During the iteration, the columns past `count` serve as oversampling.
    `work` is two more panels of the same shape, which are overwritten.
    """
    right, spare = work
    panels.fill_random(right, seed)
    for remaining in reversed(range(POWER_ITERATIONS)):
        _orthonormalise(operator.apply(right, panel, spare), only_if_needed=True)
        _orthonormalise(transpose.apply(panel, right, spare), only_if_needed=remaining > 0)
    _orthonormalise(operator.apply(right, panel, spare), keep=count)


def _orthonormalise(panel: Floats, keep: int | None = None, only_if_needed: bool = False) -> None:
    """Replace a panel by its first `keep` left singular vectors, which are found from its small Gram matrix.

    With `only_if_needed`, a well-conditioned panel is left as it is, which saves a pass over it.
    """
    eigenvalues, axes = np.linalg.eigh(panels.gram(panel))
    if only_if_needed and eigenvalues[0] > max(WELL_CONDITIONED**2 * eigenvalues[-1], NOISE**2):
        return
    eigenvalues, axes = eigenvalues[::-1][:keep], axes[:, ::-1][:, :keep]
    rank = np.count_nonzero(eigenvalues > max(NOISE**2 * eigenvalues[0], 0))
    to_orthonormal = np.zeros((panel.shape[1], panel.shape[1]))
    to_orthonormal[:, :rank] = axes[:, :rank] / np.sqrt(eigenvalues[:rank])
    panels.transform(panel, to_orthonormal)
