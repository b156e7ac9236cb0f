"""One step of Adam (Kingma and Ba, 2015), in a single pass over flat arrays."""

import numpy as np

from honestone.kernels.jit import serial
from honestone.numerics.arrays import Floats


@serial
def adam_step(weights: Floats, slopes: Floats, moments: Floats, step: int, rate: float) -> None:
    """`step` counts from 1."""
    means, squares = moments[0], moments[1]
    size = np.float32(rate * np.sqrt(1 - 0.999**step) / (1 - 0.9**step))
    for position in range(len(weights)):
        slope = slopes[position]
        means[position] += np.float32(0.1) * (slope - means[position])
        squares[position] += np.float32(0.001) * (slope * slope - squares[position])
        # The floors keep a dead unit's moments from decaying into denormals, which are slow.
        means[position] *= abs(means[position]) > 1e-20
        squares[position] = max(squares[position], np.float32(1e-30))
        weights[position] -= size * means[position] / (np.sqrt(squares[position]) + np.float32(1e-8))
