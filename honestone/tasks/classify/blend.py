"""Weigh the models' scores, and shift them, so that the probabilities are calibrated out of fold."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.optimize import minimize

from honestone.numerics.arrays import Floats
from honestone.tasks.classify.examples import Examples
from honestone.tasks.classify.splits import sample

MAX_CELLS = 500_000  # of examples by outputs, which is ample for so few parameters
WEIGHT_PENALTY = 4  # draws the weights to an even mean, which is what a handful of labels gets


@dataclass(frozen=True)
class Blend:
    """`weights @ scores + biases`, where `scores` has a layer for each model."""

    weights: Floats
    biases: Floats

    @classmethod
    def fit(cls, scores: Floats, examples: Examples) -> Self:
        """`scores` is out of fold, by example, model and output."""
        classes, (_, models, outputs) = examples.classes, scores.shape
        base = classes.base_scores(examples.targets)
        # The only example of a class was scored by models that had never heard of it.
        is_fair = ~examples.flags[:, examples.counts == 1].any(axis=1)
        rows = sample(np.flatnonzero(is_fair), MAX_CELLS // outputs, seed=0)
        offsets, targets = scores[rows] - base, examples.targets[rows]
        start = np.concatenate([np.full(models, 1 / models), np.zeros(outputs)])
        penalties = np.concatenate([np.full(models, WEIGHT_PENALTY), np.ones(outputs)])

        def objective(parameters: Floats) -> tuple[float, Floats]:
            blended = np.einsum("m,rmo->ro", parameters[:models], offsets) + base + parameters[models:]
            loss, slopes = classes.loss(blended, targets)
            gradient = np.concatenate([np.einsum("ro,rmo->m", slopes, offsets), slopes.sum(axis=0)])
            pull = penalties * (parameters - start)
            return loss + pull @ (parameters - start) / 2, gradient + pull

        bounds = [(0.01, None)] * models + [(None, None)] * outputs  # at 0, the ranking would be lost
        found = minimize(objective, start, jac=True, method="L-BFGS-B", bounds=bounds, options={"ftol": 1e-7}).x
        return cls(found[:models], (1 - found[:models].sum()) * base + found[models:])

    def apply(self, scores: Floats) -> Floats:
        return np.einsum("m,rmo->ro", self.weights, scores) + self.biases  # type: ignore[no-any-return]
