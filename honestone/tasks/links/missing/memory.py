"""A links job's peak memory, from the arrays that are alive at its fullest stages."""

from honestone.data.graph import Graph
from honestone.motifs.census import census_bytes
from honestone.runtime.peak_memory import FLOAT32, FLOAT64, INT32, INT64, THREADS, lightgbm_bytes
from honestone.search.all_nodes import searching_bytes
from honestone.tasks.links.missing.features import FEATURES, PROFILE_ORBITS, pair_features_bytes
from honestone.tasks.links.missing.ranking import ranked_pair_count
from honestone.tasks.links.missing.suggestions import BATCH_NODES, LINKS_PER_NODE, MAX_CANDIDATES
from honestone.tasks.links.missing.train import example_count


def peak_bytes(graph: Graph, embedding_bytes: float, dimensions: int, trains: bool) -> float:
    """`embedding_bytes` is the embedding's peak without the motif counts, which this job holds for it."""
    nodes, entries = graph.node_count, 2 * graph.edge_count
    profiles = FLOAT32 * len(PROFILE_ORBITS) * nodes
    node_features = profiles + FLOAT32 * nodes  # with the norms

    # Embedding a training fold. The two short-lived terms are counted, because freed memory may stay with the process.
    graph_copies = 2 * (INT32 * entries + INT64 * nodes)  # without the held-out edges, and without the fold's too
    drawable = INT32 * entries + INT64 * graph.edge_count  # short-lived: what the hidden edges are drawn from
    profile_columns = profiles  # short-lived: before they are stacked
    embedding = drawable + census_bytes(graph) + profile_columns + node_features + embedding_bytes

    # Suggesting links for every node.
    vectors = 2 * FLOAT32 * dimensions * nodes  # with room for one copy
    similar_nodes = INT32 * (MAX_CANDIDATES // 10) * nodes
    scratch = 2 * THREADS * nodes  # two bytes for each node
    suggestions = 2 * (2 * INT32 + FLOAT64) * LINKS_PER_NODE * nodes  # pairs and scores, in batches and then joined
    table_columns = 2 * INT32 * LINKS_PER_NODE * nodes
    batches = THREADS * pair_features_bytes(min(nodes, BATCH_NODES) * MAX_CANDIDATES)
    scoring = max(searching_bytes(nodes, dimensions), scratch + batches + suggestions + table_columns)
    predicting = vectors + node_features + similar_nodes + scoring
    if not trains:
        return max(embedding, predicting)

    # Fitting the two models at once, and measuring them, which suggests some links too.
    rows, ranked = example_count(graph.edge_count), ranked_pair_count(graph)
    examples, ranked_features = (FLOAT32 * len(FEATURES) * count for count in (rows, ranked))
    boosting = min(THREADS, 2) * (examples + lightgbm_bytes(rows, len(FEATURES)))  # each splits off its validation rows
    searching = ranked_features + searching_bytes(nodes, dimensions)
    kept_by_threads = min(THREADS, 2) * examples  # the allocator holds on to what the fitting threads freed
    evaluating = kept_by_threads + vectors + node_features + max(pair_features_bytes(ranked), searching)
    return max(graph_copies + examples + max(embedding, boosting, evaluating), predicting)
