"""Measure probabilities against labels."""

import numpy as np

from honestone.data.names import Names
from honestone.numerics.arrays import Flags, Floats, Ints
from honestone.numerics.measures import Interval, Ranking, share_interval
from honestone.tasks.classify.examples import Examples
from honestone.tasks.classify.splits import Judged
from honestone.tasks.classify.summary import (
    ClassCut,
    ClassifierScores,
    ClassReport,
    DoubtfulLabel,
    RankingScores,
    TopCut,
)

DECIMALS = 4
THRESHOLDS = (0.1, 0.25, 0.5, 0.75, 0.9)
TOP = (10, 100, 1_000, 10_000)
MAX_CLASSES_WITH_CUTS = 50  # the commonest. The summary is kept in the catalogue, so it must stay small
DOUBTFUL_LABELS = 10


def classifier_scores(examples: Examples, is_held_out: Flags, probabilities: Judged) -> ClassifierScores:
    macro, micro = f1_scores(examples.flags[is_held_out], examples.classes.decide(probabilities.held_out))
    return ClassifierScores(macro_f1=macro, micro_f1=micro, **dict(ranking_scores(examples, probabilities.out_of_fold)))


def f1_scores(truth: Flags, predicted: Flags) -> tuple[float, float]:
    """The macro average, over the classes that are present or predicted, and the micro average."""
    twice_correct, claims = 2 * (truth & predicted).sum(axis=0), truth.sum(axis=0) + predicted.sum(axis=0)
    if not claims.any():
        return 0, 0
    macro = (twice_correct[claims > 0] / claims[claims > 0]).mean()
    return round(float(macro), DECIMALS), round(float(twice_correct.sum() / claims.sum()), DECIMALS)


def ranking_scores(examples: Examples, probabilities: Floats) -> RankingScores:
    rankings = [Ranking.of(probabilities[:, column], examples.flags[:, column]) for column in _headline(examples)]
    if not rankings:
        return RankingScores()
    return RankingScores(
        auc=round(float(np.mean([ranking.auc() for ranking in rankings])), DECIMALS),
        average_precision=round(float(np.mean([ranking.average_precision() for ranking in rankings])), DECIMALS),
    )


def class_reports(examples: Examples, probabilities: Floats) -> list[ClassReport]:
    with_cuts = np.argsort(-examples.counts, kind="stable")[:MAX_CLASSES_WITH_CUTS]
    return [
        _class_report(
            examples.classes.names[column],
            Ranking.of(probabilities[:, column], examples.flags[:, column]),
            with_cuts=column in with_cuts,
        )
        for column in _measurable(examples)
    ]


def doubtful_labels(ids: Names, examples: Examples, probabilities: Floats) -> list[DoubtfulLabel]:
    """Of the labels that the model would not have given, those with the lowest probability."""
    rows, columns = np.nonzero(examples.flags & ~examples.classes.decide(probabilities))
    worst, names = np.argsort(probabilities[rows, columns], kind="stable")[:DOUBTFUL_LABELS], examples.classes.names
    return [
        DoubtfulLabel(
            node=ids[examples.nodes[row]],
            label=names[column],
            probability=round(float(probabilities[row, column]), DECIMALS),
            likeliest=names[probabilities[row].argmax()],
        )
        for row, column in zip(rows[worst], columns[worst], strict=True)
    ]


def _measurable(examples: Examples) -> Ints:
    counts = examples.counts
    return np.flatnonzero((counts > 0) & (counts < len(examples)))


def _headline(examples: Examples) -> Ints:
    """The classes that the headline figures average. A lone example was never trained on, and would only add noise."""
    measurable, counts = _measurable(examples), examples.counts
    if examples.classes.is_binary and len(measurable):
        return np.array([int(counts[1] <= counts[0])])
    learnable = measurable[counts[measurable] > 1]
    return learnable if len(learnable) else measurable


def _class_report(label: str, ranking: Ranking, with_cuts: bool) -> ClassReport:
    nodes = len(ranking.scores)
    thresholds = [threshold for threshold in THRESHOLDS if threshold <= ranking.score_at(1)]
    sizes = sorted({ranking.positives, *(k for k in TOP if k < nodes)})
    return ClassReport(
        label=label,
        labelled=ranking.positives,
        share=round(ranking.positives / nodes, DECIMALS),
        auc=round(ranking.auc(), DECIMALS),
        auc_interval=_rounded(ranking.auc_interval()),
        average_precision=round(ranking.average_precision(), DECIMALS),
        average_precision_interval=_rounded(ranking.average_precision_interval()),
        by_threshold=[_cut(ranking, threshold) for threshold in thresholds if with_cuts],
        top=[TopCut(k=k, **dict(_cut(ranking, ranking.score_at(k)))) for k in sizes if with_cuts],
    )


def _cut(ranking: Ranking, threshold: float) -> ClassCut:
    flagged, correct = ranking.counts_from(threshold)
    precision, recall = correct / flagged, correct / ranking.positives
    return ClassCut(
        threshold=round(threshold, DECIMALS),
        flagged=flagged,
        correct=correct,
        precision=round(precision, DECIMALS),
        precision_interval=_rounded(share_interval(precision, flagged)),
        expected_precision=round(float(ranking.scores[-flagged:].mean()), DECIMALS),
        recall=round(recall, DECIMALS),
        recall_interval=_rounded(share_interval(recall, ranking.positives)),
    )


def _rounded(interval: Interval) -> Interval:
    return round(interval[0], DECIMALS), round(interval[1], DECIMALS)
