"""Count how often each edge is in each of the 13 edge orbits. The kernels do the counting; this runs them in order."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np

from honestone.data.graph import Graph
from honestone.kernels import cycles, orbits, ranking, triangles
from honestone.kernels.jit import thread_count
from honestone.motifs.catalogue import EDGE_ORBITS
from honestone.numerics.arrays import Array, Floats, Ints
from honestone.numerics.sparse import SparseMatrix
from honestone.runtime.peak_memory import INT32, INT64


@dataclass(frozen=True)
class Edges:
    """A list of edges, and the same graph as a symmetric CSR matrix."""

    lower: Ints  # each edge's two ends; edges are sorted by (lower, higher)
    higher: Ints
    indptr: Ints
    indices: Ints
    edge_of: Ints  # for each entry of the matrix, its edge's position in the list

    @classmethod
    def spread(cls, lower: Ints, higher: Ints, degrees: Ints) -> "Edges":
        """Build the matrix from the list."""
        indptr = _starts(degrees)
        indices, edge_of = np.empty((2, indptr[-1]), np.int32)
        thread_rows = np.searchsorted(indptr, np.linspace(0, indptr[-1], thread_count() + 1))
        ranking.fill_csr(lower, higher, indptr.copy(), indices, edge_of, thread_rows)
        return cls(lower, higher, indptr, indices, edge_of)

    @cached_property
    def degrees(self) -> Ints:
        return np.diff(self.indptr)

    def matrix(self, edge_weights: Floats | None = None) -> SparseMatrix:
        weights = np.ones(len(self.indices), np.float32)
        if edge_weights is not None:
            ranking.weights_by_entry(edge_weights, self.edge_of, weights)
        return SparseMatrix(self.indptr, self.indices, weights)


@dataclass(frozen=True)
class Census:
    """A graph renumbered by rising degree, with its counts. Node r here is node `order[r]` of the graph."""

    order: Ints
    edges: Edges
    counts: Ints  # a row per edge orbit, a column per edge

    def sums(self, dtype: type[np.int64 | np.float64]) -> Array:
        """A row per edge orbit, a column per node: the orbit's counts summed over the node's edges."""
        totals = np.empty((len(self.counts), len(self.order)), dtype)
        orbits.sum_at_nodes(self.edges.lower, self.edges.higher, self.counts, totals, thread_count())
        return totals

    def maxima(self) -> Ints:
        maxima = np.zeros((len(self.counts), len(self.order)), np.int64)
        orbits.maximise_at_nodes(self.edges.lower, self.edges.higher, self.counts, maxima)
        return maxima


Counter: TypeAlias = Callable[[Graph], Census]  # `count_orbits`, or a function that has kept an earlier count


def count_orbits(graph: Graph) -> Census:
    order, first_edge, edges = rank_edges(graph)
    counts = np.zeros((len(EDGE_ORBITS), graph.edge_count), np.int64)
    fill_counts(first_edge, edges, counts)
    return Census(order, edges, counts)


def fill_counts(first_edge: Ints, edges: Edges, counts: Ints) -> None:
    """Count the orbits of these edges into the first columns of `counts`, which must hold zeros."""
    threads = thread_count()
    # The kernels keep their partial sums in rows of `counts`, which `solve_orbits` then turns into the orbits.
    on_edge, cliques, apex_degrees = counts[orbits.TRIANGLE], counts[orbits.CLIQUE], counts[orbits.PAW_BASE]
    triangles.count_triangles(first_edge, edges.higher, edges.degrees, on_edge, cliques, apex_degrees, threads)
    triangles.sum_side_triangles(first_edge, edges.higher, on_edge, counts[orbits.DIAMOND_RIM], threads)
    cycles.count_cycles(edges.indptr, edges.indices, edges.edge_of, counts[orbits.CYCLE], threads)

    around = np.empty((len(edges.degrees), 3), np.int64)
    orbits.sum_around_nodes(edges.indptr, edges.indices, edges.edge_of, on_edge, around)
    orbits.solve_orbits(edges.lower, edges.higher, around, counts)


def census_bytes(graph: Graph) -> int:
    counts = len(EDGE_ORBITS) * INT64
    ends = 2 * INT32
    matrix_entries = 2 * 2 * INT32  # `indices` and `edge_of`, from both ends
    node_arrays = 5 * INT64  # `order`, `indptr`, `first_edge`, and the degrees in both numberings
    sums_around = 3 * INT64
    thread_scratch = 6  # two threads' marks in the triangle and cycle kernels
    per_edge, per_node = counts + ends + matrix_entries, node_arrays + sums_around + thread_scratch
    return per_edge * graph.edge_count + per_node * graph.node_count


def rank_edges(graph: Graph) -> tuple[Ints, Ints, Edges]:
    """The nodes by rising degree; where each one's edges to higher nodes start; and the renumbered edges."""
    degrees = graph.degrees
    order = np.argsort(degrees.astype(np.min_scalar_type(degrees.max())), kind="stable")  # small types sort by radix
    nodes = np.arange(graph.node_count, dtype=np.int32)
    rank, upward = np.empty_like(nodes), np.empty_like(nodes)
    rank[order] = nodes
    ranking.count_upward(graph.indptr, graph.indices, rank, upward)
    first_edge, higher = _starts(upward), np.empty(graph.edge_count, np.int32)
    ranking.list_upward(graph.indptr, graph.indices, rank, first_edge, higher, thread_count())
    return order, first_edge, Edges.spread(nodes.repeat(upward), higher, degrees[order])


def _starts(lengths: Ints) -> Ints:
    return np.cumulative_sum(lengths, dtype=np.int64, include_initial=True)
