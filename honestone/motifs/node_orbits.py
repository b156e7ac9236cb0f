"""Each node's 15 orbits, and the graph's graphlet totals, from the edge orbits summed at the nodes."""

import numpy as np

from honestone.data import int128
from honestone.motifs.catalogue import NODE_ORBITS
from honestone.motifs.census import Census
from honestone.numerics.arrays import Array

# A node orbit that each graphlet has, and how many of its nodes are in it.
_WITNESSES = {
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


def count_node_orbits(census: Census) -> dict[str, Array]:
    """A column per orbit, in the graph's order of nodes."""
    edges = census.edges
    columns = _from_sums(census.sums(np.int64))

    # The few nodes whose sums, or whose degree cubed, may have wrapped are done again in Python's integers.
    hubs = np.flatnonzero((census.sums(np.float64).max(axis=0) > 2**62) | (edges.degrees > 2**20))
    exact = np.zeros((len(census.counts), len(hubs)), object)
    for position, hub in enumerate(hubs):
        own_edges = edges.edge_of[edges.indptr[hub] : edges.indptr[hub + 1]]
        exact[:, position] = [int128.total(counts[own_edges]) for counts in census.counts]

    rank = np.empty_like(census.order)
    rank[census.order] = np.arange(len(rank))
    mended = (
        int128.with_values(column, hubs, values) for column, values in zip(columns, _from_sums(exact), strict=True)
    )
    return {orbit: column[rank] for orbit, column in zip(NODE_ORBITS, mended, strict=True)}


def count_graphlets(node_orbits: dict[str, Array]) -> dict[str, int]:
    return {graphlet: int128.total(node_orbits[orbit]) // nodes for graphlet, (orbit, nodes) in _WITNESSES.items()}


def _from_sums(sums: Array) -> list[Array]:
    """Each sum counts a node's graphlets once for every edge of that orbit that the node has in them."""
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
