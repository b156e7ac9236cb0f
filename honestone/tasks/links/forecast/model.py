"""From a pair's features to the probability that it links within the horizon.

That is the chance that the source gains any link, times the chance that it gains this one if it gains any. A LightGBM
model estimates each, so the model of pairs spends all its trees on whom a node will choose. In an undirected graph
either node may be taken as the source, and the two estimates are averaged.
"""

from dataclasses import dataclass, field

import numpy as np
from scipy.special import expit

from honestone.numerics.arrays import Floats, Ints
from honestone.numerics.boosting import BoostedTrees
from honestone.tasks.links.forecast.baselines import BASELINES, baseline_scores
from honestone.tasks.links.forecast.features import layout_of
from honestone.tasks.links.forecast.setup import Setup
from honestone.tasks.links.forecast.snapshot import Snapshot

PRIOR_FEATURE = "target_new_partners_recently"
PRIOR_FLOOR = 0.05  # added to it, so that an idle node is unlikely and not impossible
BASELINE_FLOOR = 1e-6


@dataclass(frozen=True)
class Odds:
    """What scoring needs to know of each node at a cut, beside the snapshot."""

    log_activity: Floats  # the log of each node's chance to gain any link
    log_total_popularity: float  # over all targets; see `prior_log_odds`


@dataclass(frozen=True)
class ForecastModel:
    setup: Setup
    pair_trees: str  # in LightGBM's text format. They add to `prior_log_odds`
    activity_trees: str
    served_baseline: str | None = None  # a simple rule that is used in place of `pair_trees`
    slope: float = 1  # the probability is `expit(slope * score + intercept)`, fitted on the last window
    intercept: float = 0
    feature_names: list[str] = field(default_factory=list)  # of the nodes, if the embedding used them

    def odds_at(self, snapshot: Snapshot) -> Odds:
        log_odds = BoostedTrees(self.activity_trees).log_odds(snapshot.traits)
        return Odds(_log_probability(log_odds).astype(np.float32), log_total_popularity(snapshot))

    def calibrated(self, scores: Floats) -> Floats:
        """The probabilities that these `scores` stand for."""
        return expit(self.slope * scores + self.intercept)

    def scores(self, features: Floats, pairs: Ints, odds: Odds) -> Floats:
        """Log probabilities, before calibration. They rank a source's targets."""
        scores = self._one_way(features, pairs[:, 0], odds)
        if self.setup.symmetric:
            scores += self._one_way(features[layout_of(self.setup).mirror], pairs[:, 1], odds)
            scores /= 2
        return scores

    def contributions(self, features: Floats) -> Floats:
        """What each feature adds to each pair's log odds, in the shape of `features`."""
        added = self._one_way_contributions(features)
        if self.setup.symmetric:
            mirror = layout_of(self.setup).mirror
            added = (added + self._one_way_contributions(features[mirror])[mirror]) / 2
        return self.slope * added

    def _one_way(self, features: Floats, sources: Ints, odds: Odds) -> Floats:
        if self.served_baseline:
            rule = baseline_scores(self.setup, features)[self.served_baseline].astype(np.float64)
            return np.log(rule + BASELINE_FLOOR) + (0 if self.setup.symmetric else odds.log_activity[sources])
        log_odds = BoostedTrees(self.pair_trees).log_odds(features.T)
        log_odds += prior_log_odds(self.setup, features, odds.log_total_popularity)
        return _log_probability(log_odds) + odds.log_activity[sources]

    def _one_way_contributions(self, features: Floats) -> Floats:
        layout = layout_of(self.setup)
        if self.served_baseline:
            by_rule = np.zeros(features.shape)
            rule = baseline_scores(self.setup, features)[self.served_baseline]
            by_rule[layout.row(BASELINES[self.served_baseline])] = np.log1p(rule / BASELINE_FLOOR)
            return by_rule
        added = BoostedTrees(self.pair_trees).contributions(features.T).T
        added[layout.row(PRIOR_FEATURE)] += np.log(features[layout.row(PRIOR_FEATURE)] + PRIOR_FLOOR)
        sources = layout.groups["source"]
        added[sources] += BoostedTrees(self.activity_trees).contributions(features[sources].T).T
        return added


def prior_log_odds(setup: Setup, features: Floats, log_total_popularity: float) -> Floats:
    """The target's share of the recent new links. Trees are poor at smooth trends, so they start from this one."""
    return np.log(features[layout_of(setup).row(PRIOR_FEATURE)] + PRIOR_FLOOR) - log_total_popularity  # type: ignore[no-any-return]


def log_total_popularity(snapshot: Snapshot) -> float:
    popularity = snapshot.trait(PRIOR_FEATURE.removeprefix("target_"))
    return float(np.log(popularity.sum(dtype=np.float64) + PRIOR_FLOOR * np.count_nonzero(snapshot.degrees)))


def _log_probability(log_odds: Floats) -> Floats:
    return np.minimum(log_odds, 0) - np.log1p(np.exp(-abs(log_odds)))
