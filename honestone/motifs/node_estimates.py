"""The orbits of the nodes that have an estimate on some edge.

The exact formulas subtract one large sum from another, which would magnify the sampling error and could give a negative
count. Here each node orbit is a plain sum over the node's edges. For that, an edge orbit such as `star` is split by
which end is its *centre*: the end with more links in the graphlet.
"""

from collections.abc import Iterator

import numpy as np

from honestone.data import int128
from honestone.motifs.catalogue import EDGE_ORBITS, NODE_ORBITS
from honestone.motifs.census import Census, Edges
from honestone.motifs.node_orbits import count_node_orbits
from honestone.numerics.arrays import Array, Flags, Floats, Ints, round_at_random
from honestone.runtime.peak_memory import FLOAT64

# For each node orbit: an edge orbit, and how many of the node's edges have it in one graphlet.
AT_EITHER_END = {
    "degree": ("edge", 1),
    "triangle": ("triangle", 2),
    "path_middle": ("path_center", 1),
    "cycle": ("cycle", 2),
    "paw_base": ("paw_base", 1),
    "diamond_chord": ("diamond_chord", 1),
    "clique": ("clique", 3),
}
AT_CENTRE = {"wedge_center": ("wedge", 2), "star_center": ("star", 3), "paw_center": ("paw_tail", 1)}
AT_OTHER_END = {
    "wedge_end": ("wedge", 1),
    "path_end": ("path_end", 1),
    "star_leaf": ("star", 1),
    "paw_tail": ("paw_tail", 1),
    "diamond_rim": ("diamond_rim", 2),
}
END_SUM_BYTES = FLOAT64 * (len(AT_CENTRE) + len(AT_OTHER_END))  # for each node


class EndSums:
    """For the chosen nodes, running sums of the orbits that depend on which end of an edge a node is."""

    def __init__(self, edges: Edges, chosen: Flags, seed: int) -> None:
        self._edges, self._nodes, self._seed = edges, np.flatnonzero(chosen), seed
        self._sums = {orbit: np.zeros(len(chosen)) for orbit in AT_CENTRE | AT_OTHER_END}
        self.edges_wanted = chosen[edges.lower] | chosen[edges.higher]

    def add(self, batch: Ints, by_end: Floats) -> None:
        """`by_end[i, end]` has the orbits of edge `batch[i]` whose centre is its lower (0) or higher (1) end."""
        for end, nodes in enumerate((self._edges.lower[batch], self._edges.higher[batch])):
            for sources, centre in ((AT_CENTRE, end), (AT_OTHER_END, 1 - end)):
                for orbit, (edge_orbit, edge_count) in sources.items():
                    np.add.at(self._sums[orbit], nodes, by_end[:, centre, EDGE_ORBITS.index(edge_orbit)] / edge_count)

    def node_orbits(self, census: Census) -> dict[str, Array]:
        """As `count_node_orbits`, with estimates for the chosen nodes."""
        columns, rows = count_node_orbits(census), census.order[self._nodes]
        rng = np.random.default_rng([self._seed, 1])  # another stream than the one that rounded the edges
        return {
            orbit: int128.with_floats(columns[orbit], rows, round_at_random(sums[self._nodes], rng))
            for orbit, sums in zip(NODE_ORBITS, self._all_sums(census), strict=True)
        }

    def _all_sums(self, census: Census) -> Iterator[Floats]:
        for orbit in NODE_ORBITS:
            if orbit in self._sums:
                yield self._sums[orbit]
            else:
                edge_orbit, edge_count = AT_EITHER_END[orbit]
                yield census.sums[EDGE_ORBITS.index(edge_orbit)] / edge_count
