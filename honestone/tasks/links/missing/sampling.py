"""Hide edges, and draw non-edges to compare them with."""

from dataclasses import replace

import numpy as np

from honestone.data.graph import Graph
from honestone.kernels.pairs import find_entries
from honestone.numerics.arrays import Floats, Ints
from honestone.tasks.links.pairs import count_possible_pairs, is_non_edge

# Non-edges whose `pair_hash` is below this are kept for the evaluation, and training never sees them.
EVALUATION_SHARE = 0.2
# Non-edges whose `pair_hash` lies between EVALUATION_SHARE and this only decide when boosting stops.
VALIDATION_HASH_LIMIT = 0.32
# With more non-edges than this, the chance that the hash leaves training or the evaluation none is below 1e-19.
FEW_NON_EDGES = 200

# The constants of the SplitMix64 generator.
SEED_MULTIPLIER = 0x9E3779B97F4A7C15
MIXING_MULTIPLIERS = (0xBF58476D1CE4E5B9, 0x94D049BB133111EB, 0xBF58476D1CE4E5B9)


def edge_pairs(graph: Graph) -> Ints:
    """Each edge once, with its lower node first."""
    rows = graph.rows
    return np.column_stack([rows, graph.indices])[rows < graph.indices]


def without_edges(graph: Graph, hidden: Ints) -> Graph:
    """A graph of the same nodes that lacks these distinct edges, with their weights and directions."""
    both_ways = np.vstack([hidden, hidden[:, ::-1]], dtype=np.int32)
    kept = np.ones(len(graph.indices), bool)
    kept[find_entries(graph.indptr, graph.indices, both_ways)] = False
    lost = np.bincount(both_ways[:, 0], minlength=graph.node_count)
    return replace(
        graph,
        indptr=graph.indptr - np.cumulative_sum(lost, include_initial=True),
        indices=graph.indices[kept],
        directions=None if graph.directions is None else graph.directions[kept],
        weights=None if graph.weights is None else graph.weights[kept],
    )


def pair_hash(pairs: Ints, seed: int) -> Floats:
    """A number in [0, 1) that depends only on the unordered pair and the seed.

    Pairs are split by this number, so a pair that is drawn twice cannot fall in two splits.
    """
    low, high = np.sort(pairs, axis=1).astype(np.uint64).T
    mixed = (low << 32 | high) + np.uint64(seed * SEED_MULTIPLIER % 2**64)
    for multiplier in MIXING_MULTIPLIERS:
        mixed = (mixed ^ mixed >> 31) * np.uint64(multiplier)
    hashes: Floats = mixed / 2.0**64
    return hashes


def choose_hash_seed(graph: Graph, seed: int) -> int:
    """The first seed, from this one up, for which `pair_hash` gives both training and the evaluation a non-edge."""
    if count_possible_pairs(graph) - graph.edge_count > FEW_NON_EDGES:
        return seed
    sides = graph.side_ranges
    pairs = np.stack(np.meshgrid(sides[0], sides[-1]), axis=-1, dtype=np.int32).reshape(-1, 2)
    non_edges = pairs[is_non_edge(graph, pairs)]
    while True:  # `check_size` leaves at least eight non-edges, so five seeds in six will do
        hashes = pair_hash(non_edges, seed)
        if hashes.min() < EVALUATION_SHARE and hashes.max() >= VALIDATION_HASH_LIMIT:
            return seed
        seed += 1


class NonEdgeSampler:
    """Draws pairs that the graph does not link. A try that lands on an edge is dropped, and is not made again."""

    def __init__(self, graph: Graph, rng: np.random.Generator) -> None:
        self._graph = graph
        self._rng = rng

    def tries_for(self, wanted: int) -> int:
        """How many uniform tries are expected to give this many non-edges."""
        density = self._graph.edge_count / count_possible_pairs(self._graph)
        return int(wanted / (1 - density)) + 1

    def uniform(self, tries: int) -> Ints:
        sides = self._graph.side_ranges
        ends = [self._rng.integers(side.start, side.stop, tries, np.int32) for side in (sides[0], sides[-1])]
        return self._non_edges(np.column_stack(ends))

    def by_walks(self, visible: Graph, steps: int, tries: int) -> Ints:
        """The two ends of random walks on `visible`. These are the non-edges that are hard to tell from edges."""
        degrees = visible.degrees
        starts = self._rng.integers(0, visible.node_count, tries, np.int32)
        starts = starts[degrees[starts] > 0]
        ends = starts
        for _ in range(steps):
            ends = visible.indices[visible.indptr[ends] + self._rng.integers(degrees[ends])]
        return self._non_edges(np.column_stack([starts, ends]))

    def _non_edges(self, pairs: Ints) -> Ints:
        return pairs[is_non_edge(self._graph, pairs)]
