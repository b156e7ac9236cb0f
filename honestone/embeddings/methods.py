"""Any embedding method behind one call."""

from typing import TypeAlias

from honestone.data.feature_encoding import encoding_bytes
from honestone.data.graph import Graph
from honestone.data.result import Result
from honestone.embeddings.graphstone import model as graphstone
from honestone.embeddings.graphstone.model import GraphstoneModel
from honestone.embeddings.graphstone.options import GraphstoneOptions
from honestone.embeddings.hone import memory as hone_memory
from honestone.embeddings.hone import paper, role
from honestone.embeddings.hone.options import HoneOptions, HoneRoleOptions
from honestone.embeddings.hone.paper import HoneModel
from honestone.embeddings.hone.role import HoneRoleModel
from honestone.embeddings.options import MethodOptions
from honestone.embeddings.summary import EmbeddingSummary
from honestone.errors import InputError
from honestone.motifs.census import Counter, census_bytes, count_orbits
from honestone.runtime.progress import Progress, silent
from honestone.search.query import SearchData

EmbeddingModel: TypeAlias = HoneRoleModel | HoneModel | GraphstoneModel
Embedding: TypeAlias = Result[EmbeddingSummary, SearchData, EmbeddingModel]


def embed(
    graph: Graph, options: MethodOptions, progress: Progress = silent, count: Counter = count_orbits
) -> Embedding:
    """Fit the method that the options belong to."""
    match options:
        case HoneRoleOptions():
            return role.fit(graph, options, progress, count)
        case HoneOptions():
            return paper.fit(graph, options, progress, count)
        case GraphstoneOptions():
            return graphstone.fit(graph, options, progress)


def apply(graph: Graph, model: EmbeddingModel, progress: Progress = silent, count: Counter = count_orbits) -> Embedding:
    """Embed a graph with an earlier result's model, and no fitting."""
    model = check_transfers(model, graph)
    if isinstance(model, GraphstoneModel):
        return graphstone.apply(graph, model, progress)
    return role.apply(graph, model, progress, count)


def check_options(graph: Graph, options: MethodOptions) -> None:
    """Raise if the options ask for something that the graph lacks."""
    if isinstance(options, HoneOptions):
        paper.check(graph, options)


def check_transfers(model: EmbeddingModel, graph: Graph) -> HoneRoleModel | GraphstoneModel:
    """Returns the model if it can be applied to this graph, and raises otherwise."""
    if isinstance(model, HoneModel):
        raise InputError(
            "The model rests on the method `hone`, which cannot be applied to another graph: its vectors are tied "
            "to the graph that it was fitted on. Use `hone-role` or `graphstone`, which can."
        )
    model.requirements.check(graph)
    return model


def vector_width(graph: Graph, options: MethodOptions) -> int:
    """The most columns that `Result.vectors` may have."""
    if isinstance(options, HoneRoleOptions):
        return role.vector_width(graph, options)
    appended = hone_memory.appended_width(graph, options) if isinstance(options, HoneOptions) else 0
    return options.dimensions + appended


def filled_width(graph: Graph, options: MethodOptions) -> int:
    """The most columns of the vectors that may hold more than rounding errors."""
    match options:
        case HoneRoleOptions():
            return role.vector_width(graph, options)
        case HoneOptions():
            empty = max(options.dimensions - hone_memory.max_rank(graph, options), 0)
            return vector_width(graph, options) - empty
        case GraphstoneOptions():
            return options.dimensions


def peak_bytes(graph: Graph, options: MethodOptions, available: float, *, counts_motifs: bool = True) -> float:
    """Set `counts_motifs` to false if the caller holds the motif counts, and adds their size itself."""
    census = census_bytes(graph) if counts_motifs else 0
    uses_features = options.diffusion if isinstance(options, HoneOptions) else options.use_features
    encoding = encoding_bytes(graph.features) if graph.features and uses_features else 0
    match options:
        case HoneRoleOptions():
            return encoding + role.peak_bytes(graph, options, census)
        case HoneOptions():
            return encoding + hone_memory.peak_bytes(graph, options, census, available)
        case GraphstoneOptions():
            return encoding + graphstone.peak_bytes(graph, options)
