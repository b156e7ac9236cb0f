"""A forecast's peak memory, from the arrays that are alive while a snapshot is made and while the table is."""

from honestone.data.graph import Graph
from honestone.runtime.peak_memory import FLOAT32, FLOAT64, INT32, INT64, THREADS, lightgbm_bytes, panel_bytes
from honestone.tasks.links.forecast.factors import MAX_ITEMS, RANK
from honestone.tasks.links.forecast.features import layout_of
from honestone.tasks.links.forecast.node_traits import trait_names
from honestone.tasks.links.forecast.past import pair_history_names
from honestone.tasks.links.forecast.predict import LINKS_PER_NODE, TRAINING_SOURCES
from honestone.tasks.links.forecast.setup import Setup
from honestone.tasks.links.forecast.train import CANDIDATES, KEPT_SHARE, MAX_LINKS, RANDOM_TARGETS


def peak_bytes(graph: Graph, events: int, setup: Setup, embedding_bytes: float, dimensions: int, trains: bool) -> float:
    nodes, entries = graph.node_count, 2 * graph.edge_count
    timeline = (2 * INT32 + 1 + 2 * INT32) * events
    channels = 6 if setup.directed else 4
    partners = (INT32 + 2 + FLOAT32 * (channels + len(pair_history_names(setup)))) * entries
    factors = panel_bytes(nodes, 2 * RANK if setup.two_sided else RANK)
    traits = FLOAT32 * len(trait_names(setup)) * nodes
    vectors = FLOAT32 * dimensions * nodes if setup.uses_embedding else 0
    item_model = 4 * FLOAT32 * MAX_ITEMS**2 if setup.two_sided else 0  # the Gram matrix, and three steps of its inverse
    snapshot = partners + factors + traits + vectors + item_model

    past = FLOAT32 * events + (3 * INT32 + 3 * FLOAT32 + 1) * entries
    working = max(2 * traits, 2 * factors + FLOAT32 * entries, FLOAT32 * len(pair_history_names(setup)) * entries)
    cut_graph = (INT64 + INT32) * entries if setup.uses_embedding else 0
    making_snapshot = past + max(snapshot + working, cut_graph + embedding_bytes if setup.uses_embedding else 0)

    sources = min(TRAINING_SOURCES, 9 * nodes, 2 * events) if trains else 0
    links = min(MAX_LINKS * sources, events)
    rows, columns = (
        sources * (min(CANDIDATES, nodes) * KEPT_SHARE + RANDOM_TARGETS) + links,
        len(layout_of(setup).names),
    )
    examples = FLOAT32 * columns * rows
    boosting = min(THREADS, 2) * (examples + lightgbm_bytes(rows, columns))  # each model joins the windows' examples
    table = 2 * (2 * INT32 + FLOAT64) * LINKS_PER_NODE * len(graph.side_ranges[0])  # in batches, and joined
    return timeline + max(making_snapshot + examples, snapshot + max(examples + boosting, table))
