"""Link prediction from end to end: train a pair model, evaluate it, and apply it to the whole graph."""

import numpy as np

from honestone.data.graph import Graph
from honestone.data.result import Result
from honestone.data.tables import Coded, Table
from honestone.embeddings.options import MethodOptions
from honestone.runtime.progress import Progress, silent
from honestone.tasks.links.missing.candidates import find_hubs
from honestone.tasks.links.missing.evaluate import evaluate
from honestone.tasks.links.missing.model import PairModel
from honestone.tasks.links.missing.node_features import compute_node_features
from honestone.tasks.links.missing.requirements import check_size
from honestone.tasks.links.missing.result import LinksIndex, LinksResult
from honestone.tasks.links.missing.split import split_edges
from honestone.tasks.links.missing.suggestions import suggest_links
from honestone.tasks.links.missing.train import train

# Every fold embeds the graph again, which takes GraphSTONE longest.
MAX_FOLDS, MAX_GRAPHSTONE_FOLDS = 9, 3
INDEXED_HUBS = 1024  # for each side


def fit(graph: Graph, embedding_options: MethodOptions, progress: Progress = silent) -> LinksResult:
    """The embedding's seed is the seed of every step."""
    check_size(graph)
    rng = np.random.default_rng(embedding_options.seed)
    max_folds = MAX_GRAPHSTONE_FOLDS if embedding_options.method == "graphstone" else MAX_FOLDS
    split = split_edges(graph, max_folds, rng)
    model, model_without_embedding = train(split, embedding_options, rng, progress)

    progress("evaluating")
    summary = evaluate(split, model, model_without_embedding, embedding_options, rng)
    del split  # frees its copy of the graph

    predictions, index = apply(graph, model, embedding_options, progress)
    return Result(summary, {"predictions": predictions}, index, model)


def apply(
    graph: Graph, model: PairModel, embedding_options: MethodOptions, progress: Progress = silent
) -> tuple[Table, LinksIndex]:
    """The table of every node's likeliest missing links, and the index that queries need."""
    progress("embedding")
    node_features = compute_node_features(graph, embedding_options)
    pairs, scores = suggest_links(graph, node_features, model, np.arange(graph.node_count, dtype=np.int32), progress)
    predictions: Table = {
        "source": Coded(pairs[:, 0].copy(), graph.ids),
        "target": Coded(pairs[:, 1].copy(), graph.ids),
        "score": scores,
    }
    return predictions, LinksIndex(node_features, find_hubs(graph, INDEXED_HUBS))
