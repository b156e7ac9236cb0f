"""How surprising a far-out value is, given how heavy the tail of its column is."""

from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from honestone.numerics.arrays import Floats

RATIO = 3  # between the shares of the values that lie beyond each of three quantiles
OUTERMOST_SHARE = 0.08  # of one side's values. Fewer outliers than this cannot change the fit
MIN_VALUES = 15
MIN_SHAPE, MAX_SHAPE = 0.01, 2.0  # from an exponential tail to a very heavy one


@dataclass(frozen=True)
class Tail:
    """A generalised Pareto distribution through three quantiles, as in Pickands' estimator.

    Amounts of money and the like span orders of magnitude, and by standard deviations every large one would be odd.
    """

    start: float
    scale: float
    shape: float

    LEAST_SURPRISE: ClassVar[float] = float(-np.log(OUTERMOST_SHARE))

    @classmethod
    def fit(cls, distances: Floats) -> Self | None:
        """To the positive distances from the median. None if they are too few, or all equal, as a flag's are."""
        distances = distances[distances > 0]
        if len(distances) < MIN_VALUES or distances.min() == distances.max():
            return None
        inner, middle, outer = np.quantile(distances, 1 - OUTERMOST_SHARE * RATIO ** np.arange(2, -1, -1))
        if inner == middle or middle == outer:  # small whole numbers
            return cls(float(outer), float(outer), MIN_SHAPE)
        shape = float(np.clip(np.log((outer - middle) / (middle - inner)) / np.log(RATIO), MIN_SHAPE, MAX_SHAPE))
        return cls(float(outer), float((outer - middle) * shape / (1 - RATIO**-shape)), shape)

    def surprise(self, distances: Floats) -> Floats:
        """Minus the logarithm of the share of this side's values that should be as far out. For those past `start`."""
        return self.LEAST_SURPRISE + np.log1p(self.shape * (distances - self.start) / self.scale) / self.shape
