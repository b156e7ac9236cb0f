"""Each node's 15 orbits, and the graph's graphlet totals, from the edge orbits summed at the nodes."""

import numpy as np

from honestone.data import int128
from honestone.motifs.catalogue import EDGE_ORBITS, NODE_ORBITS
from honestone.motifs.census import CHUNK_EDGES, Census
from honestone.numerics.arrays import Array, Flags, Ints, chunks
from honestone.runtime.parts import Output, fill_parts

# For each graphlet, one of its node orbits and how many of its nodes are in that orbit. The orbit's total over all
# nodes, divided by that number, is the graphlet's count.
_COUNTED_BY = {
    "edge": ("degree", 2),
    "wedge": ("wedge_center", 1),
    "triangle": ("triangle", 3),
    "path": ("path_middle", 2),
    "star": ("star_center", 1),
    "cycle": ("cycle", 4),
    "paw": ("paw_center", 1),
    "diamond": ("diamond_chord", 2),
    "clique": ("clique", 4),
}

# Past the first limit a float64 sum may be rounded. Past the second, the formula for stars may overflow int64.
_MAX_SAFE_SUM, _MAX_SAFE_DEGREE = 2**53, 2**20
CHUNK_NODES = 2**14


def count_node_orbits(census: Census) -> dict[str, Array]:
    """A column per orbit, in the graph's order of nodes."""
    edge_sums, rank = census.sums, census.rank

    def solve(nodes: slice, is_hub: Flags, *columns: Ints) -> None:
        """A hub is too large for this, and gets zeros."""
        sums = edge_sums.take(rank[nodes], axis=1)
        is_hub[nodes] = (sums.max(axis=0) >= _MAX_SAFE_SUM) | (sums[EDGE_ORBITS.index("edge")] > _MAX_SAFE_DEGREE)
        sums[:, is_hub[nodes]] = 0
        for column, counts in zip(columns, _node_orbits_from(sums.astype(np.int64)), strict=True):
            column[nodes] = counts

    outputs = [Output(rank.shape, bool), *[Output(rank.shape, np.int64)] * len(NODE_ORBITS)]
    is_hub, *columns = fill_parts(solve, len(rank), CHUNK_NODES, *outputs)
    hubs = np.flatnonzero(is_hub)
    if len(hubs) == 0:
        return dict(zip(NODE_ORBITS, columns, strict=True))
    of_hubs = zip(NODE_ORBITS, columns, _node_orbits_from(_unbounded_sums(census, rank[hubs])), strict=True)
    return {orbit: int128.with_values(column, hubs, values) for orbit, column, values in of_hubs}


def _unbounded_sums(census: Census, nodes: Ints) -> Array:
    """These columns of `Census.sums`, in Python's integers."""
    edges, sums = census.edges, np.zeros((len(EDGE_ORBITS), len(nodes)), object)
    for position, node in enumerate(nodes):
        own_edges = edges.edge_of[edges.indptr[node] : edges.indptr[node + 1]]
        for chunk in chunks(len(own_edges), CHUNK_EDGES):
            sums[:, position] += np.array(list(map(int128.total, census.counts(own_edges[chunk]))), object)
    return sums


def count_graphlets(node_orbits: dict[str, Array]) -> dict[str, int]:
    return {graphlet: int128.total(node_orbits[orbit]) // nodes for graphlet, (orbit, nodes) in _COUNTED_BY.items()}


def _node_orbits_from(sums: Array) -> list[Array]:
    """A column for each of `NODE_ORBITS`, from each edge orbit's counts summed over a node's edges.

    Such a sum counts a graphlet once for each of the node's edges that has the orbit in it. For example, a node has two
    edges in each of its triangles.
    """
    degree, wedge, triangle, path_end, path_center, star, cycle, tail, base, side, rim, chord, clique = sums
    triangles, cliques, paw_centers = triangle // 2, clique // 3, (side - base) // 2
    wedge_centers = degree * (degree - 1) // 2 - triangles
    star_centers = degree * (degree - 1) * (degree - 2) // 6 - paw_centers - chord - cliques
    return [
        degree,
        wedge - 2 * wedge_centers,
        wedge_centers,
        triangles,
        path_end - path_center,
        path_center,
        star - 3 * star_centers,
        star_centers,
        cycle // 2,
        tail - paw_centers,
        base,
        paw_centers,
        rim // 2 - chord,
        chord,
        cliques,
    ]
