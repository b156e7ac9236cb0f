"""`hone-role`: HONE's diffused motif counts and its global factor, without its singular vectors.

Singular vectors tell mirror images apart. Everything here depends on a node's surroundings alone, so equal
roles get equal vectors, and the fitted scales and axes apply to any other graph. The design was chosen on planted
roles; `docs/methods.md` lists what else was tried.
"""

from dataclasses import dataclass, replace
from typing import Annotated, Literal, TypeAlias

import numpy as np

from honestone.data.feature_encoding import estimated_width
from honestone.data.features import Features
from honestone.data.graph import Graph
from honestone.data.result import Result
from honestone.data.storage import formerly
from honestone.embeddings.hone.global_factor import NOISE, Block, Concatenation, principal_axes
from honestone.embeddings.hone.motif_graph import motif_graph
from honestone.embeddings.hone.options import HoneRoleOptions
from honestone.embeddings.hone.traits import TIME_TRAITS, graph_traits, requirements_for, trait_names
from honestone.embeddings.options import MethodOptions
from honestone.embeddings.requirements import Requirements
from honestone.embeddings.result import vector_result
from honestone.embeddings.summary import HoneRoleSummary
from honestone.kernels import lanes
from honestone.motifs.catalogue import EDGE_ORBITS
from honestone.motifs.census import Census, Counter
from honestone.numerics.arrays import Floats, Ints
from honestone.numerics.pca import PCA
from honestone.runtime.peak_memory import FLOAT32, FLOAT64, INT32, INT64, panel_bytes, vector_bytes
from honestone.runtime.progress import Progress
from honestone.search.query import SearchData

MIN_SPREAD = 0.25  # of a log count; dividing by less would let a rare motif outweigh all else
DECAY = 0.5  # with each step away from the node
MAX_FEATURES = 32
# The motif counts mostly rise and fall together, and would drown the few traits of time and sign.
CONDUCT_WEIGHT = 2.0


@dataclass(frozen=True, kw_only=True)
class HoneRoleModel:
    method: Literal["hone-role"] = "hone-role"
    requirements: Annotated[Requirements, formerly("needs", now="requirements")]
    weight_unit: float = 1.0  # so that it does not matter whether weights are in cents or in millions
    pca: Annotated[PCA | None, formerly("compression", now="pca")] = None  # of the features, if they are used
    mean: Floats  # of each log count
    spread: Floats
    axes: Floats  # a vector is `diffused profile @ axes + shift`
    shift: Floats
    rank: int


HoneRoleResult: TypeAlias = Result[HoneRoleSummary, SearchData, HoneRoleModel]


@dataclass(frozen=True)
class _Diffused:
    """Each node's profile beside its neighbours' mean profiles. Row r belongs to node `order[r]`."""

    matrix: Concatenation
    panels: list[Floats]
    profile_width: int  # each panel's columns, less its padding
    order: Ints


def fit(graph: Graph, options: HoneRoleOptions, progress: Progress, count: Counter) -> HoneRoleResult:
    requirements = requirements_for(graph, []).with_features(graph.features if options.use_features else None)
    pca = PCA.fit(requirements.feature_values(graph), MAX_FEATURES) if options.use_features else None
    weight_unit = _median_weight(graph)

    progress("counting motifs")
    census = count(graph)
    progress("diffusing")
    log_counts = _log_counts(graph, census, requirements, weight_unit)
    mean, spread = log_counts.mean(axis=1), np.maximum(log_counts.std(axis=1), MIN_SPREAD)
    spread[_conduct_rows(requirements)] /= CONDUCT_WEIGHT
    diffused = _diffuse(census, _standardise(log_counts, mean, spread), *_features(graph, census, requirements, pca))
    del census, log_counts  # the vectors need the room

    progress("global factor")
    axes, shift, rank = _fit_axes(diffused, options.dimensions)
    model = HoneRoleModel(
        requirements=requirements,
        weight_unit=weight_unit,
        pca=pca,
        mean=mean,
        spread=spread,
        axes=axes,
        shift=shift,
        rank=rank,
    )
    return _project(graph, diffused, model)


def apply(graph: Graph, model: HoneRoleModel, progress: Progress, count: Counter) -> HoneRoleResult:
    progress("counting motifs")
    census = count(graph)
    progress("diffusing")
    profiles = _standardise(_log_counts(graph, census, model.requirements, model.weight_unit), model.mean, model.spread)
    diffused = _diffuse(census, profiles, *_features(graph, census, model.requirements, model.pca))
    del census, profiles  # the vectors need the room

    progress("global factor")
    return _project(graph, diffused, model)


def peak_bytes(graph: Graph, options: HoneRoleOptions, census_bytes: int) -> float:
    nodes = graph.node_count
    traits = len(trait_names(requirements_for(graph, [])))
    panels = 4 * panel_bytes(nodes, _profile_width(graph, options))  # the profiles, and their three diffusions
    log_counts = FLOAT64 * (len(EDGE_ORBITS) + traits) * nodes
    # For each entry: its row, which `bincount` copies as int64, and a weight. Stacking copies the traits twice.
    making_traits = census_bytes + 3 * log_counts + (INT32 + INT64 + FLOAT64) * len(graph.indices) if traits else 0
    edge_weights = 2 * 2 * FLOAT32 * graph.edge_count  # from both ends, before and after averaging
    diffusing = census_bytes + log_counts + edge_weights + panels
    projecting = panels + vector_bytes(nodes, options.dimensions) + profile_bytes(graph, options)
    return max(making_traits, diffusing, projecting)


