"""Measure how well the model, and simpler scores, find the edges that training never saw."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeAlias

import numpy as np

from honestone.data.graph import Graph
from honestone.kernels.pairs import are_linked
from honestone.numerics.arrays import Floats, Ints
from honestone.numerics.measures import Ranking
from honestone.tasks.links.missing.features import feature_column
from honestone.tasks.links.missing.model import MISSING_SHARE, PairModel, base_rate
from honestone.tasks.links.missing.ranking import draw_ranking_lists
from honestone.tasks.links.missing.sampling import EVALUATION_SHARE, NonEdgeSampler, pair_hash
from honestone.tasks.links.missing.split import EdgeSplit
from honestone.tasks.links.missing.suggestions import suggest_links
from honestone.tasks.links.missing.summary import LinksHeldOut, LinksQuality, LinksSuggestions, LinksSummary
from honestone.tasks.links.missing.verdict import better_baselines, write_verdict
from honestone.tasks.links.missing.view import View

DECIMALS = 4
# More non-edges are drawn than are needed, because only some of them are the evaluation's.
MIN_NON_EDGES_DRAWN, NON_EDGE_MARGIN = 200, 1.5
CALIBRATION_NODES = 2000

Scorer: TypeAlias = Callable[[Floats], Floats]  # from pairs' features to their scores


def evaluate(
    split: EdgeSplit, view: View, model: PairModel, model_without_embedding: PairModel, rng: np.random.Generator
) -> LinksSummary:
    """`view` lacks the held-out edges, and may lack a few more."""
    graph = split.whole
    non_edges = _draw_non_edges(graph, len(split.held_out), split.hash_seed, rng)
    features = view.pair_features(np.vstack([split.held_out, non_edges]))
    is_edge = np.arange(len(features)) < len(split.held_out)
    rankings = draw_ranking_lists(replace(split, visible=view.graph), rng)
    ranking_features = view.pair_features(rankings.pairs)

    def quality_of(scorer: Scorer) -> LinksQuality:
        ranking = Ranking.of(scorer(features), is_edge)
        mrr, hits_at_10 = rankings.mrr_and_hits_at_10(scorer(ranking_features))
        return LinksQuality(
            auc=round(ranking.auc(), DECIMALS),
            average_precision=round(ranking.average_precision(), DECIMALS),
            mrr=None if mrr is None else round(mrr, DECIMALS),
            hits_at_10=None if hits_at_10 is None else round(hits_at_10, DECIMALS),
        )

    quality = quality_of(model.probabilities)
    baselines = {name: quality_of(scorer) for name, scorer in _baselines(graph, model_without_embedding).items()}
    wins = better_baselines(quality, baselines)
    return LinksSummary(
        **quality.model_dump(),
        verdict=write_verdict(wins),
        baselines=baselines,
        beaten_by=list(wins),
        held_out=LinksHeldOut(
            edges=len(split.held_out),
            non_edges=len(non_edges),
            ranked_edges=len(rankings.lengths),
            mean_rivals=round(rankings.mean_rivals, 1),
        ),
        suggestions=_check_calibration(split, view, model, rng),
        base_rate=base_rate(graph),
    )


def _draw_non_edges(graph: Graph, count: int, hash_seed: int, rng: np.random.Generator) -> Ints:
    """At most `count`, drawn uniformly from those that training never sees."""
    sampler = NonEdgeSampler(graph, rng)
    wanted = int(max(count, MIN_NON_EDGES_DRAWN) / EVALUATION_SHARE * NON_EDGE_MARGIN)
    non_edges = sampler.uniform(sampler.tries_for(wanted))
    return non_edges[pair_hash(non_edges, hash_seed) < EVALUATION_SHARE][:count]


def _baselines(graph: Graph, model_without_embedding: PairModel) -> dict[str, Scorer]:
    """All but the first score a pair by a single feature."""
    if graph.sides:
        features = {"popularity": "second_degree", "item_similarity": "second_like_firsts_neighbours"}
    else:
        features = {"common_neighbours": "common_neighbours", "adamic_adar": "adamic_adar"}
    features |= {"degree_product": "degree_product", "embedding_cosine": "embedding_cosine"}
    return {
        "model_without_embedding": model_without_embedding.probabilities,
        **{baseline: partial(feature_column, name=feature) for baseline, feature in features.items()},
    }


def _check_calibration(split: EdgeSplit, view: View, model: PairModel, rng: np.random.Generator) -> LinksSuggestions:
    """Count the held-out edges among some nodes' suggestions, beside the number that the probabilities expect."""
    graph = split.whole
    sources = np.sort(rng.permutation(graph.node_count)[:CALIBRATION_NODES]).astype(np.int32)
    # Here the missing links are the held-out edges, so their number replaces the one that the model assumes.
    trained_share = model.trained_share * MISSING_SHARE * graph.edge_count / len(split.held_out)
    pairs, scores = suggest_links(view.graph, view.node_features, replace(model, trained_share=trained_share), sources)
    is_unseen = ~are_linked(split.visible.indptr, split.visible.indices, pairs)  # leaves out a training fold's edges
    pairs, scores = pairs[is_unseen], scores[is_unseen]
    return LinksSuggestions(
        made=len(pairs),
        expected_right=round(float(scores.sum()), 1),
        right=int(are_linked(graph.indptr, graph.indices, pairs).sum()),
    )
