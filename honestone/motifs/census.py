"""Count how often each edge is in each of the 13 edge orbits. The kernels do the counting; this runs them in order."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Annotated, NamedTuple, TypeAlias

import numpy as np

from honestone.data.graph import Graph
from honestone.data.storage import formerly
from honestone.kernels import cycles, orbits, ranking, triangles
from honestone.kernels.orbits import Tallies
from honestone.motifs.catalogue import EDGE_ORBITS
from honestone.numerics.arrays import Floats, Ints, chunks, inverse_permutation, ranges
from honestone.numerics.sparse import SparseMatrix
from honestone.runtime.parts import Output, add_up, fill_rows
from honestone.runtime.peak_memory import FLOAT64, INT32, INT64, output_bytes
from honestone.runtime.row_parts import by_rows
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

        def fill(indices: Ints, edge_of: Ints, thread: int, threads: int) -> None:
            ranking.fill_csr(lower, higher, indptr, indptr.copy(), indices, edge_of, thread, threads)

        by_entry = Output((2 * len(lower),), np.int32, starts=indptr)
        return cls(lower, higher, indptr, *fill_rows(indptr, fill, by_entry, by_entry))

    @cached_property
    def degrees(self) -> Ints:
        return np.diff(self.indptr)

    def matrix(self, edge_weights: Floats | None = None) -> SparseMatrix:
        weights = np.ones(len(self.indices), np.float32)
        if edge_weights is not None:
            ranking.weights_by_entry(edge_weights, self.edge_of, weights)
        return SparseMatrix(self.indptr, self.indices, weights)


class Entries(NamedTuple):
    """Some of the graph's entries, in its own order and its own numbers."""

    nodes: Ints
    neighbours: Ints
    edges: Ints  # positions in the census's list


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

    def entries_of(self, nodes: slice) -> Entries:
        """Those in the rows of a range of the graph's nodes."""
        edges, rows = self.edges, self.rank[nodes]
        degrees = edges.indptr[rows + 1] - edges.indptr[rows]
        entries = ranges(edges.indptr[rows], degrees)
        row_nodes, neighbours = np.arange(nodes.start, nodes.stop).repeat(degrees), self.order[edges.indices[entries]]
        by_id = np.argsort(row_nodes * len(self.order) + neighbours)
        return Entries(row_nodes, neighbours[by_id], edges.edge_of[entries[by_id]])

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
        edges, shape = self.edges, (len(EDGE_ORBITS), len(self.order))
        if isinstance(self.counted, Tallies):
            matrix, by_node = (edges.indptr, edges.indices, edges.edge_of), Output(shape, np.float64, axis=1)
            return fill_rows(edges.indptr, orbits.solve_at_nodes, *matrix, self.counted, by_node)[0]
        totals = np.empty(shape)
        on_threads(len(edges.indices), orbits.sum_at_nodes, edges.lower, edges.higher, self.counted, totals)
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
    count, degrees, higher = partial(add_up, len(edges.indices)), edges.degrees.astype(np.int32), edges.higher
    by_edge, by_node = Output(higher.shape, np.int64), Output(degrees.shape, np.int64)
    on_edge, cliques, apex_degrees, at_node = count(
        triangles.count_triangles,
        first_edge,
        higher,
        degrees,
        Output(higher.shape, np.int32),
        by_edge,
        by_edge,
        by_node,
    )
    (side_triangles,) = count(triangles.sum_side_triangles, first_edge, higher, on_edge, at_node, by_edge)
    (all_cycles,) = count(cycles.count_cycles, edges.indptr, edges.indices, edges.edge_of, by_edge)
    node_rows = Output((len(degrees), orbits.NODE_COLUMNS), np.int64)
    (around,) = fill_rows(edges.indptr, orbits.count_walks, edges.indptr, edges.indices, degrees, at_node, node_rows)
    return Tallies(on_edge, cliques, apex_degrees, side_triangles, all_cycles, around)


def edges_bytes(graph: Graph) -> int:
    """The part of a census that is the renumbered graph."""
    ends = 2 * INT32
    matrix_entries = 2 * 2 * INT32  # `indices` and `edge_of`, from both ends
    node_arrays = 3 * INT64 + INT32  # `order`, `indptr`, the degrees and `rank`
    return output_bytes((ends + matrix_entries) * graph.edge_count) + node_arrays * graph.node_count


def sums_bytes(graph: Graph) -> int:
    return output_bytes(len(EDGE_ORBITS) * FLOAT64 * graph.node_count)


def census_bytes(graph: Graph) -> int:
    """With its `sums`."""
    tallies = (INT32 + 4 * INT64) * graph.edge_count + orbits.NODE_COLUMNS * INT64 * graph.node_count
    ranking_arrays = 3 * INT64 * graph.node_count  # the degrees in both orders, and `first_edge`
    return edges_bytes(graph) + max(ranking_arrays, output_bytes(tallies) + sums_bytes(graph))


def rank_edges(graph: Graph) -> tuple[Ints, Ints, Edges]:
    """The nodes by rising degree; where each one's edges to higher nodes start; and the renumbered edges."""
    degrees = graph.degrees
    order = np.argsort(degrees.astype(np.min_scalar_type(degrees.max())), kind="stable")  # small types sort by radix
    rank = inverse_permutation(order)
    first_edge = edge_starts(graph, rank)
    by_edge, longest = Output((graph.edge_count,), np.int32), int(np.diff(first_edge).max())
    # The kernel reads the graph's rows in their old order, so its writes are scattered.
    (higher,) = add_up(
        len(graph.indices), ranking.list_upward, graph.indptr, graph.indices, rank, first_edge, longest, by_edge
    )

    (lower,) = by_rows(first_edge, lambda rows: [rows.repeated(rows.numbers)], by_entry=[np.int32])
    return order, first_edge, Edges.spread(lower, higher, degrees[order])


def edge_starts(graph: Graph, rank: Ints) -> Ints:
    """Where each rank's edges start, in a list that is sorted by the rank of their lower ends."""
    by_node = Output(rank.shape, np.int32)
    return _starts(add_up(len(graph.indices), ranking.count_upward, graph.indptr, graph.indices, rank, by_node)[0])


def _starts(lengths: Ints) -> Ints:
    return np.cumulative_sum(lengths, dtype=np.int64, include_initial=True)
