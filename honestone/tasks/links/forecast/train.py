"""Draw training examples from a window, and fit the two LightGBM models to those of several windows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import lightgbm
import numpy as np

from honestone.data.events import pair_keys
from honestone.numerics.arrays import Flags, Floats, Ints
from honestone.numerics.boosting import SETTINGS
from honestone.tasks.links.forecast.batches import features_in_batches
from honestone.tasks.links.forecast.candidates import candidate_pairs
from honestone.tasks.links.forecast.model import ForecastModel, log_total_popularity, prior_log_odds
from honestone.tasks.links.forecast.outcomes import Outcomes, is_offered, sample
from honestone.tasks.links.forecast.setup import Setup
from honestone.tasks.links.forecast.snapshot import Snapshot

CANDIDATES = 200  # for each source
KEPT_SHARE = 0.25  # of the candidates that did not link
RANDOM_TARGETS = 8  # for each source, which stand for all of the nodes that are not its candidates
MAX_LINKS = 50  # for each source, on average over a window
ACTIVITY_NODES = 10_000  # in each window: this many that gained a link, and as many that did not
PAIR_SETTINGS = {
    "num_leaves": 12,
    "learning_rate": 0.08,
    "min_data_in_leaf": 50,
    "feature_fraction": 0.3,
    "max_bin": 63,
    "max_delta_step": 8,  # the prior can be far off in a large graph, and a full Newton step would overshoot
}
PAIR_ROUNDS = 100
ACTIVITY_SETTINGS = {"num_leaves": 8, "learning_rate": 0.15, "min_data_in_leaf": 50, "max_bin": 63}
ACTIVITY_ROUNDS = 40


@dataclass(frozen=True)
class Rows:
    features: Floats  # a row for each example
    labels: Flags
    weights: Floats
    offsets: Floats  # log odds that the trees add to

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        return cls(*(np.concatenate([getattr(part, name) for part in parts]) for name in cls.__dataclass_fields__))

    def fit(self, settings: dict[str, float], rounds: int, seed: int) -> str:
        data = lightgbm.Dataset(
            self.features, self.labels.astype(np.float32), weight=self.weights, init_score=self.offsets
        )
        return lightgbm.train(SETTINGS | settings | {"seed": seed % 2**31}, data, rounds).model_to_string()


@dataclass(frozen=True)
class Examples:
    pairs: Rows
    nodes: Rows

    @classmethod
    def of(
        cls, snapshot: Snapshot, outcomes: Outcomes, targets: range, max_sources: int, rng: np.random.Generator
    ) -> Self:
        sources = sample(outcomes.gainers, max_sources, rng)
        return cls(_pair_rows(snapshot, outcomes, sources, targets, rng), _node_rows(snapshot, outcomes, rng))


def fit_model(setup: Setup, windows: Sequence[Examples], seed: int) -> ForecastModel:
    pair_trees = Rows.joined([window.pairs for window in windows]).fit(PAIR_SETTINGS, PAIR_ROUNDS, seed)
    activity_trees = Rows.joined([window.nodes for window in windows]).fit(ACTIVITY_SETTINGS, ACTIVITY_ROUNDS, seed)
    return ForecastModel(setup, pair_trees, activity_trees)


def _pair_rows(snapshot: Snapshot, outcomes: Outcomes, sources: Ints, targets: range, rng: np.random.Generator) -> Rows:
    """Every link that the sources gained, some of their other candidates, and a few random nodes.

    A row's offset has the log of the rate at which rows like it were sampled, so the trees learn the true odds.
    """
    candidates = candidate_pairs(snapshot, sources, CANDIDATES)
    candidate_keys = pair_keys(*candidates.T)
    known = targets.start + np.flatnonzero(snapshot.degrees[targets.start : targets.stop])
    strangers = np.column_stack([sources.repeat(RANDOM_TARGETS), rng.choice(known, RANDOM_TARGETS * len(sources))])
    strangers = strangers[is_offered(snapshot, strangers) & ~np.isin(pair_keys(*strangers.T), candidate_keys)]
    others = np.vstack([candidates[rng.random(len(candidates)) < KEPT_SHARE], strangers])
    links = outcomes.links_of(sources)
    link_share = min(1, MAX_LINKS * len(sources) / max(len(links), 1))
    pairs = np.vstack([links[rng.random(len(links)) < link_share], others[~outcomes.happened(others)]])
    pairs = pairs[np.argsort(pair_keys(*pairs.T), kind="stable")]

    features, labels = features_in_batches(snapshot, pairs), outcomes.happened(pairs)
    sampling_rate = np.where(np.isin(pair_keys(*pairs.T), candidate_keys), KEPT_SHARE, RANDOM_TARGETS / len(known))
    offsets = prior_log_odds(snapshot.setup, features, log_total_popularity(snapshot)) - np.log(
        sampling_rate / link_share
    )
    # Recall gives each source one vote, so a link of a source that gained many matters less.
    weights = np.where(labels, np.minimum(outcomes.counts[pairs[:, 0]], 10) ** -0.5, 1)
    return Rows(features.T, labels, weights, offsets)


def _node_rows(snapshot: Snapshot, outcomes: Outcomes, rng: np.random.Generator) -> Rows:
    gainers, others = outcomes.gainers, outcomes.others
    sampled = [sample(nodes, ACTIVITY_NODES, rng) for nodes in (gainers, others)]
    rates = [(len(part) + 1) / (len(whole) + 1) for part, whole in zip(sampled, (gainers, others), strict=True)]
    nodes = np.concatenate(sampled)
    offsets = np.full(len(nodes), np.log(rates[0] / rates[1]))
    return Rows(snapshot.traits[nodes], outcomes.counts[nodes] > 0, np.ones(len(nodes)), offsets)
