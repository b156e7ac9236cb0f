"""Logistic regression for one class a node or several, with its penalty chosen on a part of the training rows.

All classes share one L-BFGS run, where scikit-learn would make one per class for several classes a node.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_softmax, softmax

from honestone.numerics.arrays import Array, Floats

PENALTIES = (1, 0.1, 0.01, 0.001)
ITERATIONS = 100


@dataclass(frozen=True)
class Classifier:
    coefficients: Floats
    intercepts: Floats
    exclusive: bool  # one class a node

    @classmethod
    def fit(cls, inputs: Floats, targets: Array, exclusive: bool, rng: np.random.Generator) -> Self:
        """`targets` has a row of flags for each row of `inputs`."""
        mean = inputs.mean(axis=0)
        spread = np.sqrt(np.square(inputs - mean).sum(axis=1).mean()) or 1
        scaled = np.column_stack([(inputs - mean) / spread, np.ones(len(inputs))]).astype(np.float32)

        weights = np.zeros((scaled.shape[1], targets.shape[1]))
        checked = rng.permutation(len(scaled)) < len(scaled) // 5
        best_loss, best = np.inf, (PENALTIES[1], weights)
        for penalty in PENALTIES if checked.sum() >= 5 else ():
            weights = _minimise(scaled[~checked], targets[~checked], exclusive, penalty, weights)
            loss, _ = _loss(scaled[checked] @ weights, targets[checked], exclusive)
            if loss > best_loss:
                break
            best_loss, best = loss, (penalty, weights)
        weights = _minimise(scaled, targets, exclusive, *best)
        coefficients = weights[:-1] / spread
        return cls(coefficients, weights[-1] - mean @ coefficients, exclusive)

    def probabilities(self, inputs: Floats) -> Floats:
        logits = inputs @ self.coefficients + self.intercepts
        return softmax(logits, axis=1) if self.exclusive else expit(logits)


def decide(probabilities: Floats, exclusive: bool) -> Array:
    """A row of flags for each node: its likeliest class, or every class that is likelier than not."""
    if exclusive:
        return np.arange(probabilities.shape[1]) == probabilities.argmax(axis=1, keepdims=True)  # type: ignore[no-any-return]
    return probabilities > 0.5


def _loss(logits: Floats, targets: Array, exclusive: bool) -> tuple[float, Floats]:
    """The negative log-likelihood, and its gradient at the logits."""
    if exclusive:
        logs = log_softmax(logits, axis=1)
        return -float(logs[targets].sum(dtype=np.float64)), np.exp(logs) - targets
    softplus = np.maximum(logits, 0) + np.log1p(np.exp(-abs(logits)))
    return float((softplus - logits * targets).sum(dtype=np.float64)), expit(logits) - targets


def _minimise(inputs: Floats, targets: Array, exclusive: bool, penalty: float, start: Floats) -> Floats:
    penalties = np.append(np.full(len(start) - 1, penalty), 1e-3)[:, None]  # the intercept is all but free

    def objective(flat: Floats) -> tuple[float, Floats]:
        weights = flat.reshape(start.shape)
        loss, slopes = _loss(inputs @ weights.astype(np.float32), targets, exclusive)
        return loss + (penalties * weights**2).sum() / 2, (inputs.T @ slopes + penalties * weights).ravel()

    options = {"maxiter": ITERATIONS, "ftol": 1e-6}
    return minimize(objective, start.ravel(), jac=True, method="L-BFGS-B", options=options).x.reshape(start.shape)  # type: ignore[call-overload, no-any-return]
