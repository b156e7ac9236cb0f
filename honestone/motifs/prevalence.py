"""How many nodes have each motif, foreseen without counting, for estimates of memory."""

from collections.abc import Iterable

import numpy as np

from honestone.data.graph import Graph
from honestone.kernels.pairs import are_linked
from honestone.motifs.catalogue import Motif

# Nearly every node has these, in any graph that is not a few cliques.
COMMON_MOTIFS = ("edge", "wedge", "path", "path_end", "path_center", "star")
SAMPLED_NODES, PAIRS_PER_NODE = 500, 40
MARGIN = 1.5  # the sample misses a hub's few triangles, and a motif on half of the edges gets a row for every node


def expected_motifs_per_node(graph: Graph, motifs: Iterable[Motif]) -> float:
    """A sample finds the triangles of tight groups. Hubs close more, as in a random graph of these degrees."""
    degrees = graph.degrees.astype(np.float64)
    pairs = degrees * (degrees - 1) / 2  # of each node's neighbours
    onward_links = 2 * pairs.sum() / degrees.sum()  # of a neighbour
    link_chance = onward_links**2 / degrees.sum()  # of two neighbours
    triangle_chances = -np.expm1(-pairs * link_chance * (not graph.sides and not graph.log))
    in_triangle = max(_share_in_triangles(graph), triangle_chances.mean())
    in_cycle = max(in_triangle, -np.expm1(-pairs * link_chance * onward_links).mean())
    neighbour_in_triangle = max(in_triangle, np.average(triangle_chances, weights=degrees))
    beside_triangle = 1 - np.mean((1 - neighbour_in_triangle) ** degrees)
    shares = dict.fromkeys(COMMON_MOTIFS, 1.0) | {
        "cycle": in_cycle,
        "paw": beside_triangle,
        "paw_tail": beside_triangle,
    }
    return sum(min(MARGIN * shares.get(motif, in_triangle), 1) for motif in motifs)


def _share_in_triangles(graph: Graph) -> float:
    """By trying random pairs of a node's neighbours."""
    rng = np.random.default_rng(0)
    nodes = rng.integers(graph.node_count, size=SAMPLED_NODES).repeat(PAIRS_PER_NODE)[:, None]
    starts, stops = graph.indptr[nodes], graph.indptr[nodes + 1]
    entries = starts + rng.integers(np.maximum(stops - starts, 1), size=(len(nodes), 2))
    closed = are_linked(graph.indptr, graph.indices, graph.indices.take(entries, mode="clip"))
    return float(closed.reshape(SAMPLED_NODES, PAIRS_PER_NODE).any(axis=1).mean())
