"""Count a graph's motifs, and lay the counts out by node and by edge."""

from collections.abc import Iterator
from typing import TypeAlias

import numpy as np

from honestone.data.graph import Graph
from honestone.data.result import Empty, Result
from honestone.data.tables import Coded, Table
from honestone.motifs.catalogue import EDGE_ORBITS, NODE_ORBITS
from honestone.motifs.census import Census, census_bytes
from honestone.motifs.node_orbits import count_graphlets, count_node_orbits
from honestone.options import Options
from honestone.runtime.peak_memory import INT64
from honestone.tasks.console import Grid, Line
from honestone.tasks.motifs.summary import MotifsSummary
from honestone.tasks.task import Task

MotifsResult: TypeAlias = Result[MotifsSummary, Empty, Empty]


class MotifsTask(Task[Options, MotifsResult]):
    result_type = MotifsResult

    def fit(self) -> MotifsResult:
        self.progress("counting motifs")
        census = self.count_orbits(self.graph)
        self.progress("making tables")
        return motif_tables(self.graph, census)

    def peak_bytes(self, available: float) -> float:
        edge_table = (len(EDGE_ORBITS) + 3) * INT64 * self.graph.edge_count  # the counts, both ends and their order
        node_table = len(NODE_ORBITS) * INT64 * self.graph.node_count
        orbit_sums = len(EDGE_ORBITS) * INT64 * self.graph.node_count
        return census_bytes(self.graph) + edge_table + node_table + orbit_sums

    @staticmethod
    def describe(result: MotifsResult) -> Iterator[Line]:
        yield Grid(["Graphlet", "Count"], list(result.summary.graphlets.items()))


def motif_tables(graph: Graph, census: Census) -> MotifsResult:
    by_node = count_node_orbits(census)
    ends = census.order[census.edges.lower], census.order[census.edges.higher]
    sources, targets = np.minimum(*ends), np.maximum(*ends)
    by_id = np.argsort(sources * graph.node_count + targets)
    edge_orbits: Table = {
        "source": Coded(sources[by_id].astype(np.int32), graph.ids),
        "target": Coded(targets[by_id].astype(np.int32), graph.ids),
        **{orbit: counts[by_id] for orbit, counts in zip(EDGE_ORBITS, census.counts, strict=True)},
    }
    node_orbits: Table = {"node": Coded.each_of(graph.ids), **by_node}
    summary = MotifsSummary(graphlets=count_graphlets(by_node))
    return Result(summary, {"node_orbits": node_orbits, "edge_orbits": edge_orbits}, Empty(), Empty())
