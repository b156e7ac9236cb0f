"""Section 4.2 of the HONE paper: hide half the edges, and classify pairs by the mean of their two vectors.

Such a score is a sum of one term for each node, so every node ranks its partners in the same order. It is here for
comparison with the paper, and serves no predictions.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product

import numpy as np

from honestone.data.graph import Graph
from honestone.data.result import Result
from honestone.embeddings.hone.options import HoneOptions
from honestone.embeddings.methods import embed, peak_bytes, vector_width
from honestone.embeddings.options import MethodOptions
from honestone.lazy import sklearn
from honestone.numerics.arrays import Flags, Floats, Ints
from honestone.numerics.measures import Ranking
from honestone.runtime.peak_memory import FLOAT64, INT32, INT64, logistic_bytes, vector_bytes
from honestone.runtime.progress import Progress, silent
from honestone.tasks.links.missing.requirements import check_size
from honestone.tasks.links.missing.sampling import NonEdgeSampler, edge_pairs, without_edges
from honestone.tasks.links.missing.summary import LinksPaperBaseline, LinksPaperSummary

STEPS = (1, 2, 3, 4)
INVERSE_PENALTIES = (0.003, 0.03, 1.0)
MAX_PAIRS = 200_000
NON_EDGE_MARGIN = 4  # times as many are drawn as are needed, because repeats are dropped
FOLDS = 5
DECIMALS = 4


@dataclass(frozen=True)
class TunedScore:
    """The settings that did best on the tuning pairs, and their AUC on the other pairs."""

    steps: int | None
    inverse_penalty: float
    auc: float
    pairs: int


def paper_protocol(
    graph: Graph, embedding_options: MethodOptions, progress: Progress = silent
) -> Result[LinksPaperSummary, None, None]:
    check_size(graph)
    visible, pairs, is_edge = hide_half(graph, embedding_options.seed)
    step_choices: list[int | None] = [*STEPS] if isinstance(embedding_options, HoneOptions) else [None]

    def vectors_of(steps: int | None) -> Floats:
        progress("embedding", step_choices.index(steps) / len(step_choices))
        options = embedding_options if steps is None else embedding_options.model_copy(update={"steps": steps})
        return embed(visible, options).vectors

    score = tune_and_score(vectors_of, step_choices, pairs, is_edge)
    by_degree_product = Ranking.of((visible.degrees[pairs] + 1).prod(axis=1), is_edge)
    summary = LinksPaperSummary(
        auc=score.auc,
        steps=score.steps,
        inverse_penalty=score.inverse_penalty,
        pairs=score.pairs,
        baselines={"degree_product": LinksPaperBaseline(auc=round(by_degree_product.auc(), DECIMALS))},
    )
    return Result(summary, {}, None, None)


def paper_bytes(graph: Graph, options: MethodOptions, available: float) -> float:
    choices = len(STEPS) if isinstance(options, HoneOptions) else 1
    largest = options.model_copy(update={"steps": max(STEPS)}) if isinstance(options, HoneOptions) else options
    pairs, width = min(graph.edge_count, MAX_PAIRS), vector_width(graph, options)
    pair_means = FLOAT64 * pairs * width  # for one choice of `steps`
    averaging = vector_bytes(graph.node_count, width) + 2 * pair_means  # from both ends' vectors, and then scaled
    scoring = 2 * pair_means + logistic_bytes(pairs, width)  # with the copy of the pairs that are scored
    visible = INT32 * graph.edge_count + INT64 * graph.node_count
    return visible + (choices - 1) * pair_means + max(peak_bytes(graph, largest, available), averaging, scoring)


def hide_half(graph: Graph, seed: int) -> tuple[Graph, Ints, Flags]:
    """The graph without half of its edges, the pairs to classify, and whether each pair is an edge.

    The pairs are hidden edges and as many distinct non-edges, shuffled.
    """
    rng = np.random.default_rng(seed)
    hidden = rng.permutation(edge_pairs(graph))[: graph.edge_count // 2]
    edges = hidden[: MAX_PAIRS // 2]
    sampler = NonEdgeSampler(graph, rng)
    drawn = sampler.uniform(sampler.tries_for(NON_EDGE_MARGIN * len(edges)))
    distinct = np.unique(np.sort(drawn, axis=1), axis=0)
    pairs = np.vstack([edges, rng.permutation(distinct)[: len(edges)]])
    order = rng.permutation(len(pairs))
    return without_edges(graph, hidden), pairs[order], order < len(edges)


def tune_and_score(
    vectors_of: Callable[[int | None], Floats], step_choices: list[int | None], pairs: Ints, is_edge: Flags
) -> TunedScore:
    """Choose the steps and the penalty on a tenth of the pairs, and cross-validate that choice on the others."""
    pair_means = {
        steps: sklearn.preprocessing.scale(vectors_of(steps)[pairs].mean(axis=1, dtype=np.float64))
        for steps in step_choices
    }
    for_tuning = np.zeros(len(pairs), bool)
    for members in (np.flatnonzero(is_edge), np.flatnonzero(~is_edge)):
        for_tuning[members[: max(2, len(members) // 10)]] = True  # cross-validation needs two of each class
    for_scoring = ~for_tuning

    def tuning_auc(choice: tuple[int | None, float]) -> float:
        steps, inverse_penalty = choice
        return cross_validated_auc(pair_means[steps][for_tuning], is_edge[for_tuning], inverse_penalty)

    steps, inverse_penalty = max(product(step_choices, INVERSE_PENALTIES), key=tuning_auc)
    auc = cross_validated_auc(pair_means[steps][for_scoring], is_edge[for_scoring], inverse_penalty)
    return TunedScore(steps, inverse_penalty, round(auc, DECIMALS), int(for_scoring.sum()))


def cross_validated_auc(inputs: Floats, is_edge: Flags, inverse_penalty: float) -> float:
    folds = sklearn.model_selection.StratifiedKFold(min(FOLDS, int(is_edge.sum()), int((~is_edge).sum())))
    classifier = sklearn.linear_model.LogisticRegression(C=inverse_penalty, solver="newton-cholesky", tol=1e-3)
    aucs = []
    for train, test in folds.split(inputs, is_edge):
        classifier.fit(inputs[train], is_edge[train])
        aucs.append(Ranking.of(classifier.decision_function(inputs[test]), is_edge[test]).auc())
    return float(np.mean(aucs))
