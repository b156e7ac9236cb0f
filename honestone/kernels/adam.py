"""One step of the Adam optimiser (Kingma and Ba, 2015).

Assumes flat float32 arrays. One pass updates both moments and the weights, with no temporary array.
"""

import numpy as np

from honestone.kernels.jit import serial
from honestone.numerics.arrays import Floats

BETA_1, BETA_2, EPSILON = 0.9, 0.999, 1e-8  # the paper's defaults

# A dead unit's moments would decay into denormal numbers, on which arithmetic is slow. These limits stop that.
MIN_MEAN, MIN_SQUARE = 1e-20, 1e-30


@serial
def adam_step(weights: Floats, gradient: Floats, moments: Floats, step: int, learning_rate: float) -> None:
    """Update `weights` and `moments` in place. `step` counts from 1.

    `moments` has two rows: the running mean of the gradient, and that of its square.
    """
    means, squares = moments[0], moments[1]
    step_size = np.float32(learning_rate * np.sqrt(1 - BETA_2**step) / (1 - BETA_1**step))
    for position in range(len(weights)):
        slope = gradient[position]
        means[position] += np.float32(1 - BETA_1) * (slope - means[position])
        squares[position] += np.float32(1 - BETA_2) * (slope * slope - squares[position])
        means[position] *= abs(means[position]) > MIN_MEAN
        squares[position] = max(squares[position], np.float32(MIN_SQUARE))
        weights[position] -= step_size * means[position] / (np.sqrt(squares[position]) + np.float32(EPSILON))
