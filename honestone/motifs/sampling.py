"""Estimate the orbits in a time that is linear in the edges, whatever the hubs (section 3.1 of the HONE paper).

A *hub* is a node with more than `max_sampled_degree` neighbours. An edge with a hub at an end gets unbiased estimates.
Every other edge gets its exact counts.
"""

from collections.abc import Iterator
from math import isqrt
from typing import Self

import numpy as np

from honestone.data.graph import Graph
from honestone.kernels import hub_links, linked, sampled_orbits
from honestone.kernels.jit import thread_count
from honestone.kernels.linked import Links
from honestone.motifs.catalogue import EDGE_ORBITS
from honestone.motifs.census import CHUNK_EDGES, Census, Edges, rank_edges, tally
from honestone.motifs.node_estimates import EndSums
from honestone.motifs.summary import Estimated
from honestone.numerics.arrays import Flags, Floats, Ints, chunks, round_at_random
from honestone.runtime.peak_memory import INT32, INT64
from honestone.runtime.threads import map_chunks

WORD_BITS = 64
BATCH_EDGES = 2**14
TILE_NODES = 32  # edges are taken by tiles of this many higher ends, whose rows then stay in cache


def has_hubs(graph: Graph, max_sampled_degree: int | None) -> bool:
    """If not, every count is exact."""
    return max_sampled_degree is not None and graph.degrees.max() > max_sampled_degree


class Sampler:
    def __init__(self, graph: Graph, max_sampled_degree: int, seed: int) -> None:
        self._order, first_edge, self._edges = rank_edges(graph)
        self._max_degree, self._seed = max_sampled_degree, seed
        self._first_hub = int(np.searchsorted(self._edges.degrees, max_sampled_degree, side="right"))
        self._at_hub = self._edges.higher >= self._first_hub
        self._links = index_links(first_edge, self._edges.higher)

    @classmethod
    def if_needed(cls, graph: Graph, max_sampled_degree: int | None, seed: int) -> Self | None:
        return (
            cls(graph, max_sampled_degree, seed) if max_sampled_degree and has_hubs(graph, max_sampled_degree) else None
        )

    def report(self) -> Estimated:
        return Estimated(hubs=len(self._order) - self._first_hub, edges=int(np.count_nonzero(self._at_hub)))

    def census(self, end_sums: EndSums | None = None) -> Census:
        """With `end_sums`, also add to it every edge of its nodes."""
        counts, rng = self._count_ordinary_edges(), np.random.default_rng(self._seed)
        for batch, by_end in self._estimates(self._at_hub):
            counts[:, batch] = round_at_random(by_end[:, 0] + by_end[:, 1], rng).T
            if end_sums:
                end_sums.add(batch, by_end)
        if end_sums:
            for batch, by_end in self._estimates(end_sums.edges_wanted & ~self._at_hub):
                end_sums.add(batch, by_end)
        return Census(self._order, self._edges, counts)

    def new_end_sums(self) -> EndSums:
        """For the hubs and their neighbours, which are the nodes that have an estimate on some edge."""
        near_hub = np.zeros(len(self._order), bool)
        near_hub[self._first_hub :] = near_hub[self._edges.lower[self._at_hub]] = True
        return EndSums(self._edges, near_hub, self._seed)

    def _count_ordinary_edges(self) -> Ints:
        """Counts that are exact for the edges with no hub at an end.

        The exact kernels run without the links between hubs, which are the last edges in the list. Each edge that is
        left has an end with few neighbours, and that bounds their work.
        """
        edges, first_edge, nodes = self._edges, self._links.first_edge, len(self._order)
        kept = first_edge[self._first_hub]
        lower, higher = edges.lower[:kept], edges.higher[:kept]
        degrees = np.bincount(lower, minlength=nodes) + np.bincount(higher, minlength=nodes)
        counts = np.zeros((len(EDGE_ORBITS), len(edges.lower)), np.int64)
        if kept:
            without = Edges.spread(lower, higher, degrees)
            census = Census(self._order, without, tally(np.minimum(first_edge, kept), without))
            map_chunks(lambda chunk: np.copyto(counts[:, chunk], census.counts(chunk)), kept, CHUNK_EDGES)
        hub_degrees = (edges.degrees - degrees)[self._first_hub :]
        hub_links.add_hub_links(self._links, edges.lower, self._first_hub, hub_degrees, counts, thread_count())
        return counts

    def _estimates(self, wanted: Flags) -> Iterator[tuple[Ints, Floats]]:
        """Batches of the wanted edges, and for each edge a row of estimates for each end."""
        edges, positions = self._edges, np.flatnonzero(wanted)
        positions = positions[np.argsort(edges.higher[positions] // TILE_NODES, kind="stable")]
        walks_before = np.zeros(len(edges.indices) + 1, np.int64)
        np.cumsum(edges.degrees.take(edges.indices, out=walks_before[1:], mode="clip"), out=walks_before[1:])
        rows = sampled_orbits.Rows(edges.indptr, edges.indices, walks_before)
        for chunk in chunks(len(positions), BATCH_EDGES):
            batch = positions[chunk]
            by_end = np.zeros((len(batch), 2, len(EDGE_ORBITS)))
            sampled_orbits.estimate_edges(
                self._links, rows, edges.lower, batch, self._max_degree, self._seed, by_end, thread_count()
            )
            yield batch, by_end


def index_links(first_edge: Ints, higher: Ints) -> Links:
    """The top nodes are as many as make a bit matrix of a word for each edge."""
    nodes = len(first_edge) - 1
    top = min(nodes, isqrt(WORD_BITS * len(higher)))
    links = Links(first_edge, higher, nodes - top, np.zeros((top, top // WORD_BITS + 1), np.int64))
    linked.mark_top_links(links)
    return links


def sampling_bytes(graph: Graph, max_sampled_degree: int | None) -> int:
    """What estimating takes beyond `census_bytes`."""
    if not has_hubs(graph, max_sampled_degree):
        return 0
    top_bits, positions, walks_before = INT64, INT64, 2 * INT64
    widened_indices = 2 * INT64  # NumPy's copy, while it looks up their degrees
    graph_without_hub_links = 2 * 2 * INT32 * graph.edge_count + 3 * INT64 * graph.node_count
    sampling = (positions + walks_before + widened_indices) * graph.edge_count
    tallies, counts = (INT32 + 4 * INT64) * graph.edge_count, len(EDGE_ORBITS) * INT64 * graph.edge_count
    return top_bits * graph.edge_count + counts + max(graph_without_hub_links, sampling - tallies)
