"""Which pairs of nodes could be linked. In a graph with two sides, a link must join one side to the other."""

import math

from honestone.data.graph import Graph
from honestone.kernels.pairs import are_linked
from honestone.numerics.arrays import Flags, Ints


def count_possible_pairs(graph: Graph) -> int:
    if graph.sides:
        return math.prod(len(side) for side in graph.side_ranges)
    return math.comb(graph.node_count, 2)


def can_link(graph: Graph, pairs: Ints) -> Flags:
    left, right = pairs.T
    allowed: Flags = on_first_side(graph, left) != on_first_side(graph, right) if graph.sides else left != right
    return allowed


def is_non_edge(graph: Graph, pairs: Ints) -> Flags:
    """Whether each pair could be linked, and is not."""
    return can_link(graph, pairs) & ~are_linked(graph.indptr, graph.indices, pairs)


def on_first_side(graph: Graph, nodes: Ints) -> Flags:
    side = graph.of_type(graph.sides[0])
    return (nodes >= side.start) & (nodes < side.stop)
