"""The names of graphlets and their orbits. A paw is a triangle with a tail."""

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
    "paw_base",
    "paw_side",
    "diamond_rim",
    "diamond_chord",
    "clique",
]
EDGE_ORBITS: tuple[EdgeOrbit, ...] = get_args(EdgeOrbit)

# The other six graphlets have one edge orbit each, and share its name.
Motif = Literal[EdgeOrbit, "path", "paw", "diamond"]


def orbits_in(motif: Motif) -> list[int]:
    """The positions in `EDGE_ORBITS` of an orbit, or of all the orbits of a graphlet."""
    return [position for position, orbit in enumerate(EDGE_ORBITS) if motif in (orbit, orbit.split("_")[0])]


# In ORCA's order.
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
    "paw_center",
    "diamond_rim",
    "diamond_chord",
    "clique",
)
