"""Link prediction from end to end: train a pair model, evaluate it, and apply it to the whole graph."""

from dataclasses import replace

import numpy as np

from honestone.data.graph import Graph
from honestone.data.result import Result
from honestone.data.tables import Coded, Table
from honestone.embeddings.options import MethodOptions
from honestone.embeddings.requirements import Requirements
from honestone.errors import InputError
from honestone.runtime.progress import Progress, silent
from honestone.tasks.links.missing.candidates import find_hubs
from honestone.tasks.links.missing.evaluate import evaluate
from honestone.tasks.links.missing.model import PairModel, base_rate
from honestone.tasks.links.missing.node_features import compute_node_features
from honestone.tasks.links.missing.requirements import check_density, check_size
from honestone.tasks.links.missing.result import LinksIndex, LinksResult
from honestone.tasks.links.missing.split import split_edges
from honestone.tasks.links.missing.suggestions import suggest_links
from honestone.tasks.links.missing.summary import LinksSummary
from honestone.tasks.links.missing.train import train
from honestone.tasks.links.missing.verdict import better_baselines, write_verdict
from honestone.tasks.links.missing.view import View

# Every fold embeds the graph again, which takes GraphSTONE longest.
MAX_FOLDS, MAX_GRAPHSTONE_FOLDS = 9, 3
INDEXED_HUBS = 1024  # for each side
# A large graph's training fold hides so few edges that its embedding serves the evaluation too.
MIN_VISIBLE_SHARE = 0.97


def fit(graph: Graph, embedding_options: MethodOptions, progress: Progress = silent) -> LinksResult:
    """The embedding's seed is the seed of every step."""
    check_size(graph)
    rng = np.random.default_rng(embedding_options.seed)
    max_folds = MAX_GRAPHSTONE_FOLDS if embedding_options.method == "graphstone" else MAX_FOLDS
    split = split_edges(graph, max_folds, embedding_options.seed, rng)
    model, model_without_embedding, view = train(split, embedding_options, rng, progress)

    progress("evaluating")
    if view.graph.edge_count < MIN_VISIBLE_SHARE * split.visible.edge_count:
        view = View.of(split.visible, embedding_options)
    summary = evaluate(split, view, model, model_without_embedding, rng)
    del split, view  # frees their copies of the graph

    return _predict(graph, summary, model, embedding_options, progress)


def apply(
    graph: Graph, fitted: LinksResult, embedding_options: MethodOptions, progress: Progress = silent
) -> LinksResult:
    """Predict this graph's missing links with an earlier result's trees. The options are that result's too.

    The embedding is fitted afresh, as it was for each training fold: the trees only compare vectors of one fit.
    """
    check_applies(fitted, graph)
    if fitted.model.feature_names == []:
        graph = replace(graph, features=None)  # the trees never saw vectors that hold features

    earlier_mean_degree = float(fitted.index.node_features.degrees.mean(dtype=np.float64))
    model = fitted.model.rescaled(
        base_rate_ratio=base_rate(graph) / fitted.summary.base_rate,
        mean_degree_ratio=2 * graph.edge_count / graph.node_count / earlier_mean_degree,
    )
    wins = better_baselines(fitted.summary, fitted.summary.baselines)
    summary = fitted.summary.model_copy(
        update={
            "from_model": True,
            "warnings": [],
            "verdict": write_verdict(wins, from_model=True),
            "beaten_by": list(wins),
            "base_rate": base_rate(graph),
        }
    )
    return _predict(graph, summary, model, embedding_options, progress)


def check_applies(fitted: LinksResult, graph: Graph) -> None:
    """Raise `InputError` if the earlier result's model cannot be applied to this graph."""
    had_sides = len(fitted.index.hubs) == 2  # a model of format 1 does not name its sides
    if had_sides and not graph.sides:
        raise InputError(
            "The model was fitted on a graph with two sides. Read this one with `source_type` and `target_type` too."
        )
    if graph.sides and not had_sides:
        raise InputError(
            "The model was fitted on a graph with one kind of node, and this one has two sides. "
            "Read it without `source_type` and `target_type`, or leave `model` out."
        )
    if graph.sides and graph.sides == fitted.model.sides[::-1]:
        source_type, target_type = fitted.model.sides
        raise InputError(
            f"The model was fitted with `source_type` {source_type!r} and `target_type` {target_type!r}, and this "
            "graph has them the other way round. Swap its columns."
        )
    Requirements(features=fitted.model.feature_names or []).check(graph)
    check_density(graph)


def _predict(
    graph: Graph, summary: LinksSummary, model: PairModel, embedding_options: MethodOptions, progress: Progress
) -> LinksResult:
    """The table of every node's likeliest missing links, and the index that queries need."""
    progress("embedding")
    node_features = compute_node_features(graph, embedding_options)
    pairs, scores = suggest_links(graph, node_features, model, np.arange(graph.node_count, dtype=np.int32), progress)
    predictions: Table = {
        "source": Coded(pairs[:, 0].copy(), graph.ids),
        "target": Coded(pairs[:, 1].copy(), graph.ids),
        "score": scores,
    }
    index = LinksIndex(node_features, find_hubs(graph, INDEXED_HUBS))
    return Result(summary, {"predictions": predictions}, index, model)
