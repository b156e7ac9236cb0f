"""An operator's leading left singular vectors, by randomised subspace iteration (Halko et al., 2011)."""

import numpy as np

from honestone.embeddings.hone.operators import Operator
from honestone.kernels import panels
from honestone.numerics.arrays import Floats

POWER_ITERATIONS = 3
NOISE = 1e-5  # a direction this much weaker than the strongest is float32 rounding
# A panel whose smallest singular value is above this share of its largest can be multiplied again as it is.
WELL_CONDITIONED = 0.1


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
