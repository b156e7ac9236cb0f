"""Which pairs of nodes could be linked. In a graph with two sides, a link must join one side to the other."""

import math
from typing import NamedTuple

import numpy as np

from honestone.data.graph import OUTWARD, Graph
from honestone.kernels.pairs import are_linked, find_entries
from honestone.numerics.arrays import Flags, Floats, Ints
from honestone.tasks.explanations import Evidence

SHOWN_NEIGHBOURS = 10
MAX_WIDENED_CANDIDATES = 4000  # that a filtered query draws, unless its `k` alone needs more


class Suggestions(NamedTuple):
    nodes: Ints
    scores: Floats
    evidence: list[list[Evidence]] | None = None


def count_possible_pairs(graph: Graph) -> int:
    if graph.sides:
        return math.prod(len(side) for side in graph.side_ranges)
    return math.comb(graph.node_count, 2)


def can_link(graph: Graph, pairs: Ints) -> Flags:
    left, right = pairs.T
    allowed: Flags = on_first_side(graph, left) != on_first_side(graph, right) if graph.sides else left != right
    return allowed


def partner_side(graph: Graph, node: str) -> int:
    """Where `side_ranges` has the nodes that one could link to: the other side, or all."""
    return 0 if graph.sides and graph.type_of(node) != graph.sides[0] else -1


def widened(candidate_count: int, allowed: Flags, side: range) -> int:
    """How many candidates to draw from a side, so that about `candidate_count` of them pass a filter."""
    passing = max(int(np.count_nonzero(allowed[side.start : side.stop])), 1)
    return max(candidate_count, min(candidate_count * len(side) // passing, MAX_WIDENED_CANDIDATES))


def is_non_edge(graph: Graph, pairs: Ints) -> Flags:
    """Whether each pair could be linked, and is not."""
    return can_link(graph, pairs) & ~are_linked(graph.indptr, graph.indices, pairs)


def on_first_side(graph: Graph, nodes: Ints) -> Flags:
    side = graph.of_type(graph.sides[0])
    return (nodes >= side.start) & (nodes < side.stop)


def has_edge(graph: Graph, pairs: Ints, directed: bool) -> Flags:
    """With `directed`, the edge must go from the pair's first node to its second."""
    entries = find_entries(graph.indptr, graph.indices, pairs)
    linked = entries >= 0
    if directed and graph.directions is not None:
        linked[linked] = graph.directions[entries[linked]] & OUTWARD
    return linked


def shared_neighbours(graph: Graph, one: int, other: int) -> Ints:
    """Those of lowest degree, which are the strongest evidence."""
    shorter, longer = sorted([graph.neighbours(one), graph.neighbours(other)], key=len)
    # A binary search, so that a hub's neighbours are not all read.
    shared: Ints = shorter[longer.take(np.searchsorted(longer, shorter), mode="clip") == shorter]
    degrees = graph.indptr[shared + 1] - graph.indptr[shared]
    return shared[np.argsort(degrees, kind="stable")[:SHOWN_NEIGHBOURS]]
