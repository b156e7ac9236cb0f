"""The motif counts that one node's new edges change, exactly, from its surroundings alone.

Every graphlet that changes has that node, the *centre*, in it. So a node's counts change by those of its graphlets with
the centre afterwards, less those before. As in `kernels/orbits.py`, graphlets are never enumerated: each formula counts
a pattern, and subtracts the denser graphlets that contain it. Degrees and triangles here are those without the centre.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from honestone.data.arrival import Arrival
from honestone.kernels.shared_neighbours import count_shared, sum_neighbour_degrees
from honestone.motifs.catalogue import EDGE_ORBITS, NODE_ORBITS
from honestone.numerics.arrays import Array, Flags, Floats, Ints, positions_in, ranges

# For each edge orbit, how many of a node's edges have it in one graphlet, by the node's own orbit there.
_EDGES_AT_NODE = {
    "edge": {"degree": 1},
    "wedge": {"wedge_end": 1, "wedge_center": 2},
    "triangle": {"triangle": 2},
    "path_end": {"path_end": 1, "path_middle": 1},
    "path_center": {"path_middle": 1},
    "star": {"star_leaf": 1, "star_center": 3},
    "cycle": {"cycle": 2},
    "paw_tail": {"paw_tail": 1, "paw_center": 1},
    "paw_base": {"paw_base": 1},
    "paw_side": {"paw_base": 1, "paw_center": 2},
    "diamond_rim": {"diamond_rim": 2, "diamond_chord": 2},
    "diamond_chord": {"diamond_chord": 1},
    "clique": {"clique": 3},
}
# Turns a row of node orbits into that of `Census.sums`.
TO_EDGE_SUMS = np.array([[_EDGES_AT_NODE[edge].get(node, 0) for edge in EDGE_ORBITS] for node in NODE_ORBITS], float)


class Shared(NamedTuple):
    """For each of some nodes. Its *partners* are those of the centre's neighbours that it links to."""

    partners: Array
    triangles: Array  # links among its partners
    partners_of_partners: Array
    degrees_of_partners: Array
    with_partners: Array  # paths of two steps to a partner, through no neighbour of the centre
    with_others: Array  # the same, to the centre's other neighbours

    @property
    def squares(self) -> Array:
        """For a neighbour, the paths of three links between it and the centre."""
        return self.with_partners + self.with_others + self.partners_of_partners - self.partners  # type: ignore[no-any-return]


@dataclass(frozen=True)
class Members:
    """Sorted nodes that include the centre's neighbours, and their links."""

    nodes: Ints
    is_neighbour: Flags
    was_neighbour: Flags
    degrees: Ints
    stored_walks: Ints
    keys: Ints  # as `count_shared` takes them

    @classmethod
    def of(cls, arrival: Arrival, nodes: Ints) -> Self:
        graph, at = arrival.graph, positions_in(arrival.neighbours, nodes)
        was_neighbour, degrees = ~np.append(arrival.is_gained, True)[at], graph.degrees_of(nodes)
        keys = np.empty(0, np.int64)
        if len(nodes):
            # Of the longest row, only the nodes that another row has too are looked up.
            longest, lengths = int(degrees.argmax()), degrees.copy()
            lengths[longest] = 0
            ends = graph.indices[ranges(graph.indptr[nodes], lengths)]
            wanted = np.sort(np.append(ends, nodes))
            wanted = wanted[np.append(True, wanted[1:] != wanted[:-1])]
            found = wanted[positions_in(graph.neighbours(nodes[longest]), wanted) >= 0]
            ends, owners = np.append(ends, found), np.arange(len(nodes)).repeat(lengths)
            keys = ends.astype(np.int64) << 32 | np.append(owners, np.full(len(found), longest))
            keys = np.sort(keys[ends != arrival.node])
        walks = sum_neighbour_degrees(graph.indptr, graph.indices, nodes)
        return cls(nodes, at >= 0, was_neighbour, degrees - was_neighbour, walks, keys)

    @cached_property
    def shared_before(self) -> Shared | None:
        return self.shared(self.was_neighbour) if self.was_neighbour.any() else None

    @cached_property
    def walks(self) -> Floats:
        """The summed degree of each one's neighbours."""
        if self.shared_before is None:
            return self.stored_walks.astype(np.float64)
        return self.stored_walks - self.was_neighbour * self.was_neighbour.sum() - self.shared_before.partners  # type: ignore[no-any-return]

    def shared(self, is_neighbour: Flags) -> Shared:
        """As floats, since the formulas cube a degree."""
        return Shared(*count_shared(self.nodes, is_neighbour, self.degrees, self.keys).astype(np.float64))


