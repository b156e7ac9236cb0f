"""Weigh the trees' score against closeness to the examples. Bad nodes keep together only in some graphs."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from honestone.numerics.arrays import Flags, Floats

PRIOR_WEIGHTS = np.array([1.0, 0.0, 0.0])  # of the trees, and of the two columns of closeness
LEAST_WEIGHTS = (0.1, 0.0, 0.0)  # so that chance among a few examples cannot turn the ranking upside down
PRIOR_STRENGTH = 2.0  # in examples
MAX_ROWS = 5000  # of examples, and of others


@dataclass(frozen=True)
class Blend:
    weights: Floats
    intercept: float

    @classmethod
    def of_trees_alone(cls) -> Self:
        return cls(PRIOR_WEIGHTS, 0.0)

    @classmethod
    def fit(cls, parts: Floats, is_example: Flags, is_other: Flags) -> Self:
        """Logistic regression on out-of-fold parts, in which the others together count as much as the examples."""
        examples, others = (
            nodes[:: 1 + len(nodes) // MAX_ROWS] for nodes in map(np.flatnonzero, (is_example, is_other))
        )
        rows = parts[np.concatenate([examples, others])].astype(np.float64)
        signs = np.repeat([1.0, -1.0], [len(examples), len(others)])
        counts = np.where(signs > 0, 1, len(examples) / len(others))

        def loss_and_gradient(guess: Floats) -> tuple[float, Floats]:
            margins, drift = signs * (rows @ guess[1:] + guess[0]), guess[1:] - PRIOR_WEIGHTS
            slopes = -counts * signs * expit(-margins)
            loss = counts @ np.logaddexp(0, -margins) + PRIOR_STRENGTH * drift @ drift / 2
            return float(loss), np.append(slopes.sum(), slopes @ rows + PRIOR_STRENGTH * drift)

        bounds = [(-np.inf, np.inf), *((least, np.inf) for least in LEAST_WEIGHTS)]
        best = minimize(loss_and_gradient, np.append(0, PRIOR_WEIGHTS), jac=True, bounds=bounds).x
        return cls(best[1:], float(best[0]))

    @property
    def uses_closeness(self) -> bool:
        return bool(self.weights[1:].any())

    def scores(self, parts: Floats) -> Floats:
        return (parts * self.weights).sum(axis=1) + self.intercept  # type: ignore[no-any-return]