def profile_bytes(graph: Graph, options: MethodOptions) -> int:
    """What a result keeps, to place new nodes. Another method keeps nothing."""
    return FLOAT32 * graph.node_count * _profile_width(graph, options) if isinstance(options, HoneRoleOptions) else 0


def feature_profiles(features: Features | None, requirements: Requirements, pca: PCA) -> Floats:
    """They are scaled to weigh as much in all as the motifs do."""
    return pca.apply(requirements.encode(features)) * len(EDGE_ORBITS) ** 0.5  # type: ignore[no-any-return]


def _profile_width(graph: Graph, options: HoneRoleOptions) -> int:
    features = min(estimated_width(graph.features), MAX_FEATURES) if graph.features and options.use_features else 0
    return len(EDGE_ORBITS) + len(trait_names(requirements_for(graph, []))) + features


def _median_weight(graph: Graph) -> float:
    if graph.weights is None or not graph.weights.any():
        return 1.0
    return float(np.median(abs(graph.weights[graph.weights != 0])))


def _log_counts(graph: Graph, census: Census, requirements: Requirements, weight_unit: float) -> Floats:
    """A row for each orbit or trait, and a column for each node."""
    counts = census.sums(np.float64)
    if traits := graph_traits(graph, requirements, weight_unit):
        counts = np.vstack([counts, *(trait[census.order] for trait in traits.values())])
    return np.log1p(counts, out=counts)


def _conduct_rows(requirements: Requirements) -> list[int]:
    """The rows of the log counts that hold times and negative strengths."""
    names = [*EDGE_ORBITS, *trait_names(requirements)]
    return [row for row, name in enumerate(names) if name in TIME_TRAITS or name.startswith("negative")]


def _standardise(log_counts: Floats, mean: Floats, spread: Floats) -> Floats:
    """Works in place, and returns a row for each node."""
    log_counts -= mean[:, None]
    log_counts /= spread[:, None]
    return log_counts.T


def _features(graph: Graph, census: Census, requirements: Requirements, pca: PCA | None) -> list[Floats]:
    """One matrix, or none."""
    return [feature_profiles(graph.features, requirements, pca)[census.order]] if pca else []


def _diffuse(census: Census, *profile_parts: Floats) -> _Diffused:
    """The profiles; their means over one and two steps along edges; and their mean over one step along triangles."""
    profiles = lanes.panel_of(*profile_parts)
    step = census.edges.matrix().averaging(DECAY)
    one_step = step.multiply(profiles, lanes.panel(*profiles.shape))
    along_edges = Block([profiles, one_step, step.multiply(one_step, lanes.panel(*profiles.shape))])
    blocks = [along_edges, _along_triangles(census, profiles)]
    return _Diffused(
        matrix=Concatenation(blocks, len(profiles)),
        panels=[panel for block in blocks for panel in block.panels],
        profile_width=sum(part.shape[1] for part in profile_parts),
        order=census.order,
    )


def _along_triangles(census: Census, profiles: Floats) -> Block:
    triangles = motif_graph(census, "triangle")
    if triangles is None:  # the columns must still be there, for another graph that does have triangles
        return Block([lanes.panel(0, profiles.shape[1])], np.empty(0, int))
    if triangles.nodes is not None:
        profiles = lanes.panel_of(profiles[triangles.nodes])
    means = triangles.matrix().averaging(DECAY).multiply(profiles, lanes.panel(*profiles.shape))
    return Block([means], triangles.nodes)


def _fit_axes(diffused: _Diffused, dimensions: int) -> tuple[Floats, Floats, int]:
    """The model's axes, shift and rank."""
    nodes, panel_width = diffused.panels[0].shape
    mean = np.concatenate([np.einsum("ij->j", panel, dtype=np.float64) for panel in diffused.panels]) / nodes
    covariance = diffused.matrix.gram() / nodes - np.outer(mean, mean)
    not_padding = np.flatnonzero(np.arange(len(mean)) % panel_width < diffused.profile_width)
    axes, variances = principal_axes(covariance, not_padding, dimensions)

    # Halfway to whitening, so that size alone does not decide what is near. Axes along which this graph does not
    # vary are kept at the first one's weight, since another graph may vary along them.
    varies = variances > NOISE * max(variances[0], NOISE)
    weights = np.where(varies, variances, variances[0] if varies[0] else 1) ** -0.25
    axes *= weights / (np.sqrt((variances * weights**2)[varies].sum()) or 1)

    # A constant in the last place keeps the average node from being the zero vector, whose cosine is undefined,
    # and lets cosine tell a hub from a smaller hub in the same direction.
    shift = -mean @ axes
    shift[-1] += 1
    return axes.astype(np.float32), shift.astype(np.float32), int(varies.sum())


def _project(graph: Graph, diffused: _Diffused, model: HoneRoleModel) -> HoneRoleResult:
    vectors = diffused.matrix.project(model.axes, diffused.order, model.shift)
    profiles = np.empty((graph.node_count, diffused.profile_width), np.float32)
    profiles[diffused.order] = diffused.panels[0][:, : diffused.profile_width]
    result = vector_result(graph.ids, vectors, HoneRoleSummary(rank=model.rank), model)
    return replace(result, index=replace(result.index, profiles=profiles))
