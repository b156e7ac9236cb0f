"""Count how often each edge is in each of the 13 edge orbits. The kernels do the counting; this runs them in order."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, TypeAlias

import numpy as np

from honestone.data.graph import Graph
from honestone.data.storage import formerly
from honestone.kernels import cycles, orbits, ranking, triangles
from honestone.kernels.jit import thread_count
from honestone.kernels.orbits import Tallies
from honestone.motifs.catalogue import EDGE_ORBITS
from honestone.numerics.arrays import Floats, Ints
from honestone.numerics.sparse import SparseMatrix, row_bounds
from honestone.runtime.peak_memory import FLOAT64, INT32, INT64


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
    # Exact counts are solved from their tallies on demand. Estimates have a row per orbit and a column per edge.
    counted: Annotated[Tallies | Ints, formerly("counts", now="counted")]

    @cached_property
    def rank(self) -> Ints:
        """The inverse of `order`."""
        return _inverse(self.order)

    def on_edges(self, orbit: int) -> Ints:
        """Each edge's count of the orbit at this position in `EDGE_ORBITS`."""
        if not isinstance(self.counted, Tallies):
            return self.counted[orbit]  # type: ignore[no-any-return]
        counts = np.empty(len(self.edges.lower), np.int64)
        orbits.solve_on_edges(self.edges.lower, self.edges.higher, self.counted, orbit, counts)
        return counts

    @property
    def triangles(self) -> Ints:
        """On each edge, as int32."""
        if isinstance(self.counted, Tallies):
            return self.counted.triangles
        return self.on_edges(orbits.TRIANGLE).astype(np.int32)

    @cached_property
    def sums(self) -> Floats:
        """A row per edge orbit, a column per node: the orbit's counts summed over the node's edges. Exact to 2^53."""
        edges, totals = self.edges, np.empty((len(EDGE_ORBITS), len(self.order)))
        if isinstance(self.counted, Tallies):
            orbits.solve_at_nodes(
                edges.indptr, edges.indices, edges.edge_of, self.counted, totals, row_bounds(edges.indptr)
            )
        else:
            orbits.sum_at_nodes(edges.lower, edges.higher, self.counted, totals, thread_count())
        return totals

    def maxima(self, orbit: int) -> Ints:
        """The orbit's largest count on each node's edges."""
        maxima = np.zeros(len(self.order), np.int64)
        orbits.maximise_at_nodes(self.edges.lower, self.edges.higher, self.on_edges(orbit), maxima)
        return maxima


Counter: TypeAlias = Callable[[Graph], Census]  # `count_orbits`, or a function that has kept an earlier count


def count_orbits(graph: Graph) -> Census:
    order, first_edge, edges = rank_edges(graph)
    return Census(order, edges, tally(first_edge, edges))


def tally(first_edge: Ints, edges: Edges) -> Tallies:
    """Enumerate the triangles, 4-cliques and 4-cycles."""
    threads, degrees, higher = thread_count(), edges.degrees.astype(np.int32), edges.higher
    on_edge, at_node = np.zeros(len(higher), np.int32), np.zeros(len(degrees), np.int64)
    cliques, apex_degrees, side_triangles, all_cycles = np.zeros((4, len(higher)), np.int64)
    triangles.count_triangles(first_edge, higher, degrees, on_edge, cliques, apex_degrees, at_node, threads)
    triangles.sum_side_triangles(first_edge, higher, on_edge, at_node, side_triangles, threads)
    cycles.count_cycles(edges.indptr, edges.indices, edges.edge_of, all_cycles, threads)
    around = np.empty((len(degrees), orbits.NODE_COLUMNS), np.int64)
    orbits.count_walks(edges.indptr, edges.indices, degrees, at_node, around, row_bounds(edges.indptr))
    return Tallies(on_edge, cliques, apex_degrees, side_triangles, all_cycles, around)


def edges_bytes(graph: Graph) -> int:
    """The part of a census that is the renumbered graph."""
    ends = 2 * INT32
    matrix_entries = 2 * 2 * INT32  # `indices` and `edge_of`, from both ends
    node_arrays = 3 * INT64 + INT32  # `order`, `indptr`, the degrees and `rank`
    return (ends + matrix_entries) * graph.edge_count + node_arrays * graph.node_count


def sums_bytes(graph: Graph) -> int:
    return len(EDGE_ORBITS) * FLOAT64 * graph.node_count


def census_bytes(graph: Graph) -> int:
    """With its `sums`."""
    tallies = (INT32 + 4 * INT64) * graph.edge_count + orbits.NODE_COLUMNS * INT64 * graph.node_count
    return edges_bytes(graph) + tallies + sums_bytes(graph)


def rank_edges(graph: Graph) -> tuple[Ints, Ints, Edges]:
    """The nodes by rising degree; where each one's edges to higher nodes start; and the renumbered edges."""
    degrees = graph.degrees
    order = np.argsort(degrees.astype(np.min_scalar_type(degrees.max())), kind="stable")  # small types sort by radix
    nodes, rank = np.arange(graph.node_count, dtype=np.int32), _inverse(order)
    upward = np.empty_like(nodes)
    ranking.count_upward(graph.indptr, graph.indices, rank, upward)
    first_edge, higher = _starts(upward), np.empty(graph.edge_count, np.int32)
    ranking.list_upward(graph.indptr, graph.indices, rank, first_edge, higher, thread_count())
    return order, first_edge, Edges.spread(nodes.repeat(upward), higher, degrees[order])


def _starts(lengths: Ints) -> Ints:
    return np.cumulative_sum(lengths, dtype=np.int64, include_initial=True)


def _inverse(order: Ints) -> Ints:
    inverse = np.empty(len(order), np.int32)
    inverse[order] = np.arange(len(order), dtype=np.int32)
    return inverse
