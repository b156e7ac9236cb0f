"""How well the held-out examples were ranked, beside simple rules."""

import numpy as np

from honestone.data.graph import Graph
from honestone.numerics.arrays import Floats
from honestone.numerics.measures import Ranking
from honestone.tasks.anomalies.resemblance.score import HeldOut, Scored
from honestone.tasks.anomalies.summary import Anomaly, Figures, ResemblanceSummary
from honestone.tasks.words import counted

MIN_HELD_OUT = 2
FEW_HELD_OUT = 20
DIGITS = 4


def summarise(
    graph: Graph, scored: Scored, oddness: Floats, top: list[Anomaly], warnings: list[str]
) -> ResemblanceSummary:
    held_out = scored.held_out
    count = int(held_out.is_example.sum())
    figures, baselines = Figures(), {}
    if count >= MIN_HELD_OUT and held_out.is_other.any():
        degrees = graph.degrees.astype(np.float32)
        rules = {
            "most_links": degrees,
            "fewest_links": -degrees,
            "oddness": oddness,
            "near_examples": held_out.closeness.sum(axis=1),
        }
        figures = _figures(held_out, held_out.scores)
        baselines = {name: _figures(held_out, scores) for name, scores in rules.items()}
        if count < FEW_HELD_OUT:
            warnings = [*warnings, f"Only {count} examples were held out, so the figures are rough. See the intervals."]
    return ResemblanceSummary(
        **dict(figures),
        verdict=_verdict(figures, count),
        examples=int(scored.resemblance.pool.is_example.sum()),
        held_out=count if baselines else 0,
        baselines=baselines,
        beaten_by=[name for name, rule in baselines.items() if _precision(rule) > _precision(figures)],
        top=top,
        warnings=warnings,
    )


def _figures(held_out: HeldOut, scores: Floats) -> Figures:
    is_measured = held_out.is_example | held_out.is_other
    ranking = Ranking.of(scores[is_measured], held_out.is_example[is_measured])
    bars = np.quantile(scores[held_out.is_other], [0.99, 0.9], method="higher")
    recalls = (ranking.positive_scores > bars[:, None]).mean(axis=1)
    return Figures(
        auc=round(ranking.auc(), DIGITS),
        auc_interval=np.round(ranking.auc_interval(), DIGITS).tolist(),
        average_precision=round(ranking.average_precision(), DIGITS),
        average_precision_interval=np.round(ranking.average_precision_interval(), DIGITS).tolist(),
        recall_at_1_percent=round(recalls[0], DIGITS),
        recall_at_10_percent=round(recalls[1], DIGITS),
    )


def _precision(figures: Figures) -> float:
    return figures.average_precision or 0


def _verdict(figures: Figures, count: int) -> str:
    if figures.auc_interval is None:
        return f"The ranking was not measured. That takes {MIN_HELD_OUT} examples in `like` that a model has not seen."
    if figures.auc_interval[0] <= 0.5:
        return (
            f"Do not rely on this ranking: {counted(count, 'held-out example')} were not placed clearly better than "
            "by chance. They may have little in common, or be too few to show it."
        )
    return (
        f"Of {counted(count, 'held-out example')}, {figures.recall_at_1_percent:.0%} outscored 99% of the other nodes, "
        f"and {figures.recall_at_10_percent:.0%} outscored 90%."
    )
