"""The graph whose edges are weighted by one motif's counts (section 2.2 of the paper)."""

from dataclasses import dataclass

import numpy as np

from honestone.motifs.catalogue import Motif, orbits_in
from honestone.motifs.census import Census, Edges
from honestone.numerics.arrays import Floats, Ints
from honestone.numerics.sparse import SparseMatrix


@dataclass(frozen=True)
class MotifGraph:
    edges: Edges
    counts: Floats  # the motif's count on each edge
    nodes: Ints | None  # each row's node in the census, or None if the rows are all of the census's nodes

    def __len__(self) -> int:
        return len(self.edges.indptr) - 1

    def matrix(self) -> SparseMatrix:
        return self.edges.matrix(self.counts)


def motif_graph(census: Census, motif: Motif, delta: int = 1) -> MotifGraph | None:
    """The graph of the edges that are in at least `delta` instances of the motif, or None if there is no such edge."""
    first, *others = (census.counts[orbit] for orbit in orbits_in(motif))
    counts = sum(others, first)
    kept = counts >= delta
    # A common motif shares the census's edges, with a weight of zero on those that lack it.
    if np.count_nonzero(kept) > len(kept) // 2:
        return MotifGraph(census.edges, (counts * kept if delta > 1 else counts).astype(np.float32), nodes=None)
    if not kept.any():
        return None

    # A rare motif gets a smaller graph, of only its edges and their ends, which makes its products cheaper.
    lower, higher = census.edges.lower[kept], census.edges.higher[kept]
    degrees = np.bincount(np.concatenate([lower, higher]))
    nodes = np.flatnonzero(degrees)
    row_of = np.cumsum(degrees > 0, dtype=np.int32) - 1
    edges = Edges.spread(row_of[lower], row_of[higher], degrees[nodes])
    return MotifGraph(edges, counts[kept].astype(np.float32), nodes)
