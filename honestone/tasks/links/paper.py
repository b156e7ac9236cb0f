"""Section 4.2 of the HONE paper: hide half the edges, and classify pairs by the mean of their two vectors.

Such a score is a sum of one term for each node, so it ranks every node's partners alike. It is here for comparison.
"""

from collections.abc import Callable, Mapping
from itertools import product
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import StratifiedKFold
from sklearn.preprocessing import scale

from honestone.data.graph import Graph
from honestone.data.result import Result
from honestone.embeddings import methods
from honestone.embeddings.hone.options import HoneOptions
from honestone.numerics.arrays import Flags, Floats, Ints
from honestone.runtime.progress import Progress, silent
from honestone.tasks.links.sampling import NonEdges, edge_pairs, without
from honestone.tasks.links.size import check_size

STEPS = (1, 2, 3, 4)
INVERSE_PENALTIES = (0.003, 0.03, 1.0)
MOST_PAIRS = 200_000


def paper_protocol(graph: Graph, options: methods.MethodOptions, progress: Progress = silent) -> Result:
    check_size(graph)
    visible, pairs, true = hide_half(graph, options.seed)
    trials = (
        {k: options.model_copy(update={"steps": k}) for k in STEPS}
        if isinstance(options, HoneOptions)
        else {0: options}
    )

    def vectors_of(steps: int) -> Floats:
        progress("embedding", max(steps - 1, 0) / len(trials))
        return methods.embed(visible, trials[steps]).vectors

    summary = choose_and_score(vectors_of, list(trials), pairs, true)
    degrees = visible.degrees[pairs] + 1
    summary["baselines"] = {"degree_product": {"auc": round(roc_auc_score(true, degrees.prod(axis=1)), 4)}}
    return Result(summary, {})


def hide_half(graph: Graph, seed: int) -> tuple[Graph, Ints, Flags]:
    """The graph that is left; hidden edges and as many distinct non-edges, shuffled; and which are the edges."""
    rng = np.random.default_rng(seed)
    hidden = rng.permutation(edge_pairs(graph))[: graph.edge_count // 2]
    judged, non_edges = hidden[: MOST_PAIRS // 2], NonEdges(graph, rng)
    drawn = rng.permutation(np.unique(np.sort(non_edges.uniform(non_edges.tries_for(4 * len(judged)))), axis=0))
    pairs = np.vstack([judged, drawn[: len(judged)]])
    order = rng.permutation(len(pairs))
    return without(graph, hidden), pairs[order], order < len(judged)


def choose_and_score(vectors_of: Callable[[int], Floats], steps: list[int], pairs: Ints, true: Flags) -> dict[str, Any]:
    """Choose the steps and the penalty on a tenth of the pairs, and cross-validate that choice on the others."""
    means = {count: scale(vectors_of(count)[pairs].mean(axis=1, dtype=np.float64)) for count in steps}
    tenth = np.zeros(len(pairs), bool)
    for members in (np.flatnonzero(true), np.flatnonzero(~true)):
        tenth[members[: max(2, len(members) // 10)]] = True
    choices: Mapping[tuple[int, float], float] = {
        (count, strength): cross_validated_auc(means[count][tenth], true[tenth], strength)
        for count, strength in product(steps, INVERSE_PENALTIES)
    }
    count, strength = max(choices, key=choices.__getitem__)
    auc = cross_validated_auc(means[count][~tenth], true[~tenth], strength)
    return {"auc": round(auc, 4), "steps": count or None, "inverse_penalty": strength, "pairs": int((~tenth).sum())}


def cross_validated_auc(inputs: Floats, true: Flags, inverse_penalty: float) -> float:
    folds = StratifiedKFold(min(5, int(true.sum()), int((~true).sum())))
    classifier = LogisticRegression(C=inverse_penalty, solver="newton-cholesky", tol=1e-3)
    scores = [
        roc_auc_score(true[test], classifier.fit(inputs[train], true[train]).decision_function(inputs[test]))
        for train, test in folds.split(inputs, true)
    ]
    return float(np.mean(scores))
