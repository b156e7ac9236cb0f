"""A links job's peak memory, from the arrays that are alive at its two fullest stages."""

from honestone.data.graph import Graph
from honestone.motifs.census import census_bytes
from honestone.runtime.peak_memory import FLOAT32, FLOAT64, INT32, INT64
from honestone.tasks.links.missing.features import PROFILE_ORBITS, SCRATCH_COLUMNS
from honestone.tasks.links.missing.suggestions import LINKS_PER_NODE, MAX_CANDIDATES

ASSUMED_THREADS = 2


def peak_bytes(graph: Graph, embedding_bytes: float, dimensions: int) -> float:
    """`embedding_bytes` is the embedding's peak without the motif counts, which this job holds for it."""
    nodes, entries = graph.node_count, 2 * graph.edge_count
    profiles = FLOAT32 * len(PROFILE_ORBITS) * nodes
    node_features = profiles + 2 * FLOAT32 * nodes  # with the inverse degrees and the norms

    # Embedding a training fold. The two short-lived terms are counted, because freed memory may stay with the process.
    graph_copies = 2 * (INT32 * entries + INT64 * nodes)  # without the held-out edges, and without the fold's too
    entry_keys = (INT32 + INT64) * entries  # short-lived: what `without_edges` searches
    profile_columns = profiles  # short-lived: before they are stacked
    training = graph_copies + entry_keys + census_bytes(graph) + profile_columns + node_features + embedding_bytes

    # Suggesting links for every node.
    vectors = 2 * FLOAT32 * dimensions * nodes  # with room for one copy
    similar_nodes = INT32 * (MAX_CANDIDATES // 10) * nodes
    scratch = FLOAT32 * SCRATCH_COLUMNS * ASSUMED_THREADS * nodes
    suggestions = 2 * (2 * INT32 + FLOAT64) * LINKS_PER_NODE * nodes  # pairs and scores, in batches and then joined
    table_columns = 2 * INT32 * LINKS_PER_NODE * nodes
    predicting = vectors + node_features + similar_nodes + scratch + suggestions + table_columns

    return max(training, predicting)
