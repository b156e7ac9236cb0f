"""Hide edges, and draw non-edges to set against them."""

from dataclasses import replace

import numpy as np

from honestone.data.graph import Graph
from honestone.kernels.pairs import are_linked
from honestone.numerics.arrays import Flags, Floats, Ints
from honestone.tasks.links.size import possible_pairs


def edge_pairs(graph: Graph) -> Ints:
    rows = graph.rows
    return np.column_stack([rows, graph.indices])[rows < graph.indices]


def without(graph: Graph, hidden: Ints) -> Graph:
    """The same nodes, with no trace of these edges."""
    rows, nodes = graph.rows, np.int64(graph.node_count)
    kept = np.ones(len(rows), bool)
    keys = np.vstack([hidden, hidden[:, ::-1]]) @ [nodes, 1]
    kept[np.searchsorted(rows * nodes + graph.indices, np.sort(keys))] = False
    indptr = np.cumulative_sum(np.bincount(rows[kept], minlength=nodes), include_initial=True)
    per_entry = {name: getattr(graph, name) for name in ("indices", "directions", "weights")}
    return replace(
        graph, indptr=indptr, **{name: values[kept] for name, values in per_entry.items() if values is not None}
    )


def lot(pairs: Ints, seed: int) -> Floats:
    """A number in [0, 1) that depends only on the unordered pair, so that no pair can fall in two splits."""
    low, high = np.sort(pairs, axis=1).astype(np.uint64).T
    mixed = (low << 32 | high) + np.uint64(seed * 0x9E3779B97F4A7C15 % 2**64)
    for multiplier in (0xBF58476D1CE4E5B9, 0x94D049BB133111EB, 0xBF58476D1CE4E5B9):
        mixed = (mixed ^ mixed >> 31) * np.uint64(multiplier)
    return mixed / 2.0**64  # type: ignore[no-any-return]


class NonEdges:
    """Draws from the pairs that the whole graph does not link. Each call makes a fixed number of tries."""

    def __init__(self, graph: Graph, rng: np.random.Generator) -> None:
        self._graph, self._rng, self.possible = graph, rng, possible_pairs(graph)

    def tries_for(self, wanted: int) -> int:
        return int(wanted / (1 - self._graph.edge_count / self.possible)) + 1

    def uniform(self, tries: int) -> Ints:
        sides = self._graph.side_ranges
        ends = [self._rng.integers(side.start, side.stop, tries, np.int32) for side in (sides[0], sides[-1])]
        return self._unlinked(np.column_stack(ends))

    def nearby(self, visible: Graph, steps: int, tries: int) -> Ints:
        """The ends of random walks, which are the non-edges that are hard to tell from edges."""
        degrees, starts = visible.degrees, self._rng.integers(0, visible.node_count, tries, np.int32)
        ends = starts = starts[degrees[starts] > 0]
        for _ in range(steps):
            ends = visible.indices[visible.indptr[ends] + self._rng.integers(degrees[ends])]
        return self._unlinked(np.column_stack([starts, ends]))

    def _unlinked(self, pairs: Ints) -> Ints:
        return pairs[is_open(self._graph, pairs)]


def is_open(graph: Graph, pairs: Ints) -> Flags:
    """Whether each pair could be linked, and is not."""
    return can_link(graph, pairs) & ~are_linked(graph.indptr, graph.indices, pairs)


def can_link(graph: Graph, pairs: Ints) -> Flags:
    if graph.sides:
        return on_first_side(graph, pairs[:, 0]) != on_first_side(graph, pairs[:, 1])  # type: ignore[no-any-return]
    return pairs[:, 0] != pairs[:, 1]  # type: ignore[no-any-return]


def on_first_side(graph: Graph, nodes: Ints) -> Flags:
    side = graph.of_type(graph.sides[0])
    return (nodes >= side.start) & (nodes < side.stop)
