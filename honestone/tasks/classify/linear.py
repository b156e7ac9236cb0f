"""Logistic regression that finds a penalty for each block of its inputs.

One penalty cannot suit 128 faint principal components and three telling shares of labels at once, and a search over
several would take many fits. The evidence of a ridge regression gives them all from one Gram matrix (MacKay, 1992).
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.linalg.lapack import dtrtri
from scipy.optimize import minimize

from honestone.numerics.arrays import Flags, Floats, Ints, reciprocal
from honestone.runtime.peak_memory import FLOAT32, FLOAT64
from honestone.tasks.classify.examples import Classes
from honestone.tasks.node_inputs.columns import Block, Column

EVIDENCE_ROUNDS = 12
MIN_NOISE_SHARE = 0.02  # of the targets' variance. Without it, classes that a plane separates get endless weights
MIN_PRIOR, MAX_PRIOR = 1e-8, 30  # of a block's variance, as a multiple of the targets'
MAX_ITERATIONS = 50
LBFGS_VECTORS = 40  # SciPy's ten pairs of steps and its working vectors, with those of the objective
INTERCEPT_PENALTY = 0.1  # keeps finite the intercept of a class that no row has


@dataclass(frozen=True)
class Squash:
    """Tames long tails: `asinh((value - centre) / scale) - mean`. An empty cell gives 0."""

    centre: Floats
    scale: Floats
    mean: Floats

    @classmethod
    def fit(cls, inputs: Block) -> Self:
        centre = np.nan_to_num(inputs.usual()).astype(np.float32)
        deviation = _mean_of_known(abs(inputs.values - centre))
        # Differences within rounding error are no signal, and must not be magnified into one.
        scale = np.where(deviation > 1e-6 * (1e-3 + abs(centre)), 2 * deviation, np.inf).astype(np.float32)
        return cls(centre, scale, _mean_of_known(np.arcsinh((inputs.values - centre) / scale)))

    def apply(self, values: Floats) -> Floats:
        squashed = np.arcsinh((values - self.centre) / self.scale) - self.mean
        squashed[np.isnan(squashed)] = 0
        return squashed


@dataclass(frozen=True)
class Linear:
    squash: Squash | None  # a model of format 1 has none
    coefficients: Floats  # a column for each output
    intercepts: Floats

    @classmethod
    def fit(cls, inputs: Block, targets: Flags, classes: Classes) -> Self:
        squash = Squash.fit(inputs)
        squashed, block_of = squash.apply(inputs.values), _blocks(inputs.columns)
        gram = (squashed.T @ squashed).astype(np.float64)
        # Components keep their relative sizes. Other columns have no common unit, so they start equal.
        has_unit = np.array([column.axis is not None for column in inputs.columns])
        sizes = np.where(has_unit, squash.scale, 1.0) if has_unit.any() else np.ones(len(gram))
        sizes[np.isinf(squash.scale) | [not column.suits_linear for column in inputs.columns]] = 0
        sizes *= reciprocal(np.sqrt(np.bincount(block_of, sizes**2)))[block_of]
        scales = sizes * reciprocal(np.sqrt(np.diag(gram) / len(squashed)))

        centred = (targets - targets.mean(axis=0)).astype(np.float32)
        moments = scales[:, None] * (squashed.T @ centred)
        priors, noise = _evidence(gram * np.outer(scales, scales), moments, centred, block_of)
        # A change in a probability is about its variance times the change in its log odds.
        deviations = scales * np.sqrt(priors[block_of] / (targets.shape[1] if classes.compete else 1)) / noise
        coefficients, intercepts = _logistic(squashed, gram, deviations, noise, targets, classes)
        return cls(squash, coefficients.astype(np.float32), intercepts.astype(np.float32))

    def scores(self, values: Floats) -> Floats:
        return self._squashed(values) @ self.coefficients + self.intercepts

    def contributions(self, row: Floats, output: int) -> Floats:
        return self._squashed(row) * self.coefficients[:, output]

    def _squashed(self, values: Floats) -> Floats:
        return self.squash.apply(values) if self.squash else values


def linear_bytes(rows: int, width: int, outputs: int) -> float:
    """What `Linear.fit` adds to its inputs."""
    squashed = (3 * FLOAT32 + 1) * rows * width  # with two steps on the way, and the flags of its gaps
    squares = 6 * FLOAT64 * width**2  # the Gram matrix, scaled, its curvature, and their factors
    scores = 4 * FLOAT64 * rows * outputs  # with their logs and slopes
    search = LBFGS_VECTORS * FLOAT64 * (width + 1) * outputs
    return squashed + squares + scores + search


def _blocks(columns: list[Column]) -> Ints:
    numbers: dict[tuple[str, str], int] = {}
    return np.array([numbers.setdefault((column.group, column.view), len(numbers)) for column in columns])


def _mean_of_known(values: Floats) -> Floats:
    is_known = ~np.isnan(values)
    totals = values.sum(axis=0, dtype=np.float64, where=is_known)
    return (totals / np.maximum(np.count_nonzero(is_known, axis=0), 1)).astype(np.float32)  # type: ignore[no-any-return]


def _evidence(gram: Floats, moments: Floats, centred: Floats, block_of: Ints) -> tuple[Floats, float]:
    """The variance of each block's ridge coefficients, and of the noise, that make the targets likeliest."""
    rows, outputs = centred.shape
    variance = max(float(np.square(centred).mean(dtype=np.float64)), 1e-6)
    priors, noise = np.full(block_of.max() + 1, variance), variance / 2
    for _ in range(EVIDENCE_ROUNDS):
        root = _root_of_inverse(gram / noise + np.diag(1 / priors[block_of]))
        weights, variances = root @ (root.T @ moments) / noise, np.einsum("ij,ij->i", root, root)
        determined = np.bincount(block_of, 1 - variances / priors[block_of])  # parameters that the data set
        priors = np.bincount(block_of, np.square(weights).mean(axis=1)) / np.maximum(determined, 1e-12)
        priors = priors.clip(MIN_PRIOR * variance, MAX_PRIOR * variance)
        residual = variance * rows - (weights * (2 * moments - gram @ weights)).sum() / outputs
        noise = max(residual / max(rows - 1 - determined.sum(), 1), MIN_NOISE_SHARE * variance)
    return priors, noise


