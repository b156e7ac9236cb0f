"""Choose the edges that are held out for the evaluation, and those that each training fold hides."""

from dataclasses import dataclass

import numpy as np

from honestone.data.graph import Graph
from honestone.numerics.arrays import Ints
from honestone.tasks.links.missing.sampling import choose_hash_seed, without_edges

MAX_HIDDEN_EDGES = 50_000  # for the evaluation, and again for all the training folds together
MAX_DRAWN_EDGES = 4 * MAX_HIDDEN_EDGES  # from which those are taken
SMALL_GRAPH_FOLD_EDGES = 600
# Every fold embeds the graph again, which takes GraphSTONE longest.
MAX_FOLDS, MAX_GRAPHSTONE_FOLDS = 9, 3


@dataclass(frozen=True)
class EdgeSplit:
    whole: Graph
    held_out: Ints  # a tenth of the edges, which take no part in training
    visible: Graph  # the whole graph without the held-out edges
    folds: list[Ints]  # the visible edges that each training fold hides; folds may overlap
    hash_seed: int  # for `pair_hash`, which splits the non-edges


def fold_size_for(edges: int) -> int:
    """A fold that hides few edges is most like the graph that will be served.

    A small graph hides up to a fifth, so that there is enough to learn from.
    """
    return max(min(edges // 10, MAX_HIDDEN_EDGES), min(edges // 5, SMALL_GRAPH_FOLD_EDGES))


def split_edges(graph: Graph, max_folds: int, seed: int, rng: np.random.Generator) -> EdgeSplit:
    held_out_count = min(graph.edge_count // 10, MAX_HIDDEN_EDGES)
    shuffled = _draw_edges(graph, MAX_DRAWN_EDGES, rng)
    held_out, rest = shuffled[:held_out_count].copy(), shuffled[held_out_count:]

    fold_size = fold_size_for(graph.edge_count)
    fold_count = max(1, min(max_folds, MAX_HIDDEN_EDGES // fold_size))
    folds = [rest[rng.choice(len(rest), fold_size, replace=False)] for _ in range(fold_count)]
    return EdgeSplit(graph, held_out, without_edges(graph, held_out), folds, choose_hash_seed(graph, seed))


def _draw_edges(graph: Graph, most: int, rng: np.random.Generator) -> Ints:
    """Distinct edges in a random order, each with its lower node first."""
    rows = graph.rows
    entries = np.flatnonzero(rows < graph.indices)
    drawn = entries[rng.permutation(len(entries)) if len(entries) <= most else rng.choice(len(entries), most, False)]
    return np.column_stack([rows[drawn], graph.indices[drawn]])