@dataclass(frozen=True)
class OrbitChanges:
    own: Floats  # the centre's count of each node orbit
    gains: Floats  # a row of node orbits for each of the members
    triangles: Floats  # on the centre's link with each neighbour

    @classmethod
    def of(cls, arrival: Arrival, nodes: Ints, stored_triangles: Floats) -> Self:
        """`nodes` is sorted, and includes the neighbours. `stored_triangles` has each one's in the graph."""
        members, triangles = Members.of(arrival, nodes), stored_triangles
        lost: Floats | float = 0
        if before := members.shared_before:
            triangles = triangles - members.was_neighbour * before.partners
            _, lost = _with_centre(members, members.was_neighbour, triangles, before)
        shared = members.shared(members.is_neighbour)
        own, gained = _with_centre(members, members.is_neighbour, triangles, shared)
        return cls(own, gained - lost, shared.partners[members.is_neighbour])


def _with_centre(members: Members, is_neighbour: Flags, triangles: Floats, shared: Shared) -> tuple[Floats, Floats]:
    """The node orbits of the centre and of each member, in the graphlets that have the centre."""
    size, partners, closed = float(np.count_nonzero(is_neighbour)), shared.partners, shared.triangles
    diamonds, squares = shared.with_partners, shared.with_others
    outside = members.degrees - partners  # links to nodes that are no neighbours of the centre
    outside_of_partners = shared.degrees_of_partners - shared.partners_of_partners
    open_pairs = partners * (partners - 1) / 2 - closed

    # A neighbour and two more neighbours, by the links among the three.
    chain_ends = shared.partners_of_partners - partners - 2 * closed
    in_pair = partners * (size - 2) - 2 * open_pairs - chain_ends - 2 * closed
    beside_pair = partners @ is_neighbour / 2 - partners - chain_ends - closed
    apart = (size - 1) * (size - 2) / 2 - closed - open_pairs - chain_ends - in_pair - beside_pair
    # A neighbour, another neighbour, and a node that is linked to only one of them.
    own_tails, partners_tails = outside * partners - diamonds, outside_of_partners - diamonds
    own_paths = outside * (size - 1 - partners) - squares
    others_paths = outside @ is_neighbour - outside - outside_of_partners - squares
    # A neighbour, and two nodes beyond it.
    far_triangles = triangles - closed - diamonds
    far_forks = outside * (outside - 1) / 2 - far_triangles
    far_paths = members.walks - shared.degrees_of_partners - outside - diamonds - squares - 2 * far_triangles

    of_neighbours = {
        "degree": 1,
        "wedge_end": size - 1 - partners,
        "wedge_center": outside,
        "triangle": partners,
        "path_end": others_paths,
        "path_middle": own_paths + far_paths,
        "star_leaf": apart,
        "star_center": far_forks,
        "cycle": squares,
        "paw_tail": beside_pair,
        "paw_base": in_pair + partners_tails,
        "paw_center": own_tails + far_triangles,
        "diamond_rim": chain_ends,
        "diamond_chord": open_pairs + diamonds,
        "clique": closed,
    }
    tails = shared.partners_of_partners - 2 * closed
    of_others = {
        "wedge_end": partners,
        "path_end": partners * (size - partners) - tails + squares,
        "path_middle": partners * outside - diamonds,
        "star_leaf": outside_of_partners - partners - diamonds,
        "cycle": open_pairs,
        "paw_tail": tails,
        "paw_base": diamonds,
        "diamond_rim": closed,
    }
    # Summed over the neighbours. A graphlet is divided among those that meet it.
    for_centre = {
        "degree": 1,
        "wedge_end": outside,
        "wedge_center": (size - 1 - partners) / 2,
        "triangle": partners / 2,
        "path_end": far_paths,
        "path_middle": own_paths,
        "star_leaf": far_forks,
        "star_center": apart / 3,
        "cycle": squares / 2,
        "paw_tail": far_triangles,
        "paw_base": own_tails,
        "paw_center": beside_pair,
        "diamond_rim": diamonds / 2,
        "diamond_chord": open_pairs,
        "clique": closed / 3,
    }
    tables = np.zeros((3, len(NODE_ORBITS), len(partners)))
    for table, counts in zip(tables, (for_centre, of_neighbours, of_others), strict=True):
        for row, orbit in enumerate(NODE_ORBITS):
            table[row] = counts.get(orbit, 0)
    return (tables[0] @ is_neighbour).round().clip(0), np.where(is_neighbour, tables[1], tables[2]).T
