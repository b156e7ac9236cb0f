"""How well each way of scoring finds edges that training never saw."""

from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn.metrics import average_precision_score, roc_auc_score

from honestone.data.graph import Graph
from honestone.kernels.paths import TWO_STEP_BUDGET
from honestone.kernels.reach import reach
from honestone.numerics.arrays import Floats, Ints
from honestone.tasks.links.features import Scene, column
from honestone.tasks.links.model import PairModel
from honestone.tasks.links.sampling import is_open, on_first_side

RANKED_EDGES = 500
RIVALS = 500  # at most, drawn evenly from a node's candidates

Scorer = Callable[[Floats], Floats]


def scorers(graph: Graph, model: PairModel, plain_model: PairModel) -> dict[str, Scorer]:
    if graph.sides:
        baselines = {"popularity": "second_degree", "item_similarity": "second_like_firsts_neighbours"}
    else:
        baselines = {name: name for name in ("common_neighbours", "adamic_adar")}
    baselines |= {name: name for name in ("degree_product", "embedding_cosine")}
    by_feature = {name: _feature(feature) for name, feature in baselines.items()}
    return {"model": model.probabilities, "model_without_embedding": plain_model.probabilities, **by_feature}


def _feature(name: str) -> Scorer:
    return lambda features: column(features, name)


def evaluate(
    whole: Graph, scene: Scene, hidden: Ints, non_edges: Ints, methods: dict[str, Scorer], rng: np.random.Generator
) -> dict[str, Any]:
    """`scene` lacks the `hidden` edges, which `whole` has."""
    pairs = np.vstack([hidden, non_edges])
    features, true = scene.features(pairs), np.arange(len(pairs)) < len(hidden)
    contests, starts = _contests(whole, scene, hidden[:RANKED_EDGES], rng)
    contest_features = scene.features(contests)

    def figures(score: Scorer) -> dict[str, float | None]:
        scores = score(features)
        found = {"auc": roc_auc_score(true, scores), "average_precision": average_precision_score(true, scores)}
        ranks = [_rank_figures(own) for own in np.split(score(contest_features), starts[1:])] if len(starts) else []
        found |= dict(zip(("mrr", "hits_at_10"), np.mean(ranks, axis=0) if ranks else (None, None), strict=True))
        return {name: None if value is None else round(float(value), 4) for name, value in found.items()}

    quality = {name: figures(score) for name, score in methods.items()}
    own = quality.pop("model")
    return {
        **own,
        "baselines": quality,
        "beaten_by": [name for name, other in quality.items() if (other["auc"] or 0) > (own["auc"] or 0)],
        "held_out": {
            "edges": len(hidden),
            "non_edges": len(non_edges),
            "ranked_edges": len(starts),
            "mean_rivals": round(len(contests) / max(len(starts), 1) - bool(len(starts)), 1),
        },
    }


def _contests(whole: Graph, scene: Scene, hidden: Ints, rng: np.random.Generator) -> tuple[Ints, Ints]:
    """Each hidden edge, then the non-edges that are two steps from one of its ends (three with two node types)."""
    flipped = ~on_first_side(whole, hidden[:, 0]) if whole.sides else rng.random(len(hidden)) < 0.5
    hidden = np.where(flipped[:, None], hidden[:, ::-1], hidden)
    budgets = (0, TWO_STEP_BUDGET) if whole.sides else (TWO_STEP_BUDGET, 0)
    reached = reach(scene.graph.indptr, scene.graph.indices, hidden[:, 0].copy(), *budgets, scene.scratch())
    contests = [np.empty((0, 2), np.int32)]
    for edge, targets in zip(hidden, reached, strict=True):
        rivals = np.column_stack([np.full_like(targets, edge[0]), targets])[targets >= 0]
        if len(rivals := rng.permutation(rivals[is_open(whole, rivals)])[:RIVALS]):
            contests.append(np.vstack([edge, rivals]))
    return np.vstack(contests), np.cumsum([len(contest) for contest in contests])[:-1]


def _rank_figures(scores: Floats) -> tuple[float, float]:
    """The first score's reciprocal rank and whether it is in the top ten, each averaged over ways to break its ties."""
    ranks = np.arange((scores > scores[0]).sum(), (scores >= scores[0]).sum()) + 1
    return float((1 / ranks).mean()), float((ranks <= 10).mean())
