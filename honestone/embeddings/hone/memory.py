"""The memory of `hone`: its estimated peak, and whether its local factors go to disk."""

import numpy as np

from honestone.data.feature_encoding import compressing_bytes, estimated_width
from honestone.data.graph import Graph
from honestone.embeddings.hone.attributes import MAX_FEATURES
from honestone.embeddings.hone.global_factor import axes_bytes, projecting_bytes
from honestone.embeddings.hone.nonnegative_factor import sample_bytes
from honestone.embeddings.hone.options import HoneOptions
from honestone.embeddings.hone.sampled_entries import sampled_entries_bytes
from honestone.kernels.lanes import LANES
from honestone.motifs.catalogue import EDGE_ORBITS
from honestone.motifs.prevalence import expected_motifs_per_node
from honestone.motifs.sampling import sampling_bytes
from honestone.runtime.peak_memory import FLOAT32, FLOAT64, INT32, INT64, output_bytes, panel_bytes, vector_bytes

MAX_FACTOR_SHARE = 1 / 3  # of the memory; larger factors go to disk
ROWS_ERROR = 1.25  # the factor by which the motif graphs' rows may be overestimated
ATTRIBUTE_COLUMNS = 3 * len(EDGE_ORBITS)  # each orbit's sum, mean and maximum


def must_spill(graph: Graph, rows: float, options: HoneOptions, available: float) -> bool:
    """`rows` is the number of nodes in each motif graph, summed over the motifs."""
    return _factor_bytes(graph, rows, options) > MAX_FACTOR_SHARE * available


def peak_bytes(graph: Graph, options: HoneOptions, census_bytes: int, available: float) -> float:
    nodes, edges = graph.node_count, graph.edge_count
    if edges == 0:
        return 0
    motifs_per_node = expected_motifs_per_node(graph, options.motifs)
    # The job decides by the true count of rows, so factors that are only a little too large may yet stay in memory.
    spills = must_spill(graph, motifs_per_node * nodes / ROWS_ERROR, options, available)
    factors = 0 if spills else min(_factor_bytes(graph, motifs_per_node * nodes, options), MAX_FACTOR_SHARE * available)
    factors = output_bytes(factors)

    motif_counts = output_bytes(FLOAT32 * len(options.motifs) * edges)  # until the rare motifs' graphs are made
    orbit_maxima = INT64 * len(EDGE_ORBITS) * nodes
    attributes = FLOAT32 * nodes * min(_diffused_width(graph, options), 2 * LANES if spills else np.inf)
    making_motif_graphs = census_bytes + motif_counts + (orbit_maxima + attributes if options.diffusion else 0)
    if graph.features and options.diffusion:
        components = 2 * FLOAT32 * nodes * min(estimated_width(graph.features), MAX_FEATURES)  # and reordered
        making_motif_graphs += compressing_bytes(graph.features, MAX_FEATURES) + components
    counting = census_bytes + sampling_bytes(graph, options.max_sampled_degree)

    edge_structure = 2 * INT32 * edges + 2 * 2 * INT32 * edges  # the list of edges, and the matrix's entries
    edge_weights = 2 * FLOAT32 * edges * (1 + 2 * options.steps)  # W, and each step of an operator and its transpose
    if options.diffuse_by == "L_norm" or options.motif_degree in ("out", "in"):
        edge_weights += 2 * FLOAT32 * edges * (1 + options.steps)  # a second operator, or W's transpose and its masks
    if options.loss == "poisson":
        edge_weights += sampled_entries_bytes(2 * edges, options.steps)
    working_panels = (5 if options.has_nonnegative_factors else 3) * panel_bytes(nodes, options.local_dimensions)
    node_scales = 6 * FLOAT64 * nodes  # degrees of each power, and their reciprocals
    local_factoring = factors + attributes + edge_structure + output_bytes(edge_weights + working_panels + node_scales)

    row_lookups = 5 * INT32 * nodes  # where each node is in the rare motifs' blocks
    columns, dimensions = max_rank(graph, options), options.dimensions
    projecting = vector_bytes(nodes, dimensions) + projecting_bytes(nodes, columns, dimensions)
    if options.has_nonnegative_factors:
        projecting += sample_bytes(nodes, columns, dimensions)
    if appended := appended_width(graph, options):
        projecting += vector_bytes(nodes, dimensions + appended)
    global_factoring = factors + row_lookups + max(axes_bytes(nodes, columns, dimensions), projecting)
    return max(counting, making_motif_graphs, local_factoring, global_factoring)


def appended_width(graph: Graph, options: HoneOptions) -> int:
    """The most diffused columns that may follow the first `dimensions` of a vector."""
    if options.diffuse_into == "Y":
        return 0
    features = min(estimated_width(graph.features), MAX_FEATURES) if graph.features else 0
    may_be_negative = features + ATTRIBUTE_COLUMNS * (options.diffuse_by == "L_norm")
    negative_parts = may_be_negative * options.has_nonnegative_factors
    return len(options.motifs) * (ATTRIBUTE_COLUMNS + features + negative_parts)


def max_rank(graph: Graph, options: HoneOptions) -> int:
    """The columns that the global factor is given."""
    diffused = _diffused_width(graph, options) if options.diffuse_into == "Y" else 0
    return len(options.motifs) * (options.steps * _padded(options.local_dimensions) + diffused)


def _factor_bytes(graph: Graph, rows: float, options: HoneOptions) -> float:
    return options.steps * panel_bytes(rows, options.local_dimensions) + FLOAT32 * rows * _diffused_width(
        graph, options
    )


def _diffused_width(graph: Graph, options: HoneOptions) -> int:
    """For each motif. With non-negative factors, a column that may be negative becomes two."""
    if not options.diffusion:
        return 0
    features = min(estimated_width(graph.features), MAX_FEATURES) if graph.features else 0
    may_be_negative = features + ATTRIBUTE_COLUMNS * (options.diffuse_by == "L_norm")
    return _padded(ATTRIBUTE_COLUMNS + features) + _padded(may_be_negative) * options.has_nonnegative_factors


def _padded(columns: int) -> int:
    return -(-columns // LANES) * LANES
