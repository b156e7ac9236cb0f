"""Count how often each edge is in each of the 13 edge orbits. The kernels do the counting; this runs them in order."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Annotated, TypeAlias

import numpy as np

from honestone.data.graph import Graph
from honestone.data.storage import formerly
from honestone.kernels import cycles, orbits, ranking, triangles
from honestone.kernels.orbits import Tallies
from honestone.motifs.catalogue import EDGE_ORBITS
from honestone.numerics.arrays import Floats, Ints, chunks, inverse_permutation
from honestone.numerics.sparse import SparseMatrix
from honestone.runtime.peak_memory import FLOAT64, INT32, INT64
from honestone.runtime.threads import on_threads

CHUNK_EDGES = 10_000  # not a power of two, or the rows of their counts would compete for the same sets of the cache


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
        on_threads(len(indices), ranking.fill_csr, lower, higher, indptr, indptr.copy(), indices, edge_of)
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
        return inverse_permutation(self.order)

    def counts(self, edges: Ints | slice) -> Ints:
        """A row per edge orbit, and a column for each of these edges. `CHUNK_EDGES` of them fit in cache."""
        if not isinstance(self.counted, Tallies):
            return np.ascontiguousarray(self.counted[:, edges])
        positions = (
            np.arange(*edges.indices(len(self.edges.lower))) if isinstance(edges, slice) else edges.astype(np.int64)
        )
        counts = np.empty((len(EDGE_ORBITS), len(positions)), np.int64)
        orbits.solve_on_edges(positions, self.edges.lower[edges], self.edges.higher[edges], self.counted, counts)
        return counts

    @property
    def triangles(self) -> Ints:
        """On each edge, as int32."""
        if isinstance(self.counted, Tallies):
            return self.counted.triangles
        return self.counted[orbits.TRIANGLE].astype(np.int32)  # type: ignore[no-any-return]

    @property
    def squares(self) -> Ints:
        """The 4-cycles on each edge, with or without chords."""
        if isinstance(counted := self.counted, Tallies):
            return counted.cycles
        return counted[orbits.CYCLE] + counted[orbits.DIAMOND_RIM] + 2 * counted[orbits.CLIQUE]  # type: ignore[no-any-return]

    @cached_property
    def sums(self) -> Floats:
        """A row per edge orbit, a column per node: the orbit's counts summed over the node's edges. Exact to 2^53."""
        edges, totals = self.edges, np.empty((len(EDGE_ORBITS), len(self.order)))
        run = partial(on_threads, len(edges.indices))
        if isinstance(self.counted, Tallies):
            run(orbits.solve_at_nodes, edges.indptr, edges.indices, edges.edge_of, self.counted, totals)
        else:
            run(orbits.sum_at_nodes, edges.lower, edges.higher, self.counted, totals)
        return totals

    def maxima(self) -> Ints:
        """As `sums`, with each orbit's largest count."""
        edges, maxima = self.edges, np.zeros((len(EDGE_ORBITS), len(self.order)), np.int64)
        for chunk in chunks(len(edges.lower), CHUNK_EDGES):
            orbits.maximise_at_nodes(edges.lower[chunk], edges.higher[chunk], self.counts(chunk), maxima)
        return maxima


Counter: TypeAlias = Callable[[Graph], Census]  # `count_orbits`, or a function that has kept an earlier count


def count_orbits(graph: Graph) -> Census:
    order, first_edge, edges = rank_edges(graph)
    return Census(order, edges, tally(first_edge, edges))


def tally(first_edge: Ints, edges: Edges) -> Tallies:
    """Enumerate the triangles, 4-cliques and 4-cycles."""
    run, degrees, higher = partial(on_threads, len(edges.indices)), edges.degrees.astype(np.int32), edges.higher
    on_edge, at_node = np.zeros(len(higher), np.int32), np.zeros(len(degrees), np.int64)
    cliques, apex_degrees, side_triangles, all_cycles = np.zeros((4, len(higher)), np.int64)
    run(triangles.count_triangles, first_edge, higher, degrees, on_edge, cliques, apex_degrees, at_node)
    run(triangles.sum_side_triangles, first_edge, higher, on_edge, at_node, side_triangles)
    run(cycles.count_cycles, edges.indptr, edges.indices, edges.edge_of, all_cycles)
    around = np.empty((len(degrees), orbits.NODE_COLUMNS), np.int64)
    run(orbits.count_walks, edges.indptr, edges.indices, degrees, at_node, around)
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
    nodes, rank = np.arange(graph.node_count, dtype=np.int32), inverse_permutation(order)
    upward = np.empty_like(nodes)
    entries = len(graph.indices)
    on_threads(entries, ranking.count_upward, graph.indptr, graph.indices, rank, upward)
    first_edge, higher = _starts(upward), np.empty(graph.edge_count, np.int32)
    on_threads(entries, ranking.list_upward, graph.indptr, graph.indices, rank, first_edge, int(upward.max()), higher)
    return order, first_edge, Edges.spread(nodes.repeat(upward), higher, degrees[order])


def _starts(lengths: Ints) -> Ints:
    return np.cumulative_sum(lengths, dtype=np.int64, include_initial=True)
