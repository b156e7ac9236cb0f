"""Columns that describe each node by the directions and weights of its edges, for graphs that have those."""

import numpy as np

from honestone.data.graph import INWARD, OUTWARD, Graph
from honestone.numerics.arrays import Array


def direction_traits(graph: Graph) -> dict[str, Array]:
    """In-degree, out-degree, and the share of a node's links that go both ways."""
    if graph.directions is None:
        return {}
    rows, directions = graph.rows, graph.directions

    def count_entries_with(bits: int) -> Array:
        return np.bincount(rows, (directions & bits) == bits, graph.node_count)

    return {
        "in_degree": count_entries_with(INWARD),
        "out_degree": count_entries_with(OUTWARD),
        "reciprocity": count_entries_with(INWARD | OUTWARD) / np.maximum(graph.degrees, 1),
    }


def strength_traits(graph: Graph, directed: bool) -> dict[str, Array]:
    """A node's strength is the summed weight of its edges. With `directed`, each direction gets a column too."""
    if graph.weights is None:
        return {}
    leaving = np.bincount(graph.rows, graph.weights, graph.node_count)
    arriving = np.bincount(graph.indices, graph.weights, graph.node_count)
    traits: dict[str, Array] = {"strength": leaving if graph.directions is None else leaving + arriving}
    if directed:
        traits |= {"in_strength": arriving, "out_strength": leaving}
    return traits
