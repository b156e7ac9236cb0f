"""The names of the graphlets and their orbits.

A graphlet is a connected induced subgraph of two to four nodes. An orbit is a position in a graphlet that an edge or
a node can have: edges, or nodes, that a symmetry of the graphlet swaps are in the same orbit.

A wedge is a path of two edges, and a `path` has three. A paw is a triangle with a tail. A diamond is a 4-cycle (its
rim) with one chord.
"""

from typing import Literal, get_args

EdgeOrbit = Literal[
    "edge",
    "wedge",
    "triangle",
    "path_end",
    "path_center",
    "star",
    "cycle",
    "paw_tail",
    "paw_base",  # the triangle's edge that does not touch the tail
    "paw_side",  # its two edges that do
    "diamond_rim",
    "diamond_chord",
    "clique",
]
EDGE_ORBITS: tuple[EdgeOrbit, ...] = get_args(EdgeOrbit)

# A motif is an edge orbit or a whole graphlet. The six graphlets not listed here have one orbit, of the same name.
Motif = Literal[EdgeOrbit, "path", "paw", "diamond"]


def orbits_in(motif: Motif) -> list[int]:
    """The positions in `EDGE_ORBITS` of an orbit, or of all the orbits of a graphlet."""
    return [position for position, orbit in enumerate(EDGE_ORBITS) if motif in (orbit, orbit.split("_")[0])]


# In the order of ORCA, the usual program for counting them.
NODE_ORBITS = (
    "degree",
    "wedge_end",
    "wedge_center",
    "triangle",
    "path_end",
    "path_middle",
    "star_leaf",
    "star_center",
    "cycle",
    "paw_tail",
    "paw_base",
    "paw_center",  # where the tail meets the triangle
    "diamond_rim",  # not on the chord
    "diamond_chord",
    "clique",
)
