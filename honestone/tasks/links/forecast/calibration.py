"""Fit the curve from a model's scores to probabilities, on a window that the model has not seen."""

import numpy as np
import scipy
from scipy.special import expit, logit

from honestone.lazy import sklearn
from honestone.numerics.arrays import Floats
from honestone.tasks.links.forecast.model import ForecastModel
from honestone.tasks.links.forecast.outcomes import Outcomes, sample
from honestone.tasks.links.forecast.snapshot import Snapshot
from honestone.tasks.links.forecast.suggestions import best_pairs

SOURCES = 1000  # that gained a link, and as many that did not
CANDIDATES, KEPT = 100, 30  # it is the probabilities of the best suggestions that people read
MIN_LINKS = 30  # to fit a slope; with fewer, only the total is matched
MIN_SLOPE = 0.1  # so that calibrating never changes the order


def fit_calibration(
    model: ForecastModel, snapshot: Snapshot, outcomes: Outcomes, rng: np.random.Generator
) -> tuple[float, float]:
    """The slope and the intercept."""
    stands_for = np.zeros(len(outcomes.counts))
    for group in (outcomes.gainers, outcomes.others):
        sampled = sample(group, SOURCES, rng)
        stands_for[sampled] = len(group) / max(len(sampled), 1)
    batches = best_pairs(model, snapshot, model.odds_at(snapshot), np.flatnonzero(stands_for), CANDIDATES, KEPT)
    pairs, scores = map(np.concatenate, zip(*batches, strict=True))
    happened, weights = outcomes.happened(pairs), stands_for[pairs[:, 0]]

    if min(happened.sum(), (~happened).sum()) >= MIN_LINKS:
        regression = sklearn.linear_model.LogisticRegression(C=100, solver="newton-cholesky")
        fitted = regression.fit(scores[:, None], happened, weights)
        if fitted.coef_.item() >= MIN_SLOPE:
            return fitted.coef_.item(), fitted.intercept_.item()
    return 1, _intercept_for((weights[happened].sum() + 0.5) / (weights.sum() + 1), scores, weights)


def _intercept_for(rate: float, scores: Floats, weights: Floats) -> float:
    """The intercept at which the mean probability is `rate`."""
    too_low, too_high = logit(rate) - scores.max() - 1, logit(rate) - scores.min() + 1

    def excess(shift: float) -> float:
        return float(np.average(expit(scores + shift), weights=weights) - rate)

    return float(scipy.optimize.brentq(excess, too_low, too_high))
