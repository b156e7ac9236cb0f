"""GraphSTONE from end to end: fit it to a graph, or apply it to another."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from honestone.data.graph import Graph
from honestone.data.result import Result
from honestone.data.tables import Coded
from honestone.embeddings.graphstone import network, training
from honestone.embeddings.graphstone.anchors import anchor_topics
from honestone.embeddings.graphstone.options import GraphstoneOptions
from honestone.embeddings.graphstone.topics import FindTopics, Topics
from honestone.embeddings.requirements import Requirements
from honestone.kernels import lanes, mixtures
from honestone.numerics.arrays import Floats, chunks, reciprocal, unit_rows
from honestone.numerics.pca import PCA
from honestone.numerics.sparse import SparseMatrix, mean_over_neighbours, smooth
from honestone.runtime.progress import Progress, silent

MOST_FEATURES = 256
NETWORK_SHARE = 0.5  # of the blend, against 1 for the smoothed features; chosen on Cora


@dataclass(frozen=True)
class Ablation:
    """Departures from the method, for the benchmark."""

    find_topics: FindTopics = anchor_topics
    structural_view: bool = True
    fused_only: bool = False


def fit(
    graph: Graph, options: GraphstoneOptions, progress: Progress = silent, ablation: Ablation | None = None
) -> Result:
    ablation = ablation or Ablation()
    progress("finding topics")
    topics = Topics.fit(graph, options, ablation.find_topics)
    needs = Requirements(features=graph.features.names if graph.features and options.use_features else [])
    model: dict[str, Any] = {"needs": vars(needs), "topics": vars(topics), "aggregator": options.aggregator}
    if needs.features:
        model["compression"] = vars(PCA.fit(needs.feature_values(graph), MOST_FEATURES))
    shares, aggregator, views = prepare(graph, model, progress)
    if not ablation.structural_view:
        del views[-1]

    rng = np.random.default_rng(options.seed)
    weights = network.initial_weights([own.shape[1] for own, _ in views], options.dimensions, rng, ablation.fused_only)
    steps = options.training_steps or training.default_steps(graph.node_count, bool(needs.features))
    losses = training.train(weights, views, training.batches(aggregator, rng), steps, options.learning_rate, progress)

    progress("embedding")
    vectors = unit_rows(network.forward(weights, views, aggregator))
    if needs.features and options.smoothing:
        vectors = _blend(graph, vectors, model)
    figures = {"training_steps": steps, "first_loss": losses[0], "last_loss": float(np.mean(losses[-25:]))}
    return _result(graph, vectors, shares, model | {"weights": weights}, figures)


def apply(graph: Graph, model: dict[str, Any], progress: Progress = silent) -> Result:
    shares, aggregator, views = prepare(graph, model, progress)
    progress("embedding")
    vectors = unit_rows(network.forward(model["weights"], views, aggregator))
    return _result(graph, _blend(graph, vectors, model) if "blend" in model else vectors, shares, model, {})


def prepare(graph: Graph, model: dict[str, Any], progress: Progress) -> tuple[Floats, SparseMatrix, list[network.View]]:
    """The topic mixtures, the aggregator and the network's views. Adds the scales to a model that lacks them."""
    shares, structure = Topics(**model["topics"]).describe(graph, progress)
    progress("aggregating")
    if "mean" not in model:
        sample = structure[:: -(-len(structure) // 100_000)]
        spread = sample.std(axis=0, dtype=np.float64)
        model["mean"] = sample.mean(axis=0, dtype=np.float64).astype(np.float32)
        model["scale"] = reciprocal(spread * (spread > 1e-4)).astype(np.float32)
    structure -= model["mean"]
    structure *= model["scale"]

    weights = np.ones(len(graph.indices), np.float32)
    if model["aggregator"] == "topic":
        mixtures.affinities(graph.indptr, graph.indices, shares, weights)
    aggregator = SparseMatrix(graph.indptr, graph.indices, weights).averaging()

    inputs = [structure]
    if "compression" in model:
        features = _features(graph, model)
        inputs.insert(0, lanes.panel_of(features * features.shape[1] ** 0.5))
    return shares, aggregator, [(own, aggregator.multiply(own, lanes.panel(*own.shape))) for own in inputs]


def _features(graph: Graph, model: dict[str, Any]) -> Floats:
    return PCA(**model["compression"]).apply(Requirements(**model["needs"]).feature_values(graph))


def _blend(graph: Graph, learnt: Floats, model: dict[str, Any]) -> Floats:
    """The main axes of the network's vectors and the smoothed features together. Adds them to a model without."""
    both = np.hstack(
        [NETWORK_SHARE * learnt, smooth(_features(graph, model), mean_over_neighbours(graph.indptr, graph.indices))]
    )
    if "blend" not in model:
        gram = sum((both[rows].T @ both[rows]).astype(np.float64) for rows in chunks(len(both), 8192))
        model["blend"] = np.linalg.eigh(gram)[1][:, ::-1][:, : learnt.shape[1]].astype(np.float32)
    return unit_rows(both @ model["blend"])


def _result(graph: Graph, vectors: Floats, shares: Floats, model: dict[str, Any], figures: dict[str, float]) -> Result:
    topics = Topics(**model["topics"])
    summary = {**figures, "used_features": "compression" in model, "topics": topics.summary(graph, shares)}
    result = Result.of_vectors(graph.ids, vectors, summary, **model | {"method": "graphstone"})
    result.tables.update(topics={"node": Coded.each_of(graph.ids), "mixture": shares}, walk_topics=topics.table())
    return result
