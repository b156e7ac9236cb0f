"""Two signs that a node chose its neighbours blindly: they are strangers to each other, or few others chose them."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from honestone.data.graph import OUTWARD, Graph
from honestone.data.weblog import SESSION
from honestone.numerics.arrays import Flags, Floats, Ints
from honestone.numerics.sparse import row_sums
from honestone.tasks.anomalies.oddness.motif_counts import MotifCounts
from honestone.tasks.anomalies.oddness.peers import credit, link_ends, peer_ranges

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
        degrees, ends = graph.degrees, np.float32(link_ends(graph))
        other_links = (degrees - 1).astype(np.float32)
        neighbours_other_links = other_links[graph.indices]
        two_step_paths = row_sums(graph.indptr, neighbours_other_links).astype(np.float32)
        # The paths of two links that leave each end of the entry, without the entry itself.
        near_paths = two_step_paths.repeat(degrees) - neighbours_other_links
        far_paths = two_step_paths[graph.indices] - other_links.repeat(degrees)

        is_stranger = neighbours_other_links > 0
        is_stranger &= motifs.triangles <= near_paths * neighbours_other_links / ends
        is_stranger &= motifs.squares <= SQUARES_MARGIN * near_paths * far_paths / ends + 1
        if graph.directions is not None:
            is_stranger &= (graph.directions & OUTWARD) > 0
        if graph.log:  # a page or a browser does not choose its sessions
            sessions = graph.of_type(SESSION)
            is_stranger[: graph.indptr[sessions.start]] = is_stranger[graph.indptr[sessions.stop] :] = False
        is_unshared = is_stranger & (motifs.triangles == 0)
        counts = row_sums(graph.indptr, is_stranger)
        evidence = credit(counts) * counts / np.maximum(degrees, 1)
        return cls(is_stranger, row_sums(graph.indptr, is_unshared), evidence)


@dataclass(frozen=True)
class ObscureNeighbours:
    """People link to the popular. Whoever picks from a list of accounts, or makes them up, gets obscure neighbours."""

    usual_degrees: list[int]  # for each type of node, the median degree at the far ends of its links
    usual_shares: list[float]  # the share of those links that go to a node of a lower degree
    evidence: Floats

    @classmethod
    def find(cls, graph: Graph) -> Self:
        degrees = graph.degrees
        far_degrees = degrees.astype(np.int32)[graph.indices]
        usual_degrees, usual_shares = [], []
        counts, evidence = np.zeros(graph.node_count, np.int64), np.zeros(graph.node_count)
        for peers in peer_ranges(graph):
            indptr = graph.indptr[peers.start : peers.stop + 1]
            peers_far_degrees, indptr = far_degrees[indptr[0] : indptr[-1]], indptr - indptr[0]
            usual_degrees.append(int(np.searchsorted(np.bincount(peers_far_degrees).cumsum(), indptr[-1] / 2)))
            counts[peers] = row_sums(indptr, peers_far_degrees < usual_degrees[-1])
            usual_shares.append(float(counts[peers].sum() / max(indptr[-1], 1)))
            if indptr[-1]:
                logs = np.log(peers_far_degrees, dtype=np.float32)
                mean_logs = row_sums(indptr, logs) / np.maximum(degrees[peers], 1)
                shortfalls = (logs.mean(dtype=np.float64) - mean_logs) / (logs.std(dtype=np.float64) + MIN_SPREAD)
                evidence[peers] = credit(degrees[peers]) * np.maximum(shortfalls, 0) ** 2 / 2
        evidence[counts == 0] = 0
        return cls(usual_degrees, usual_shares, evidence)
