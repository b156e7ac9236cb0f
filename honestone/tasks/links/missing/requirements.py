"""Whether a graph has enough edges, and enough non-edges, to learn from."""

from honestone.data.graph import Graph
from honestone.errors import InputError
from honestone.tasks.links.pairs import count_possible_pairs

MIN_EDGES = 30
MAX_DENSITY = 0.8


def check_size(graph: Graph) -> None:
    check_density(graph)
    if graph.edge_count < MIN_EDGES:
        raise InputError(
            f"The graph is too small to predict links: it has {graph.edge_count} edges, and it takes "
            f"{MIN_EDGES} to hide some for training and others for the report."
        )


def check_density(graph: Graph) -> None:
    pairs = count_possible_pairs(graph)
    if graph.edge_count > MAX_DENSITY * pairs:
        raise InputError(
            f"The graph is too dense to predict links: {graph.edge_count} of its {pairs} possible pairs are linked, "
            f"which leaves too few non-edges to learn from. The limit is {MAX_DENSITY:.0%}."
        )
