"""Two signs that a node chose its neighbours blindly: they are strangers to each other, or few others chose them."""

from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from honestone.data.ego import Ego
from honestone.data.graph import OUTWARD, Graph
from honestone.data.weblog import SESSION
from honestone.numerics.arrays import Flags, Floats, Ints
from honestone.numerics.sparse import row_sums
from honestone.tasks.anomalies.oddness.motif_counts import MotifCounts
from honestone.tasks.anomalies.oddness.peers import credit, link_ends, peer_ranges, position_of_type

SQUARES_MARGIN = 2  # squares come in clumps, so it takes this many times the expected number to show a tie
MIN_SPREAD = 0.1  # is added to that of the logarithms of neighbours' degrees, which is 0 in a regular graph


@dataclass(frozen=True)
class Strangers:
    """A link goes to a stranger if it is in no more triangles and squares than random rewiring would give it."""

    is_stranger: Flags  # for each entry
    unshared_counts: Ints  # for each node, its strangers that share no neighbour with it
    evidence: Floats

    @classmethod
    def find(cls, graph: Graph, motifs: MotifCounts) -> Self:
        """A neighbour with no other link could not be anything else, so it does not count. Nor does a link received."""
        degrees = graph.degrees
        other_links = (degrees - 1).astype(np.float32)
        neighbours_other_links = other_links[graph.indices]
        two_step_paths = row_sums(graph.indptr, neighbours_other_links).astype(np.float32)
        # The paths of two links that leave each end of the entry, without the entry itself.
        near_paths = two_step_paths.repeat(degrees) - neighbours_other_links
        far_paths = two_step_paths[graph.indices] - other_links.repeat(degrees)

        is_stranger = _are_strangers(graph, graph.directions, motifs, neighbours_other_links, near_paths, far_paths)
        if graph.log:  # a page or a browser does not choose its sessions
            sessions = graph.of_type(SESSION)
            is_stranger[: graph.indptr[sessions.start]] = is_stranger[graph.indptr[sessions.stop] :] = False
        return cls._of(graph.indptr, is_stranger, motifs)

    @classmethod
    def around(cls, ego: Ego, motifs: MotifCounts, far_paths: Floats) -> Self:
        """For that node alone."""
        graph, other_links = ego.graph, ego.neighbour_degrees - 1.0
        is_stranger = _are_strangers(
            graph, ego.directions, motifs, other_links, other_links.sum() - other_links, far_paths
        )
        is_stranger &= not graph.log or graph.type_of(ego.id) == SESSION
        return cls._of(np.array([0, ego.degree]), is_stranger, motifs)

    @classmethod
    def _of(cls, indptr: Ints, is_stranger: Flags, motifs: MotifCounts) -> Self:
        counts = row_sums(indptr, is_stranger)
        evidence = credit(counts) * counts / np.maximum(np.diff(indptr), 1)
        return cls(is_stranger, row_sums(indptr, is_stranger & (motifs.triangles == 0)), evidence)


def _are_strangers(
    graph: Graph,
    directions: Ints | None,
    motifs: MotifCounts,
    other_links: Floats,
    near_paths: Floats,
    far_paths: Floats,
) -> Flags:
    """For each entry. `other_links` are those of its neighbour."""
    ends = np.float32(link_ends(graph))
    is_stranger = other_links > 0
    is_stranger &= motifs.triangles <= near_paths * other_links / ends
    is_stranger &= motifs.squares <= SQUARES_MARGIN * near_paths * far_paths / ends + 1
    if directions is not None:
        is_stranger &= (directions & OUTWARD) > 0
    return is_stranger


@dataclass(frozen=True)
class ObscureNeighbours:
    """People link to the popular. Whoever picks from a list of accounts, or makes them up, gets obscure neighbours."""

    usual_degrees: list[int]  # for each type of node, the median degree at the far ends of its links
    usual_shares: list[float]  # the share of those links that go to a node of a lower degree
    evidence: Floats
    mean_logs: list[float] = field(default_factory=list)  # of those degrees
    spreads: list[float] = field(default_factory=list)

    @classmethod
    def find(cls, graph: Graph) -> Self:
        degrees = graph.degrees
        far_degrees = degrees.astype(np.int32)[graph.indices]
        usual_degrees, usual_shares, mean_logs, spreads = [], [], [], []
        counts, evidence = np.zeros(graph.node_count, np.int64), np.zeros(graph.node_count)
        for peers in peer_ranges(graph):
            indptr = graph.indptr[peers.start : peers.stop + 1]
            peers_far_degrees, indptr = far_degrees[indptr[0] : indptr[-1]], indptr - indptr[0]
            usual_degrees.append(int(np.searchsorted(np.bincount(peers_far_degrees).cumsum(), indptr[-1] / 2)))
            counts[peers] = row_sums(indptr, peers_far_degrees < usual_degrees[-1])
            usual_shares.append(float(counts[peers].sum() / max(indptr[-1], 1)))
            logs = np.log(peers_far_degrees, dtype=np.float32)
            mean_logs.append(float(logs.mean(dtype=np.float64)) if len(logs) else 0.0)
            spreads.append((float(logs.std(dtype=np.float64)) if len(logs) else 0.0) + MIN_SPREAD)
            evidence[peers] = _obscurity(row_sums(indptr, logs), degrees[peers], mean_logs[-1], spreads[-1])
        evidence[counts == 0] = 0
        return cls(usual_degrees, usual_shares, evidence, mean_logs, spreads)

    def around(self, ego: Ego) -> Self:
        """For that node alone."""
        at, degrees = position_of_type(ego), ego.neighbour_degrees
        evidence = _obscurity(np.log(degrees).sum(), np.array([ego.degree]), self.mean_logs[at], self.spreads[at])
        return replace(self, evidence=evidence * (degrees < self.usual_degrees[at]).any())


def _obscurity(summed_logs: Floats, degrees: Ints, mean_log: float, spread: float) -> Floats:
    shortfalls = (mean_log - summed_logs / np.maximum(degrees, 1)) / spread
    return credit(degrees) * np.maximum(shortfalls, 0) ** 2 / 2  # type: ignore[no-any-return]
