"""The graph whose edges are weighted by one motif's counts (section 2.2 of the paper)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce

import numpy as np

from honestone.data.graph import INWARD, OUTWARD, Graph
from honestone.embeddings.hone.options import MotifDegree
from honestone.lazy import sp
from honestone.motifs.catalogue import Motif, orbits_in
from honestone.motifs.census import CHUNK_EDGES, Census, Edges
from honestone.numerics.arrays import Floats, Ints
from honestone.numerics.sparse import SparseMatrix
from honestone.runtime.parts import Output, fill_parts


@dataclass(frozen=True)
class MotifGraph:
    edges: Edges
    counts: Floats  # the motif's count on each edge
    nodes: Ints | None  # each row's node in the census, or None if the rows are all of the census's nodes
    directions: Ints | None = None  # of each edge, as seen from its lower end

    def __len__(self) -> int:
        return len(self.edges.indptr) - 1

    def matrix(self) -> SparseMatrix:
        return self.edges.matrix(self.counts)

    def matrix_and_transpose(self, degree: MotifDegree | None) -> tuple[SparseMatrix, SparseMatrix | None]:
        """The matrix whose row sums are this degree, and its transpose unless it is symmetric (section 2.3).

        An arc weighs what its undirected edge does. For `in` the arcs are reversed, and `total` has both sets.
        """
        if degree is None or self.directions is None:
            return self.matrix(), None
        if degree == "total":
            return self.edges.matrix(self.counts * np.bitwise_count(self.directions)), None
        undirected, edge_of = self.matrix(), self.edges.edge_of
        directions, is_from_lower = self.directions[edge_of], self.edges.higher[edge_of] == self.edges.indices
        outward, inward = (
            replace(undirected, weights=undirected.weights * (directions & np.where(is_from_lower, *bits) > 0))
            for bits in np.array([[OUTWARD, INWARD], [INWARD, OUTWARD]], np.uint8)
        )
        return (outward, inward) if degree == "out" else (inward, outward)


def edge_directions(graph: Graph, census: Census) -> Ints:
    """The direction of each of the census's edges, as seen from its lower end. The graph must be directed."""
    matrix = sp.csr_array((np.asarray(graph.directions), graph.indices, graph.indptr), shape=(graph.node_count,) * 2)
    return np.asarray(matrix[census.order[census.edges.lower], census.order[census.edges.higher]])


def motif_graphs(
    census: Census, motifs: Sequence[Motif], delta: int = 1, directions: Ints | None = None
) -> dict[Motif, MotifGraph]:
    """For each motif, the graph of the edges that are in at least `delta` of its instances, if any is."""
    orbits_of = {motif: orbits_in(motif) for motif in motifs}
    edge_count = len(census.edges.lower)

    def weigh(edges: slice, *columns: Floats) -> None:
        of_orbits = census.counts(edges)
        for orbits, column in zip(orbits_of.values(), columns, strict=True):
            counts = reduce(np.add, (of_orbits[orbit] for orbit in orbits))
            counts = counts * (counts >= delta) if delta > 1 else counts
            if counts.any():  # so a rare motif's memory is hardly touched
                column[edges] = counts

    outputs = [Output((edge_count,), np.float32)] * len(motifs)
    weights = dict(zip(motifs, fill_parts(weigh, edge_count, CHUNK_EDGES, *outputs), strict=True))
    kept = [int(np.count_nonzero(column.view(np.int32))) for column in weights.values()]  # quicker than floats
    return {
        motif: _motif_graph(census, weights.pop(motif), count, directions)
        for motif, count in zip(motifs, kept, strict=True)
        if count
    }


def _motif_graph(census: Census, weights: Floats, kept_count: int, directions: Ints | None) -> MotifGraph:
    # A common motif shares the census's edges, with a weight of zero on those that lack it.
    if kept_count > len(weights) // 2:
        return MotifGraph(census.edges, weights, nodes=None, directions=directions)

    # A rare motif gets a smaller graph, of only its edges and their ends, which makes its products cheaper.
    kept = np.flatnonzero(weights > 0)
    lower, higher = census.edges.lower[kept], census.edges.higher[kept]
    degrees = np.bincount(np.concatenate([lower, higher]))
    nodes = np.flatnonzero(degrees)
    row_of = np.cumsum(degrees > 0, dtype=np.int32) - 1
    edges = Edges.spread(row_of[lower], row_of[higher], degrees[nodes])
    return MotifGraph(edges, weights[kept], nodes, None if directions is None else directions[kept])
