"""HONE as published: factor each power of each motif graph, then factor those factors together."""

import numpy as np

from honestone.arrays import Floats, reciprocal
from honestone.compression import Compression
from honestone.errors import InputError
from honestone.graph import Graph
from honestone.hone.global_factor import NOISE, Block, Concatenation, principal_axes
from honestone.hone.local_factor import leading_vectors
from honestone.hone.motif_graph import MotifGraph, motif_graph
from honestone.hone.operators import Operator, matrix_function
from honestone.hone.options import HoneOptions
from honestone.kernels import lanes
from honestone.motifs.census import Census
from honestone.progress import Progress, silent
from honestone.result import Result

MOST_FEATURES = 128  # each is diffused along every motif, so wider tables are cut to their principal components


def embed(graph: Graph, census: Census, options: HoneOptions, progress: Progress = silent) -> Result:
    progress("local factors")
    attributes = _attributes(graph, census) if options.diffusion else None

    blocks = {}
    work = lanes.panel(2 * graph.node_count, options.local_dimensions)
    for position, motif in enumerate(options.motifs):
        progress("local factors", position / len(options.motifs))
        if weighted := motif_graph(census, motif, options.delta):
            blocks[motif] = _local_block(weighted, attributes, options, work)
    if not blocks:
        raise InputError(
            f"No edge is in {options.delta} or more of these motifs: {', '.join(options.motifs)}. "
            "Choose other motifs, or lower delta."
        )
    order = census.order
    del census, attributes, work, weighted  # the vectors need the room

    progress("global factor")
    joined = Concatenation(list(blocks.values()), graph.node_count)
    gram = joined.gram()
    axes, energies = principal_axes(gram, np.flatnonzero(gram.diagonal()), options.dimensions)
    rank = int(np.count_nonzero(energies > NOISE * energies[0]))
    axes[:, rank:] = 0
    absent = [motif for motif in options.motifs if motif not in blocks]
    return Result.of_vectors(graph.ids, joined.project(axes, order), {"rank": rank, "absent_motifs": absent})


def _attributes(graph: Graph, census: Census) -> Floats:
    """The sum, mean and maximum of each orbit over a node's edges (section 4.3), then the graph's features."""
    sums = census.sums(np.float64)
    parts = [sums.T, (sums / np.maximum(census.edges.degrees, 1)).T, census.maxima().T]
    if graph.features:
        parts.append(Compression.fit(graph.features.values, MOST_FEATURES).apply(graph.features.values)[census.order])
    return _unit_columns(lanes.panel_of(*parts))


def _local_block(weighted: MotifGraph, attributes: Floats | None, options: HoneOptions, work: Floats) -> Block:
    """One motif's singular vectors at each step, then its diffused attributes."""
    rows = len(weighted.weights)
    if attributes is not None and weighted.nodes is not None:
        attributes = np.take(attributes, weighted.nodes, axis=0, out=lanes.panel(rows, attributes.shape[1]))
    factors = []
    for power in range(1, options.steps + 1):
        operator, transpose = matrix_function(weighted.weights, options.variant, power)
        factors.append(lanes.panel(rows, options.local_dimensions))
        two_panels = work[: 2 * rows].reshape(2, rows, -1)
        leading_vectors(operator, transpose, options.local_dimensions, options.seed, factors[-1], two_panels)
        if attributes is not None:
            attributes = _diffuse(operator, attributes)
    return Block(factors if attributes is None else [*factors, attributes], weighted.nodes)


def _diffuse(operator: Operator, attributes: Floats) -> Floats:
    """One step of Eq. 19. A Laplacian leaves only rounding of a constant column, which must not be scaled up."""
    diffused = operator.apply(attributes, lanes.panel(*attributes.shape), lanes.panel(*attributes.shape))
    if operator.diagonal is None:
        return _unit_columns(diffused)
    return _unit_columns(diffused, noise=1e-5 * _lengths(attributes * operator.diagonal[:, None].astype(np.float32)))


def _unit_columns(panel: Floats, noise: Floats | float = 0) -> Floats:
    lengths = _lengths(panel)
    panel *= reciprocal(lengths * (lengths > noise))
    return panel


def _lengths(panel: Floats) -> Floats:
    return np.sqrt(np.einsum("ij,ij->j", panel, panel, dtype=np.float64))  # type: ignore[no-any-return]
