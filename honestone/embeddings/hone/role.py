"""`hone-role`: HONE's diffused motif counts and its global factor, without its singular vectors.

Singular vectors tell mirror images apart. Everything here depends on a node's surroundings alone, so equal
roles get equal vectors, and the fitted scales and axes apply to any other graph. The design was chosen on planted
roles; `docs/methods.md` lists what else was tried.
"""

from typing import Any

import numpy as np

from honestone.data.graph import Graph
from honestone.data.result import Result
from honestone.embeddings.hone.global_factor import NOISE, Block, Concatenation, principal_axes
from honestone.embeddings.hone.motif_graph import motif_graph
from honestone.embeddings.hone.options import HoneRoleOptions
from honestone.embeddings.hone.traits import direction_traits, strength_traits
from honestone.embeddings.requirements import Requirements
from honestone.kernels import lanes
from honestone.motifs.catalogue import EDGE_ORBITS
from honestone.motifs.census import Census
from honestone.numerics.arrays import Floats
from honestone.numerics.pca import PCA
from honestone.runtime.progress import Progress, silent

LEAST_SPREAD = 0.25  # of a log count; dividing by less would let a rare motif outweigh all else
DECAY = 0.5  # with each step away from the node
MOST_FEATURES = 32


def embed(
    graph: Graph,
    census: Census,
    options: HoneRoleOptions,
    progress: Progress = silent,
    fitted: dict[str, Any] | None = None,
) -> Result:
    """Fit a model to the graph, or with `fitted` apply an earlier one."""
    progress("diffusing")
    model = fitted or _fit_inputs(graph, options)
    counts = _log_counts(graph, census, model)
    if not fitted:
        model |= {"mean": counts.mean(axis=1), "spread": np.maximum(counts.std(axis=1), LEAST_SPREAD)}
    counts -= model["mean"][:, None]
    counts /= model["spread"][:, None]
    parts = [counts.T, *_features(graph, census, model)]
    columns = sum(part.shape[1] for part in parts)
    blocks, order = _diffuse(lanes.panel_of(*parts), census), census.order
    del census, counts, parts  # the vectors need the room

    progress("global factor")
    joined = Concatenation(blocks, graph.node_count)
    if not fitted:
        model |= _fit_axes(joined, blocks, columns, options.dimensions)
    vectors = joined.project(model["axes"], order, model["shift"])
    return Result.of_vectors(graph.ids, vectors, {"rank": model["rank"]}, **model)


def _fit_inputs(graph: Graph, options: HoneRoleOptions) -> dict[str, Any]:
    names = graph.features.names if graph.features and options.use_features else []
    needs = Requirements(graph.directions is not None, graph.weights is not None, names)
    model: dict[str, Any] = {"method": options.method, "needs": vars(needs)}
    if graph.weights is not None:  # so that it does not matter whether weights are in cents or in millions
        model["weight_unit"] = float(np.median(graph.weights[graph.weights > 0])) if graph.weights.any() else 1.0
    if options.use_features:
        model["compression"] = vars(PCA.fit(needs.feature_values(graph), MOST_FEATURES))
    return model


def _log_counts(graph: Graph, census: Census, model: dict[str, Any]) -> Floats:
    """A row per orbit or trait, a column per node."""
    needs, counts = Requirements(**model["needs"]), census.sums(np.float64)
    traits = list(direction_traits(graph).values()) if needs.directed else []
    if needs.weighted:
        strengths = strength_traits(graph, needs.directed)
        traits += [strength / model["weight_unit"] for strength in strengths.values()]
    if traits:
        counts = np.vstack([counts, *(trait[census.order] for trait in traits)])
    return np.log1p(counts, out=counts)


def _features(graph: Graph, census: Census, model: dict[str, Any]) -> list[Floats]:
    """Scaled to weigh as much in all as the motifs do."""
    if "compression" not in model:
        return []
    compressed = PCA(**model["compression"]).apply(Requirements(**model["needs"]).feature_values(graph))
    return [compressed[census.order] * len(EDGE_ORBITS) ** 0.5]


def _diffuse(profiles: Floats, census: Census) -> list[Block]:
    """The profiles; their means over one and two steps along edges; and over one step along triangles."""
    rows, width = profiles.shape
    step = census.edges.matrix().averaging(DECAY)
    near = step.multiply(profiles, lanes.panel(rows, width))
    along_edges = Block([profiles, near, step.multiply(near, lanes.panel(rows, width))])

    triangles = motif_graph(census, "triangle")
    if triangles is None:  # the columns must still be there, for a graph that does have triangles
        return [along_edges, Block([lanes.panel(0, width)], np.empty(0, int))]
    own = profiles if triangles.nodes is None else lanes.panel_of(profiles[triangles.nodes])
    shared = triangles.matrix().averaging(DECAY).multiply(own, lanes.panel(len(own), width))
    return [along_edges, Block([shared], triangles.nodes)]


def _fit_axes(joined: Concatenation, blocks: list[Block], columns: int, dimensions: int) -> dict[str, Any]:
    panels = [panel for block in blocks for panel in block.panels]
    nodes = len(panels[0])
    mean = np.concatenate([np.einsum("ij->j", panel, dtype=np.float64) for panel in panels]) / nodes
    covariance = joined.gram() / nodes - np.outer(mean, mean)
    used = np.flatnonzero(np.arange(len(mean)) % panels[0].shape[1] < columns)
    axes, variances = principal_axes(covariance, used, dimensions)

    # Halfway to whitening, so that size alone does not decide what is near. Axes along which this graph does not
    # vary are kept at the first one's weight, since another graph may vary along them.
    real = variances > NOISE * max(variances[0], NOISE)
    weights = np.where(real, variances, variances[0] if real[0] else 1) ** -0.25
    axes *= weights / (np.sqrt((variances * weights**2)[real].sum()) or 1)

    # A constant in the last place keeps the average node from being the zero vector, whose cosine is undefined,
    # and lets cosine tell a hub from a smaller hub in the same direction.
    shift = -mean @ axes
    shift[-1] += 1
    return {"axes": axes.astype(np.float32), "shift": shift.astype(np.float32), "rank": int(real.sum())}