def _root_of_inverse(matrix: Floats) -> Floats:
    """R such that R @ R.T inverts a positive definite matrix. It takes a quarter of the work of the inverse itself."""
    root: Floats = dtrtri(np.linalg.cholesky(matrix).T)[0]
    return root


def _logistic(
    inputs: Floats, gram: Floats, deviations: Floats, noise: float, targets: Flags, classes: Classes
) -> tuple[Floats, Floats]:
    """Coefficients with these prior deviations, and intercepts. The ridge's curvature makes L-BFGS quick."""
    curvature = noise * gram * np.outer(deviations, deviations) + np.eye(len(gram))
    whitening = _root_of_inverse(curvature)
    intercept_step, base = (noise * len(inputs) + 1) ** -0.5, classes.base_scores(targets)

    def unpack(flat: Floats) -> tuple[Floats, Floats]:
        table = flat.reshape(-1, targets.shape[1])
        return whitening @ table[:-1], intercept_step * table[-1]

    def objective(flat: Floats) -> tuple[float, Floats]:
        standard, shifts = unpack(flat)
        loss, slopes = classes.loss(
            inputs @ (deviations[:, None] * standard).astype(np.float32) + base + shifts, targets
        )
        by_standard = deviations[:, None] * (inputs.T @ slopes.astype(np.float32)) + standard
        by_shift = slopes.sum(axis=0) + INTERCEPT_PENALTY * shifts
        penalty = (np.square(standard).sum() + INTERCEPT_PENALTY * np.square(shifts).sum()) / 2
        return loss + penalty, np.vstack([whitening.T @ by_standard, intercept_step * by_shift]).ravel()

    start = np.zeros((len(gram) + 1) * targets.shape[1])
    found = minimize(objective, start, jac=True, method="L-BFGS-B", options={"maxiter": MAX_ITERATIONS, "ftol": 1e-5})
    standard, shifts = unpack(found.x)
    return deviations[:, None] * standard, base + shifts
