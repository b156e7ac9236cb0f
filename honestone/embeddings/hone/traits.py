"""What direction and weights say about each node, for graphs that kept them."""

import numpy as np

from honestone.data.graph import INWARD, OUTWARD, Graph
from honestone.numerics.arrays import Array


def direction_traits(graph: Graph) -> dict[str, Array]:
    if graph.directions is None:
        return {}
    rows = graph.rows

    def count(bits: int) -> Array:
        return np.bincount(rows, graph.directions & bits == bits, graph.node_count)  # type: ignore[operator]

    reciprocity = count(INWARD | OUTWARD) / np.maximum(graph.degrees, 1)
    return {"in_degree": count(INWARD), "out_degree": count(OUTWARD), "reciprocity": reciprocity}


def strength_traits(graph: Graph, directed: bool) -> dict[str, Array]:
    if graph.weights is None:
        return {}
    leaving, arriving = (np.bincount(ends, graph.weights, graph.node_count) for ends in (graph.rows, graph.indices))
    strength = leaving if graph.directions is None else leaving + arriving
    return {"strength": strength} | ({"in_strength": arriving, "out_strength": leaving} if directed else {})
