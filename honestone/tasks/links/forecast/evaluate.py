"""Measure a model, and simple rules beside it, on a window that none of them has seen."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from honestone.numerics.arrays import Floats, Ints
from honestone.runtime.parts import stream_parts
from honestone.tasks.links.forecast.baselines import baseline_scores
from honestone.tasks.links.forecast.batches import BATCH_PAIRS
from honestone.tasks.links.forecast.candidates import QUERY_CANDIDATES, candidate_pairs
from honestone.tasks.links.forecast.features import pair_features
from honestone.tasks.links.forecast.model import ForecastModel
from honestone.tasks.links.forecast.outcomes import Outcomes, sample
from honestone.tasks.links.forecast.ranking import best_of_each
from honestone.tasks.links.forecast.snapshot import Snapshot
from honestone.tasks.links.forecast.summary import ForecastQuality

MODEL = "model"
MEASURED_NODES = 1500
TOP = 10
Z_95 = 1.96
# In standard errors. The rule is the best of several, and in one window a single trend can favour it for every node.
CLEAR_LEAD = 3


@dataclass(frozen=True)
class Evaluation:
    """Arrays have an item for each measured node. A true link that is not a candidate counts as missed."""

    recalls: dict[str, Floats]  # by MODEL, or the name of a baseline
    reciprocal_ranks: dict[str, Floats]
    links: int
    candidate_recall: float

    @classmethod
    def of(cls, model: ForecastModel, snapshot: Snapshot, outcomes: Outcomes, rng: np.random.Generator) -> Self:
        sources, odds = sample(outcomes.gainers, MEASURED_NODES, rng), model.odds_at(snapshot)

        def rank_true_links(batch: slice) -> dict[str, Ints]:
            """For each way of ranking, a row for each true candidate: its source, and its rank."""
            pairs = candidate_pairs(snapshot, sources[batch], QUERY_CANDIDATES)
            features, happened = pair_features(snapshot, pairs), outcomes.happened(pairs)
            hits = {}
            for name, scores in {
                MODEL: model.scores(features, pairs, odds),
                **baseline_scores(model.setup, features),
            }.items():
                order, ranks = best_of_each(pairs[:, 0], scores, QUERY_CANDIDATES)
                hits[name] = np.column_stack([pairs[order, 0], ranks])[happened[order]]
            return hits

        batches = list(stream_parts(rank_true_links, len(sources), BATCH_PAIRS // QUERY_CANDIDATES))
        recalls: dict[str, Floats] = {}
        reciprocal_ranks: dict[str, Floats] = {}
        for name in batches[0]:
            hit_sources, ranks = np.vstack([batch[name] for batch in batches]).T
            rows = np.searchsorted(sources, hit_sources)
            recalls[name] = np.bincount(rows, ranks < TOP, len(sources)) / np.minimum(outcomes.counts[sources], TOP)
            reciprocal_ranks[name] = np.zeros(len(sources))
            np.maximum.at(reciprocal_ranks[name], rows, 1 / (ranks + 1))
        links = int(outcomes.counts[sources].sum())
        return cls(recalls, reciprocal_ranks, links, len(ranks) / links)

    @property
    def measured_nodes(self) -> int:
        return len(self.recalls[MODEL])

    @property
    def baselines(self) -> list[str]:
        return [name for name in self.recalls if name != MODEL]

    def quality(self, name: str) -> ForecastQuality:
        (recall, recall_interval), (mrr, mrr_interval) = map(
            _estimate, (self.recalls[name], self.reciprocal_ranks[name])
        )
        return ForecastQuality(
            recall_at_10=recall, recall_at_10_interval=recall_interval, mrr=mrr, mrr_interval=mrr_interval
        )

    def beaten_by(self) -> list[str]:
        model, others = self.quality(MODEL), {name: self.quality(name) for name in self.baselines}
        return [
            name for name, other in others.items() if other.recall_at_10 > model.recall_at_10 or other.mrr > model.mrr
        ]

    def best_baseline(self) -> str:
        return max(self.baselines, key=lambda name: self.recalls[name].mean())

    def winner(self) -> str:
        """The model, unless a baseline's recall is ahead by more than chance would explain."""
        baseline = self.best_baseline()
        lead = self.recalls[baseline] - self.recalls[MODEL]
        return baseline if lead.mean() > CLEAR_LEAD * lead.std() / np.sqrt(len(lead)) else MODEL


def _estimate(values: Floats) -> tuple[float, tuple[float, float]]:
    """The mean of values between 0 and 1, and its interval.

    As Agresti and Coull do for a proportion, it adds two zeros and two ones, so that few cases never look certain.
    """
    padded = np.append(values, [0, 0, 1, 1])
    margin, mean = Z_95 * padded.std() / np.sqrt(len(padded)), float(values.mean())
    low, high = np.clip([min(padded.mean() - margin, mean), max(padded.mean() + margin, mean)], 0, 1).round(4).tolist()
    return round(mean, 4), (low, high)
