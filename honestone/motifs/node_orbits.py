"""Each node's 15 orbits, and the graph's graphlet totals, from the edge orbits summed at the nodes."""

import numpy as np

from honestone.data import int128
from honestone.motifs.catalogue import NODE_ORBITS
from honestone.motifs.census import Census
from honestone.numerics.arrays import Array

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

# Past either limit, int64 arithmetic on a node may overflow. The formula for stars cubes the degree.
_MAX_SAFE_SUM, _MAX_SAFE_DEGREE = 2**62, 2**20


def count_node_orbits(census: Census) -> dict[str, Array]:
    """A column per orbit, in the graph's order of nodes."""
    edges = census.edges
    columns = _node_orbits_from(census.sums(np.int64))

    # The few nodes that may have overflowed are computed again in Python's unbounded integers.
    hubs = np.flatnonzero((census.sums(np.float64).max(axis=0) > _MAX_SAFE_SUM) | (edges.degrees > _MAX_SAFE_DEGREE))
    exact_sums = np.zeros((len(census.counts), len(hubs)), object)
    for position, hub in enumerate(hubs):
        hub_edges = edges.edge_of[edges.indptr[hub] : edges.indptr[hub + 1]]
        exact_sums[:, position] = [int128.total(counts[hub_edges]) for counts in census.counts]

    rank = np.empty_like(census.order)
    rank[census.order] = np.arange(len(rank))
    exact_columns = (
        int128.with_values(column, hubs, values)
        for column, values in zip(columns, _node_orbits_from(exact_sums), strict=True)
    )
    return {orbit: column[rank] for orbit, column in zip(NODE_ORBITS, exact_columns, strict=True)}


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
