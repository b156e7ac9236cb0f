"""Count a graph's motifs, and lay the counts out by node and by edge."""

from collections.abc import Iterator
from typing import TypeAlias

import numpy as np

from honestone.data.graph import Graph
from honestone.data.result import Empty, Result
from honestone.data.tables import Coded, Table
from honestone.motifs.catalogue import EDGE_ORBITS, NODE_ORBITS
from honestone.motifs.census import CHUNK_EDGES, Census, census_bytes, edge_starts
from honestone.motifs.cost import CountingCost, counting_cost
from honestone.motifs.node_estimates import END_SUM_BYTES
from honestone.motifs.node_orbits import count_graphlets, count_node_orbits
from honestone.motifs.sampling import Sampler, sampling_bytes
from honestone.motifs.summary import Estimated
from honestone.numerics.arrays import Array, Ints, chunks
from honestone.runtime.parts import Output, fill_parts
from honestone.runtime.peak_memory import INT32, INT64, output_bytes
from honestone.tasks.console import Grid, Line, Paragraph
from honestone.tasks.motifs.options import MotifsOptions
from honestone.tasks.motifs.summary import MotifsSummary
from honestone.tasks.task import Task

MotifsResult: TypeAlias = Result[MotifsSummary, Empty, Empty]

CHUNK_NODES = 2048


class MotifsTask(Task[MotifsOptions, MotifsResult]):
    result_type = MotifsResult

    def fit(self) -> MotifsResult:
        self.progress("counting motifs")
        if sampler := Sampler.if_needed(self.graph, self.options.max_sampled_degree, self.options.seed):
            end_sums = sampler.new_end_sums()
            census = sampler.census(end_sums)
            self.progress("making tables")
            return _tables(self.graph, census, end_sums.node_orbits(census), sampler.report())
        census = self.count_orbits(self.graph)
        self.progress("making tables")
        return motif_tables(self.graph, census)

    def peak_bytes(self, available: float) -> float:
        edge_table = (len(EDGE_ORBITS) * INT64 + 2 * INT32) * self.graph.edge_count  # with the ends
        node_table = len(NODE_ORBITS) * INT64 * self.graph.node_count
        sampling = sampling_bytes(self.graph, self.options.max_sampled_degree)
        end_sums = END_SUM_BYTES * self.graph.node_count if sampling else 0
        return census_bytes(self.graph) + end_sums + sampling + output_bytes(edge_table + node_table)

    def least_stored_bytes(self) -> int:
        return INT64 * (len(EDGE_ORBITS) * self.graph.edge_count + len(NODE_ORBITS) * self.graph.node_count)

    def counting_cost(self) -> CountingCost:
        return counting_cost(self.graph, self.options.max_sampled_degree, can_estimate=True)

    @staticmethod
    def describe(result: MotifsResult) -> Iterator[Line]:
        yield Grid(["Graphlet", "Count"], list(result.summary.graphlets.items()))
        if result.summary.estimated:
            yield Paragraph(result.summary.estimated.in_words())


def motif_tables(graph: Graph, census: Census) -> MotifsResult:
    """Of exact counts."""
    return _tables(graph, census, count_node_orbits(census), estimated=None)


def _tables(graph: Graph, census: Census, by_node: dict[str, Array], estimated: Estimated | None) -> MotifsResult:
    sources, targets, *counts = _edge_columns(graph, census)
    edge_orbits: Table = {
        "source": Coded(sources, graph.ids),
        "target": Coded(targets, graph.ids),
        **dict(zip(EDGE_ORBITS, counts, strict=True)),
    }
    node_orbits: Table = {"node": Coded.each_of(graph.ids), **by_node}
    summary = MotifsSummary(graphlets=count_graphlets(by_node), estimated=estimated)
    return Result(summary, {"node_orbits": node_orbits, "edge_orbits": edge_orbits}, Empty(), Empty())


def _edge_columns(graph: Graph, census: Census) -> list[Array]:
    """Each edge's ends in the order of their ids, and a column for each orbit."""
    first_edge = edge_starts(graph, np.arange(graph.node_count, dtype=np.int32))

    def fill(nodes: slice, sources: Ints, targets: Ints, *columns: Ints) -> None:
        rows = slice(first_edge[nodes.start], first_edge[nodes.stop])
        entries = census.entries_of(nodes)
        onward = np.flatnonzero(entries.neighbours > entries.nodes)
        sources[rows], targets[rows], edges = (column[onward] for column in entries)
        for chunk in chunks(len(edges), CHUNK_EDGES):
            for column, counts in zip(columns, census.counts(edges[chunk]), strict=True):
                column[rows][chunk] = counts

    end, count = (Output((graph.edge_count,), dtype, starts=first_edge) for dtype in (np.int32, np.int64))
    return fill_parts(fill, graph.node_count, CHUNK_NODES, end, end, *[count] * len(EDGE_ORBITS))
