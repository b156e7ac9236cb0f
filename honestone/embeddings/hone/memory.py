"""The memory of `hone`: its estimated peak, and whether its local factors go to disk."""

import numpy as np

from honestone.data.feature_encoding import estimated_width
from honestone.data.graph import Graph
from honestone.embeddings.hone.attributes import MAX_FEATURES
from honestone.embeddings.hone.nonnegative_factor import sample_bytes
from honestone.embeddings.hone.options import HoneOptions
from honestone.embeddings.hone.sampled_entries import sampled_entries_bytes
from honestone.kernels.lanes import LANES
from honestone.kernels.pairs import are_linked
from honestone.motifs.catalogue import EDGE_ORBITS
from honestone.motifs.sampling import sampling_bytes
from honestone.runtime.peak_memory import FLOAT32, FLOAT64, INT32, INT64, panel_bytes, vector_bytes

MAX_FACTOR_SHARE = 1 / 3  # of the memory; larger factors go to disk
ATTRIBUTE_COLUMNS = 3 * len(EDGE_ORBITS)  # each orbit's sum, mean and maximum
# Nearly every node has these, in any graph that is not a few cliques.
COMMON_MOTIFS = {"edge", "wedge", "path", "path_end", "path_center", "star"}


def must_spill(rows: float, options: HoneOptions, available: float) -> bool:
    """`rows` is the number of nodes in each motif graph, summed over the motifs."""
    return _factor_bytes(rows, options) > MAX_FACTOR_SHARE * available


def peak_bytes(graph: Graph, options: HoneOptions, census_bytes: int, available: float) -> float:
    nodes, edges = graph.node_count, graph.edge_count
    if edges == 0:
        return 0
    common = len(COMMON_MOTIFS.intersection(options.motifs))
    motifs_per_node = common + (len(options.motifs) - common) * _share_in_triangles(graph)
    spills = must_spill(motifs_per_node * nodes, options, available)
    factors = 0 if spills else _factor_bytes(motifs_per_node * nodes, options)

    motif_counts = (FLOAT32 * motifs_per_node + INT64 + 2) * edges  # and one motif's summed counts and masks
    orbit_sums = FLOAT64 * len(EDGE_ORBITS) * nodes
    attribute_panels = panel_bytes(nodes, LANES if spills else ATTRIBUTE_COLUMNS)
    making_motif_graphs = census_bytes + motif_counts + (orbit_sums + attribute_panels if options.diffusion else 0)
    counting = census_bytes + sampling_bytes(graph, options.max_sampled_degree)

    edge_structure = 2 * INT32 * edges + 2 * 2 * INT32 * edges  # the list of edges, and the matrix's entries
    edge_weights = 2 * FLOAT32 * edges * (1 + 2 * options.steps)  # W, and each step of an operator and its transpose
    if options.diffuse_by == "L_norm" or options.motif_degree in ("out", "in"):
        edge_weights += 2 * FLOAT32 * edges * (1 + options.steps)  # a second operator, or W's transpose and its masks
    if options.loss == "poisson":
        edge_weights += sampled_entries_bytes(2 * edges, options.steps)
    working_panels = (5 if options.has_nonnegative_factors else 3) * panel_bytes(nodes, options.local_dimensions)
    node_scales = 6 * FLOAT64 * nodes  # degrees of each power, and their reciprocals
    local_factoring = factors + edge_structure + edge_weights + working_panels + node_scales

    row_lookups = 5 * INT32 * nodes  # where each node is in the rare motifs' blocks
    global_factoring = factors + row_lookups + vector_bytes(nodes, options.dimensions)
    if options.has_nonnegative_factors:
        columns = len(options.motifs) * int(_factor_bytes(1, options)) // FLOAT32
        global_factoring += sample_bytes(nodes, columns, options.dimensions)
    if appended := appended_width(graph, options):
        global_factoring += vector_bytes(nodes, options.dimensions + appended)
    return max(counting, making_motif_graphs, local_factoring, global_factoring)


def appended_width(graph: Graph, options: HoneOptions) -> int:
    """The most diffused columns that may follow the first `dimensions` of a vector."""
    if options.diffuse_into == "Y":
        return 0
    features = min(estimated_width(graph.features), MAX_FEATURES) if graph.features else 0
    may_be_negative = features + ATTRIBUTE_COLUMNS * (options.diffuse_by == "L_norm")
    negative_parts = may_be_negative * options.has_nonnegative_factors
    return len(options.motifs) * (ATTRIBUTE_COLUMNS + features + negative_parts)


def _factor_bytes(rows: float, options: HoneOptions) -> float:
    diffused_attributes = panel_bytes(rows, ATTRIBUTE_COLUMNS) if options.diffusion else 0
    return options.steps * panel_bytes(rows, options.local_dimensions) + diffused_attributes


def _share_in_triangles(graph: Graph, sampled_nodes: int = 500, pairs_per_node: int = 40) -> float:
    """Estimated by trying random pairs of a node's neighbours. The other rare motifs are about as widespread."""
    rng = np.random.default_rng(0)
    nodes = rng.integers(graph.node_count, size=sampled_nodes).repeat(pairs_per_node)[:, None]
    starts, stops = graph.indptr[nodes], graph.indptr[nodes + 1]
    entries = starts + rng.integers(np.maximum(stops - starts, 1), size=(len(nodes), 2))
    closed = are_linked(graph.indptr, graph.indices, graph.indices.take(entries, mode="clip"))
    return float(closed.reshape(sampled_nodes, pairs_per_node).any(axis=1).mean())
