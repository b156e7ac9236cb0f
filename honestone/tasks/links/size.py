"""Whether a graph has enough edges, and enough non-edges, to learn from."""

import math

from honestone.data.graph import Graph
from honestone.errors import InputError

FEWEST_EDGES = 30
DENSEST = 0.8


def possible_pairs(graph: Graph) -> int:
    return math.prod(map(len, graph.side_ranges)) if graph.sides else math.comb(graph.node_count, 2)


def check_size(graph: Graph) -> None:
    pairs = possible_pairs(graph)
    if graph.edge_count > DENSEST * pairs:
        raise InputError(
            f"The graph is too dense to predict links: {graph.edge_count} of its {pairs} possible pairs are linked, "
            f"which leaves too few non-edges to learn from. The limit is {DENSEST:.0%}."
        )
    if graph.edge_count < FEWEST_EDGES:
        raise InputError(
            f"The graph is too small to predict links: it has {graph.edge_count} edges, and it takes "
            f"{FEWEST_EDGES} to hide some for training and others for the report."
        )
