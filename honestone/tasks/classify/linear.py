"""scikit-learn's logistic regression, with its penalty chosen on a part of the training rows.

Only the coefficients are kept, so that a stored model does not depend on scikit-learn's version.
"""

import warnings
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import expit, logit, softmax
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression

from honestone.numerics.arrays import Flags, Floats
from honestone.runtime.threads import blas_pool

PENALTIES = (1, 0.1, 0.01, 0.001)  # tried in turn, until the validation loss rises
DEFAULT_PENALTY = 0.1  # if there are too few rows to validate on
MIN_VALIDATION_ROWS = 5
ITERATIONS = 100
NEVER = 1e-6  # the probability of a class that no training row has


@dataclass(frozen=True)
class LinearClassifier:
    coefficients: Floats  # a column for each class
    intercepts: Floats
    exclusive: bool  # whether each node has exactly one class

    @classmethod
    def fit(cls, inputs: Floats, targets: Flags, exclusive: bool, rng: np.random.Generator) -> Self:
        """`targets` has a row of flags for each row of `inputs`."""
        mean = inputs.mean(axis=0)
        spread = np.sqrt(np.square(inputs - mean).sum(axis=1).mean()) or 1
        scaled = ((inputs - mean) / spread).astype(np.float32)

        def fit_rows(rows: Flags | slice, penalty: float) -> "LinearClassifier":
            fit_classes = _fit_exclusive if exclusive else _fit_each_class
            with warnings.catch_warnings(category=ConvergenceWarning, action="ignore"):
                return cls(*fit_classes(scaled[rows], targets[rows], penalty), exclusive)

        validation = rng.permutation(len(scaled)) < len(scaled) // 5
        best_loss, best_penalty = np.inf, DEFAULT_PENALTY
        for penalty in PENALTIES if validation.sum() >= MIN_VALIDATION_ROWS else ():
            loss = fit_rows(~validation, penalty)._log_loss(scaled[validation], targets[validation])
            if loss > best_loss:
                break
            best_loss, best_penalty = loss, penalty
        fitted = fit_rows(slice(None), best_penalty)
        coefficients = fitted.coefficients / spread
        return cls(coefficients, fitted.intercepts - mean @ coefficients, exclusive)

    def probabilities(self, inputs: Floats) -> Floats:
        logits = inputs @ self.coefficients + self.intercepts
        return softmax(logits, axis=1) if self.exclusive else expit(logits)

    def predict(self, inputs: Floats) -> Flags:
        return decide(self.probabilities(inputs), self.exclusive)

    def _log_loss(self, inputs: Floats, targets: Flags) -> float:
        probabilities = self.probabilities(inputs)
        of_truth = probabilities[targets] if self.exclusive else np.where(targets, probabilities, 1 - probabilities)
        return -float(np.log(of_truth.clip(1e-300)).sum())


def decide(probabilities: Floats, exclusive: bool) -> Flags:
    """A row of flags for each node: its likeliest class, or every class that is likelier than not."""
    if exclusive:
        return np.arange(probabilities.shape[1]) == probabilities.argmax(axis=1, keepdims=True)  # type: ignore[no-any-return]
    return probabilities > 0.5


def _fit_exclusive(inputs: Floats, targets: Flags, penalty: float) -> tuple[Floats, Floats]:
    coefficients, intercepts = np.zeros((inputs.shape[1], targets.shape[1])), np.full(targets.shape[1], np.log(NEVER))
    present = np.flatnonzero(targets.any(axis=0))
    intercepts[present] = 0
    if len(present) > 1:
        fitted = LogisticRegression(C=1 / penalty, max_iter=ITERATIONS).fit(inputs, targets.argmax(axis=1))
        columns = present[-len(fitted.coef_) :]  # of two classes, scikit-learn gives the second against the first
        coefficients[:, columns], intercepts[columns] = fitted.coef_.T, fitted.intercept_
    return coefficients, intercepts


def _fit_each_class(inputs: Floats, targets: Flags, penalty: float) -> tuple[Floats, Floats]:
    def fit_class(flags: Flags) -> Floats:
        """Its coefficients, then its intercept."""
        if flags.all() or not flags.any():
            return np.append(np.zeros(inputs.shape[1]), logit(1 - NEVER if flags.all() else NEVER))
        fitted = LogisticRegression(C=1 / penalty, max_iter=ITERATIONS).fit(inputs, flags)
        return np.append(fitted.coef_, fitted.intercept_).astype(np.float64)

    with blas_pool() as pool:
        columns = np.column_stack(list(pool.map(fit_class, targets.T)))
    return columns[:-1], columns[-1]
