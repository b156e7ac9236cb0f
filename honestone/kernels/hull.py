"""Each point as a weighted mean of a few corners: the nearest point to it in their convex hull.

Pairwise Frank-Wolfe. Each step moves weight from the worst corner in use to the best of all, by the amount that helps
most. It needs only dot products, so a step costs one pass over the corners, whatever the number of dimensions.
"""

import numpy as np
from numba import prange

from honestone.kernels.jit import parallel, serial
from honestone.numerics.arrays import Floats, Ints

MAX_STEPS = 1000
MIN_MOVE = 1e-6  # of the weight


@serial
def _fit_shares(gram: Floats, products: Floats, nearest: int, shares: Floats) -> None:
    shares[:] = 0
    shares[nearest] = 1
    gradient = np.empty(len(shares))
    for corner in range(len(shares)):
        gradient[corner] = gram[nearest, corner] - products[corner]
    for _ in range(MAX_STEPS):
        best, worst = 0, -1
        for corner in range(len(shares)):
            if gradient[corner] < gradient[best]:
                best = corner
            if shares[corner] > 0 and (worst < 0 or gradient[corner] > gradient[worst]):
                worst = corner
        slope = gradient[worst] - gradient[best]
        squared_distance = gram[best, best] - 2 * gram[best, worst] + gram[worst, worst]
        if squared_distance <= 0 or slope <= MIN_MOVE * squared_distance:
            return
        moved = min(slope / squared_distance, shares[worst])
        shares[worst] -= moved
        shares[best] += moved
        for corner in range(len(shares)):
            gradient[corner] += moved * (gram[best, corner] - gram[worst, corner])


@parallel
def fit_shares(gram: Floats, products: Floats, nearest: Ints, shares: Floats) -> None:
    """Fill a row of `shares` per point with weights that sum to one, starting from its `nearest` corner.

    `gram` has the corners' dot products with each other, and `products` has each point's with the corners.
    """
    for row in prange(len(products)):
        _fit_shares(gram, products[row], nearest[row], shares[row])
