"""GraphSTONE from end to end: fit it to a graph, or apply it to another."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal, TypeAlias

import numpy as np

from honestone.data.feature_encoding import compressing_bytes, estimated_width
from honestone.data.graph import Graph
from honestone.data.result import Result
from honestone.data.storage import formerly
from honestone.data.tables import Coded
from honestone.embeddings.graphstone import network, training
from honestone.embeddings.graphstone.anchors import anchor_topics
from honestone.embeddings.graphstone.options import Aggregator, GraphstoneOptions
from honestone.embeddings.graphstone.topics import INPUT_WORDS, FindTopics, Topics, fitting_bytes, walking_bytes
from honestone.embeddings.requirements import Requirements
from honestone.embeddings.result import vector_result
from honestone.embeddings.summary import GraphstoneSummary
from honestone.kernels import lanes
from honestone.kernels.mixtures import affinities
from honestone.numerics.arrays import Floats, chunks, reciprocal, unit_rows
from honestone.numerics.pca import PCA
from honestone.numerics.sparse import SparseMatrix, mean_over_neighbours, smooth
from honestone.runtime.peak_memory import FLOAT32, FLOAT64, THREADS, eigh_bytes, panel_bytes, vector_bytes
from honestone.runtime.progress import Progress, silent
from honestone.search.query import SearchData

MAX_FEATURES = 256
NETWORK_WEIGHT = 0.5  # in the blend, against 1 for the smoothed features; chosen on Cora
SCALED_ROWS = 20_000  # the structural inputs' mean and spread come from about this many nodes
LAST_LOSSES = 25  # the steps that `last_loss` averages


@dataclass(frozen=True, kw_only=True)
class GraphstoneModel:
    method: Literal["graphstone"] = "graphstone"
    requirements: Annotated[Requirements, formerly("needs", now="requirements")]
    pca: Annotated[PCA | None, formerly("compression", now="pca")] = None  # of the features, if they are used
    topics: Topics
    mean: Floats  # of each structural input
    scale: Floats
    aggregator: Aggregator
    weights: network.Weights
    blend: Floats | None = None  # from the network's vector and the smoothed features to the final vector


GraphstoneResult: TypeAlias = Result[GraphstoneSummary, SearchData, GraphstoneModel]


@dataclass(frozen=True)
class Ablation:
    """Departures from the method, for the benchmark."""

    find_topics: FindTopics = anchor_topics
    structural_view: bool = True
    fused_only: bool = False


def fit(
    graph: Graph, options: GraphstoneOptions, progress: Progress = silent, ablation: Ablation | None = None
) -> GraphstoneResult:
    ablation = ablation or Ablation()
    progress("finding topics")
    topics = Topics.fit(graph, options, ablation.find_topics)
    requirements = Requirements().with_features(graph.features if options.use_features else None)
    pca = PCA.fit(requirements.feature_values(graph), MAX_FEATURES) if requirements.features else None
    mixtures, structure = topics.describe(graph, progress)

    progress("aggregating")
    mean, scale = _fit_scale(structure)
    untrained = GraphstoneModel(
        requirements=requirements,
        pca=pca,
        topics=topics,
        mean=mean,
        scale=scale,
        aggregator=options.aggregator,
        weights={},
    )
    aggregator, views = network_inputs(graph, untrained, mixtures, structure)
    del structure  # so that `network.forward` can free it
    if not ablation.structural_view:
        del views[-1]

    rng = np.random.default_rng(options.seed)
    widths = [inputs.shape[1] for inputs, _ in views]
    weights = network.initial_weights(widths, options.dimensions, rng, ablation.fused_only)
    steps = options.training_steps or (training.STEPS_WITH_FEATURES if pca else training.STEPS_WITHOUT_FEATURES)
    losses = training.train(weights, views, training.batches(aggregator, rng), steps, options.learning_rate, progress)
    model = replace(untrained, weights=weights)

    progress("embedding")
    vectors = unit_rows(network.forward(weights, views, aggregator))
    if pca and options.smoothing:
        both = _beside_smoothed_features(graph, vectors, pca.apply(requirements.feature_values(graph)))
        blend = _main_axes(both, options.dimensions)
        model, vectors = replace(model, blend=blend), unit_rows(both @ blend)
    result = _result(graph, model, vectors, mixtures)
    trained = {"training_steps": steps, "first_loss": losses[0], "last_loss": float(np.mean(losses[-LAST_LOSSES:]))}
    return replace(result, summary=result.summary.model_copy(update=trained))


def apply(graph: Graph, model: GraphstoneModel, progress: Progress = silent) -> GraphstoneResult:
    mixtures, structure = model.topics.describe(graph, progress)
    progress("aggregating")
    aggregator, views = network_inputs(graph, model, mixtures, structure)
    del structure  # so that `network.forward` can free it

    progress("embedding")
    vectors = unit_rows(network.forward(model.weights, views, aggregator))
    if model.pca and model.blend is not None:
        both = _beside_smoothed_features(graph, vectors, model.pca.apply(model.requirements.feature_values(graph)))
        vectors = unit_rows(both @ model.blend)
    return _result(graph, model, vectors, mixtures)


def peak_bytes(graph: Graph, options: GraphstoneOptions) -> float:
    nodes, dimensions = graph.node_count, options.dimensions
    used_features = graph.features if options.use_features else None
    features = min(estimated_width(used_features), MAX_FEATURES) if used_features else 0
    compressing = compressing_bytes(used_features, MAX_FEATURES) if used_features else 0
    views, structure_width = 2 if features else 1, options.topics + INPUT_WORDS

    inputs = 2 * (panel_bytes(nodes, structure_width) + panel_bytes(nodes, features))  # and their neighbours' means
    feature_copies = 2 * FLOAT32 * nodes * features  # the components, and scaled
    making_inputs = inputs / 2 + max(walking_bytes(nodes, options), compressing + feature_copies)
    sampler_tables = 6 * FLOAT64 * nodes + 2 * 2 * FLOAT32 * graph.edge_count  # with the plain mean that they come from
    learning = inputs + sampler_tables + training.training_bytes(nodes, structure_width + features, dimensions, views)

    vectors, hidden_layers = vector_bytes(nodes, dimensions), views * panel_bytes(nodes, network.HIDDEN)
    head = 5 * THREADS * vector_bytes(min(nodes, network.PIECE_ROWS), dimensions)
    forward = hidden_layers + max(inputs, hidden_layers + vectors + head)
    blending = 0.0
    if features and options.smoothing:
        side_by_side, smoothing = vector_bytes(nodes, dimensions + features), 4 * panel_bytes(nodes, features)
        axes = 2 * FLOAT64 * (dimensions + features) ** 2 + eigh_bytes(dimensions + features)
        blending = vectors + side_by_side + max(vectors + smoothing, compressing + feature_copies, axes)

    mixtures = FLOAT32 * options.topics * nodes
    aggregator = 2 * 2 * FLOAT32 * graph.edge_count  # from both ends, before and after averaging
    held = mixtures + aggregator + network.weights_bytes(structure_width + features, dimensions, views)
    return max(fitting_bytes(nodes, options), held + max(making_inputs, learning, forward, blending))


def network_inputs(
    graph: Graph, model: GraphstoneModel, mixtures: Floats, structure: Floats
) -> tuple[SparseMatrix, list[network.View]]:
    """The aggregator; and the view of the features, if any, then that of the structure. Scales `structure` in place."""
    structure -= model.mean
    structure *= model.scale
    weights = np.ones(len(graph.indices), np.float32)
    if model.aggregator == "topic":
        affinities(graph.indptr, graph.indices, mixtures, weights)
    aggregator = SparseMatrix(graph.indptr, graph.indices, weights).averaging()

    panels = [structure]
    if model.pca:
        features = model.pca.apply(model.requirements.feature_values(graph))
        panels.insert(0, lanes.panel_of(features * features.shape[1] ** 0.5))
    return aggregator, [(panel, aggregator.multiply(panel, lanes.panel(*panel.shape))) for panel in panels]


def _fit_scale(structure: Floats) -> tuple[Floats, Floats]:
    """Each column's mean, and one over its spread. A column that does not vary is scaled to zero."""
    sample = structure[:: -(-len(structure) // SCALED_ROWS)]
    spread = sample.std(axis=0, dtype=np.float64)
    mean = sample.mean(axis=0, dtype=np.float64)
    return mean.astype(np.float32), reciprocal(spread * (spread > 1e-4)).astype(np.float32)


def _beside_smoothed_features(graph: Graph, vectors: Floats, features: Floats) -> Floats:
    return np.hstack([NETWORK_WEIGHT * vectors, smooth(features, mean_over_neighbours(graph.indptr, graph.indices))])


def _main_axes(rows: Floats, count: int) -> Floats:
    gram = sum((rows[chunk].T @ rows[chunk]).astype(np.float64) for chunk in chunks(len(rows), 8192))
    return np.linalg.eigh(gram)[1][:, ::-1][:, :count].astype(np.float32)


def _result(graph: Graph, model: GraphstoneModel, vectors: Floats, mixtures: Floats) -> GraphstoneResult:
    summary = GraphstoneSummary(used_features=model.pca is not None, topics=model.topics.summaries(graph, mixtures))
    return vector_result(
        graph.ids,
        vectors,
        summary,
        model,
        topics={"node": Coded.each_of(graph.ids), "mixture": mixtures},
        walk_topics=model.topics.table(),
    )
