"""An operator's leading left singular vectors, by randomised subspace iteration (Halko et al., 2011)."""

import numpy as np

from honestone.embeddings.hone.operators import Operator
from honestone.kernels import panels
from honestone.numerics.arrays import Floats

POWER_ITERATIONS = 3
NOISE = 1e-5  # a direction this much weaker than the strongest is float32 rounding
SOUND = 0.1  # columns whose weakest direction is this close to their strongest lose nothing in another product


def leading_vectors(
    operator: Operator, transpose: Operator, count: int, seed: int, panel: Floats, work: Floats
) -> None:
    """Fill `panel` with `count` orthonormal columns, strongest first; the rest, and any past the rank, are zero.

    `work` is two more panels, to overwrite. Columns past `count` serve as oversampling.
    """
    right, spare = work
    panels.fill_random(right, seed)
    for remaining in reversed(range(POWER_ITERATIONS)):
        _orthonormalise(operator.apply(right, panel, spare), only_if_unsound=True)
        _orthonormalise(transpose.apply(panel, right, spare), only_if_unsound=remaining > 0)
    _orthonormalise(operator.apply(right, panel, spare), keep=count)


def _orthonormalise(panel: Floats, keep: int | None = None, only_if_unsound: bool = False) -> None:
    """Replace a panel by its left singular vectors, found from its small Gram matrix."""
    energy, axes = np.linalg.eigh(panels.gram(panel))
    if only_if_unsound and energy[0] > max(SOUND**2 * energy[-1], NOISE**2):
        return
    energy, axes = energy[::-1][:keep], axes[:, ::-1][:, :keep]
    rank = np.count_nonzero(energy > max(NOISE**2 * energy[0], 0))
    square = np.zeros((panel.shape[1], panel.shape[1]))
    square[:, :rank] = axes[:, :rank] / np.sqrt(energy[:rank])
    panels.transform(panel, square)
