"""`hone-role`: HONE's diffused motif counts and its global factor, without its singular vectors.

Singular vectors tell mirror images apart. Everything here depends on a node's surroundings alone, so equal
roles get equal vectors, and the fitted scales and axes apply to any other graph. The design was chosen on planted
roles; `docs/methods.md` lists what else was tried.
"""

from dataclasses import dataclass, replace
from typing import Annotated, Literal, TypeAlias

import numpy as np

from honestone.data.feature_encoding import compressing_bytes, estimated_width
from honestone.data.features import Features
from honestone.data.graph import Graph
from honestone.data.result import Result
from honestone.data.storage import formerly
from honestone.data.tables import Packed
from honestone.embeddings.hone.global_factor import NOISE, principal_axes
from honestone.embeddings.hone.options import HoneRoleOptions
from honestone.embeddings.hone.profiles import PANELS, Diffused, NodeCounts
from honestone.embeddings.hone.traits import TIME_TRAITS, graph_traits, recent_bytes, requirements_for, trait_names
from honestone.embeddings.options import MethodOptions
from honestone.embeddings.requirements import Requirements
from honestone.embeddings.result import vector_result
from honestone.embeddings.summary import HoneRoleSummary
from honestone.motifs.catalogue import EDGE_ORBITS
from honestone.motifs.census import Counter, edges_bytes, sums_bytes
from honestone.numerics.arrays import Floats
from honestone.numerics.pca import PCA
from honestone.runtime.peak_memory import FLOAT32, FLOAT64, INT32, output_bytes, panel_bytes, vector_bytes
from honestone.runtime.progress import Progress
from honestone.runtime.threads import one_blas_thread
from honestone.search.query import SearchData

MIN_SPREAD = 0.25  # of a log count; dividing by less would let a rare motif outweigh all else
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
    dimensions: int | None = None  # the full length, if the axes give `Packed` vectors


HoneRoleResult: TypeAlias = Result[HoneRoleSummary, SearchData, HoneRoleModel]


def fit(graph: Graph, options: HoneRoleOptions, progress: Progress, count: Counter) -> HoneRoleResult:
    requirements = requirements_for(graph, []).with_features(graph.features if options.use_features else None)
    pca = PCA.fit(requirements.feature_values(graph), MAX_FEATURES) if options.use_features else None
    weight_unit = _median_weight(graph)

    progress("counting motifs")
    counts = _node_counts(graph, count, requirements, weight_unit)
    progress("diffusing")
    mean, deviation = counts.mean_and_deviation()
    spread = np.maximum(deviation, MIN_SPREAD)
    spread[_conduct_rows(requirements)] /= CONDUCT_WEIGHT
    diffused = counts.diffuse(mean, spread, feature_profiles(graph.features, requirements, pca) if pca else None)
    del counts  # the vectors need the room

    progress("global factor")
    with one_blas_thread():
        axes, shift, rank = _fit_axes(diffused, _stored_width(PANELS * diffused.profile_width, options))
        model = HoneRoleModel(
            requirements=requirements,
            weight_unit=weight_unit,
            pca=pca,
            mean=mean,
            spread=spread,
            axes=axes,
            shift=shift,
            rank=rank,
            dimensions=options.dimensions if len(shift) < options.dimensions else None,
        )
        return _project(graph, diffused, model)


def apply(graph: Graph, model: HoneRoleModel, progress: Progress, count: Counter) -> HoneRoleResult:
    progress("counting motifs")
    counts = _node_counts(graph, count, model.requirements, model.weight_unit)
    progress("diffusing")
    features = feature_profiles(graph.features, model.requirements, model.pca) if model.pca else None
    diffused = counts.diffuse(model.mean, model.spread, features)
    del counts, features  # the vectors need the room

    progress("global factor")
    with one_blas_thread():
        return _project(graph, diffused, model)


