"""Two signs that a node chose its neighbours blindly: they are strangers to each other, or few others chose them."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

import numpy as np

from honestone.data.ego import Ego
from honestone.data.graph import OUTWARD, Graph
from honestone.data.weblog import SESSION
from honestone.numerics.arrays import Array, Flags, Floats, Ints
from honestone.numerics.sparse import row_sums
from honestone.runtime.row_parts import Rows, by_rows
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
        other_links, indices = (graph.degrees - 1).astype(np.float32), graph.indices
        (two_step_paths,) = by_rows(
            graph.indptr, lambda rows: [rows.sums(other_links[indices[rows.entries]])], by_node=[np.float32]
        )
        # A page or a browser does not choose its sessions.
        choosers = graph.of_type(SESSION) if graph.log else range(graph.node_count)

        def judge(rows: Rows) -> tuple[Ints, Floats, Flags]:
            neighbours, counts = indices[rows.entries], motifs.at(rows.entries)
            neighbours_other_links = other_links[neighbours]
            # The paths of two links that leave each end of the entry, without the entry itself.
            near_paths = rows.repeated(two_step_paths[rows.nodes]) - neighbours_other_links
            far_paths = two_step_paths[neighbours] - rows.repeated(other_links[rows.nodes])
            directions = None if graph.directions is None else graph.directions[rows.entries]
            is_stranger = _are_strangers(graph, directions, counts, neighbours_other_links, near_paths, far_paths)
            is_stranger &= rows.repeated((rows.numbers >= choosers.start) & (rows.numbers < choosers.stop))
            found = cls._of(rows.indptr, is_stranger, counts)
            return found.unshared_counts, found.evidence, is_stranger

        unshared_counts, evidence, is_stranger = by_rows(graph.indptr, judge, [np.int64, np.float64], [bool])
        return cls(is_stranger, unshared_counts, evidence)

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
        degrees, indices = graph.degrees, graph.indices
        usual_degrees, usual_shares, mean_logs, spreads = [], [], [], []
        counts, evidence = np.zeros(graph.node_count, np.int64), np.zeros(graph.node_count)
        for peers in peer_ranges(graph):
            links = Rows.of(graph.indptr, peers)
            far = _FarDegrees.of(graph, peers)
            counts[peers], summed_logs = far.by_node(links.indptr, indices[links.entries], degrees)
            usual_degrees.append(far.median)
            usual_shares.append(float(counts[peers].sum() / max(links.indptr[-1], 1)))
            mean_logs.append(far.mean_log)
            spreads.append(far.log_deviation + MIN_SPREAD)
            evidence[peers] = _obscurity(summed_logs, degrees[peers], mean_logs[-1], spreads[-1])
        evidence[counts == 0] = 0
        return cls(usual_degrees, usual_shares, evidence, mean_logs, spreads)

    def around(self, ego: Ego) -> Self:
        """For that node alone."""
        at, degrees = position_of_type(ego), ego.neighbour_degrees
        evidence = _obscurity(np.log(degrees).sum(), np.array([ego.degree]), self.mean_logs[at], self.spreads[at])
        return replace(self, evidence=evidence * (degrees < self.usual_degrees[at]).any())


class _FarDegrees(NamedTuple):
    """The degrees at the far ends of some nodes' links."""

    median: int
    mean_log: float
    log_deviation: float

    @classmethod
    def of(cls, graph: Graph, peers: slice) -> "_FarDegrees":
        """The matrix is symmetric, so a node is at as many of those ends as it has neighbours among the peers."""

        def count_peers(rows: Rows) -> list[Ints]:
            neighbours = graph.indices[rows.entries]
            return [rows.sums((neighbours >= peers.start) & (neighbours < peers.stop))]

        ends = np.bincount(graph.degrees, by_rows(graph.indptr, count_peers, by_node=[np.int64])[0])
        if not ends.any():
            return cls(0, 0.0, 0.0)
        logs = np.log(np.arange(len(ends)).clip(1), dtype=np.float32).astype(np.float64)
        mean_log = float(np.average(logs, weights=ends))
        deviation = float(np.average((logs - mean_log) ** 2, weights=ends) ** 0.5)
        return cls(int(np.searchsorted(ends.cumsum(), ends.sum() / 2)), mean_log, deviation)

    def by_node(self, indptr: Ints, indices: Ints, degrees: Ints) -> list[Array]:
        """For each row, its neighbours of less than the median degree, and the summed logarithms of all of them."""

        def measure(rows: Rows) -> tuple[Ints, Floats]:
            far_degrees = degrees[indices[rows.entries]]
            return rows.sums(far_degrees < self.median), rows.sums(np.log(far_degrees, dtype=np.float32))

        return by_rows(indptr, measure, by_node=[np.int64, np.float64])


def _obscurity(summed_logs: Floats, degrees: Ints, mean_log: float, spread: float) -> Floats:
    shortfalls = (mean_log - summed_logs / np.maximum(degrees, 1)) / spread
    return credit(degrees) * np.maximum(shortfalls, 0) ** 2 / 2  # type: ignore[no-any-return]
