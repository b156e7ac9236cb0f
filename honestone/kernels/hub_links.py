"""Correct the orbit counts of the edges between two ordinary nodes, which were made without the links between hubs.

Assumes nodes are numbered by rising degree, so the hubs are the nodes from `first_hub` on, and end each sorted row.
A link between two hubs changes an edge's counts only if one of them is a neighbour of the edge. The work for an edge is
the square of the hubs beside it, and those are at most twice the degree that makes a hub.
"""

import numpy as np
from numba import prange

from honestone.kernels import orbits
from honestone.kernels.jit import parallel, serial
from honestone.kernels.linked import Links, is_linked
from honestone.kernels.rows import BLOCK_ENTRIES
from honestone.numerics.arrays import Ints

LOWER, HIGHER, BOTH = 1, 2, 3  # the ends of the edge that a hub is linked to


@serial
def _orbits_with_pair(one: int, other: int) -> tuple[int, int]:
    """The edge's orbit beside two nodes that are linked to these ends: without a link between them, and with one."""
    if one == other == BOTH:
        return orbits.DIAMOND_CHORD, orbits.CLIQUE
    if BOTH in (one, other):
        return orbits.PAW_SIDE, orbits.DIAMOND_RIM
    if one == other:
        return orbits.STAR, orbits.PAW_TAIL
    return orbits.PATH_CENTER, orbits.CYCLE


@serial
def _list_hubs_beside(links: Links, u: int, v: int, first_hub: int, hubs: Ints, ends: Ints) -> int:
    """Write each hub that is linked to u or v, and to which. Returns how many."""
    count = 0
    for end, other, alone in ((u, v, LOWER), (v, u, HIGHER)):
        for edge in range(links.first_edge[end], links.first_edge[end + 1]):
            hub = links.higher[edge]
            if hub >= first_hub:
                is_shared = is_linked(links, hub, other)
                hubs[count], ends[count] = hub, BOTH if is_shared else alone
                count += end == u or not is_shared
    return count


@parallel
def add_hub_links(links: Links, lower: Ints, first_hub: int, hub_degrees: Ints, counts: Ints, threads: int) -> None:
    """`hub_degrees[hub - first_hub]` is the number of other hubs that a hub is linked to."""
    ordinary_edges = links.first_edge[first_hub]
    for thread in prange(threads):
        hubs, ends = np.empty((2, 2 * np.diff(links.first_edge).max()), np.int64)
        for block in range(thread * BLOCK_ENTRIES, ordinary_edges, threads * BLOCK_ENTRIES):
            for edge in range(block, min(block + BLOCK_ENTRIES, ordinary_edges)):
                if links.higher[edge] >= first_hub:
                    continue
                for one in range(_list_hubs_beside(links, lower[edge], links.higher[edge], first_hub, hubs, ends)):
                    # A hub's links lead away from the edge, except those that are found below to stay beside it.
                    counts[_orbit_with_tail(ends[one]), edge] += hub_degrees[hubs[one] - first_hub]
                    for other in range(one):
                        if is_linked(links, hubs[one], hubs[other]):
                            unlinked, linked = _orbits_with_pair(ends[one], ends[other])
                            counts[unlinked, edge] -= 1
                            counts[linked, edge] += 1
                            counts[_orbit_with_tail(ends[one]), edge] -= 1
                            counts[_orbit_with_tail(ends[other]), edge] -= 1


@serial
def _orbit_with_tail(ends: int) -> int:
    """The edge's orbit beside a node that is linked to these ends, and a neighbour of it that is linked to neither."""
    return orbits.PAW_BASE if ends == BOTH else orbits.PATH_END