def peak_bytes(graph: Graph, options: HoneRoleOptions, census_bytes: int) -> float:
    """`census_bytes` is 0 if the caller holds the census."""
    nodes, trait_count = graph.node_count, len(trait_names(requirements_for(graph, [])))
    node_counts = min(census_bytes, edges_bytes(graph) + sums_bytes(graph) + output_bytes(INT32 * graph.edge_count))
    traits = FLOAT64 * trait_count * nodes
    median_weight = 0 if graph.weights is None else (1 + FLOAT64) * len(graph.indices)  # a flag, and a copy
    making_traits = max(median_weight, node_counts + 2 * traits + recent_bytes(graph))
    compressing = features = 0.0
    if graph.features and options.use_features:
        compressing = node_counts + traits + compressing_bytes(graph.features, MAX_FEATURES)
        features = vector_bytes(nodes, MAX_FEATURES)
    panels = output_bytes(PANELS * panel_bytes(nodes, _profile_width(graph, options)))
    diffusing = node_counts + traits + features + panels
    rank_and_norms = (INT32 + 2 * FLOAT32) * nodes
    vectors = output_bytes(vector_bytes(nodes, vector_width(graph, options)))
    projecting = panels + vectors + profile_bytes(graph, options) + rank_and_norms
    return max(census_bytes, making_traits, compressing, diffusing, projecting)


def vector_width(graph: Graph, options: HoneRoleOptions) -> int:
    return _stored_width(PANELS * _profile_width(graph, options), options)


def profile_bytes(graph: Graph, options: MethodOptions) -> int:
    """What a result keeps, to place new nodes. Another method keeps nothing."""
    width = _profile_width(graph, options) if isinstance(options, HoneRoleOptions) else 0
    return output_bytes(FLOAT32 * graph.node_count * width)


def feature_profiles(features: Features | None, requirements: Requirements, pca: PCA) -> Floats:
    """They are scaled to weigh as much in all as the motifs do."""
    return pca.apply(requirements.encode(features)) * len(EDGE_ORBITS) ** 0.5  # type: ignore[no-any-return]


def _profile_width(graph: Graph, options: HoneRoleOptions) -> int:
    features = min(estimated_width(graph.features), MAX_FEATURES) if graph.features and options.use_features else 0
    return len(EDGE_ORBITS) + len(trait_names(requirements_for(graph, []))) + features


def _median_weight(graph: Graph) -> float:
    if graph.weights is None or not graph.weights.any():
        return 1.0
    nonzero = graph.weights[graph.weights != 0]
    return float(np.median(np.abs(nonzero, out=nonzero), overwrite_input=True))


def _stored_width(max_rank: int, options: HoneRoleOptions) -> int:
    """Past the rank come zeros, of which `Packed` keeps one, and then a constant."""
    return min(options.dimensions, max_rank + 2)


def _node_counts(graph: Graph, count: Counter, requirements: Requirements, weight_unit: float) -> NodeCounts:
    counts = NodeCounts.of(count(graph))  # first, so that the rest of the census is freed
    return replace(counts, traits=list(graph_traits(graph, requirements, weight_unit).values()))


def _conduct_rows(requirements: Requirements) -> list[int]:
    """The rows of the log counts that hold times and negative strengths."""
    names = [*EDGE_ORBITS, *trait_names(requirements)]
    return [row for row, name in enumerate(names) if name in TIME_TRAITS or name.startswith("negative")]


def _fit_axes(diffused: Diffused, dimensions: int) -> tuple[Floats, Floats, int]:
    """The model's axes, shift and rank."""
    (mean, covariance), panel_width = diffused.mean_and_covariance(), diffused.panels[0].shape[1]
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


def _project(graph: Graph, diffused: Diffused, model: HoneRoleModel) -> HoneRoleResult:
    vectors, profiles = diffused.project(model.axes, model.shift)
    column = Packed(vectors, model.dimensions) if model.dimensions else vectors
    result = vector_result(graph.ids, column, HoneRoleSummary(rank=model.rank), model)
    return replace(result, index=replace(result.index, profiles=profiles))
