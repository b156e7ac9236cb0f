"""Choose a bounded number of likely partners for some nodes, score them, and keep the best."""

from typing import NamedTuple

import numpy as np

from honestone.data.graph import Graph
from honestone.kernels.reach import reach
from honestone.numerics.arrays import Floats, Ints, highest
from honestone.tasks.links.missing.features import NodeFeatures, pair_features
from honestone.tasks.links.missing.model import PairModel
from honestone.tasks.links.pairs import is_non_edge, on_first_side

NO_SCORE = -1.0


class Candidates(NamedTuple):
    nodes: Ints  # a row for each source, with -1 for none
    clues: Floats  # a matrix of that shape for each of `reach.CLUES`


def find_hubs(graph: Graph, count: int) -> Ints:
    """For each side of the graph, a row of its `count` nodes of highest degree, padded with -1."""
    sides, degrees = graph.side_ranges, graph.degrees
    hubs = np.full((len(sides), count), -1, np.int32)
    for row, side in zip(hubs, sides, strict=True):
        by_degree = side.start + highest(degrees[side.start : side.stop], count)
        row[: len(by_degree)] = by_degree
    return hubs


def gather_candidates(graph: Graph, sources: Ints, nearby_count: int, hubs: Ints, scratch: Ints) -> Candidates:
    """For each source, `nearby_count` nodes that are a few steps away, and the hubs of its partners' side."""
    hub_rows = np.where(on_first_side(graph, sources), 1, 0) if graph.sides else np.zeros(len(sources), int)
    return _reach(graph, bool(graph.sides), sources, nearby_count, hubs[hub_rows], scratch)


def nearby_nodes(links: Graph, two_sided: bool, source: int, count: int, scratch: Ints) -> Ints:
    """With -1 for none."""
    no_hubs = np.empty((1, 0), np.int32)
    nearby: Ints = _reach(links, two_sided, np.array([source], np.int32), count, no_hubs, scratch).nodes[0]
    return nearby


def _reach(links: Graph, two_sided: bool, sources: Ints, count: int, hubs: Ints, scratch: Ints) -> Candidates:
    two_step_count = 0 if two_sided else 2 * count // 3  # with two sides, two steps lead back to the source's
    return Candidates(
        *reach(links.indptr, links.indices, sources, two_step_count, count - two_step_count, hubs, scratch)
    )


def best_candidates(
    graph: Graph,
    node_features: NodeFeatures,
    model: PairModel,
    sources: Ints,
    candidates: Ints,
    count: int,
    scratch: Ints,
) -> tuple[Ints, Floats]:
    """At most `count` non-edges for each source, best first, and their probabilities."""
    targets = np.sort(candidates, axis=1)
    rows, columns = np.nonzero(np.diff(targets, prepend=-1) > 0)  # skips the padding and the repeats
    pairs = np.column_stack([sources[rows], targets[rows, columns]]).astype(np.int32)
    unlinked = is_non_edge(graph, pairs)

    scores = np.full(targets.shape, NO_SCORE)
    features = pair_features(graph, node_features, pairs[unlinked], scratch)
    scores[rows[unlinked], columns[unlinked]] = model.probabilities(features)

    best = np.argsort(-scores, axis=1, kind="stable")[:, :count]
    best_targets = np.take_along_axis(targets, best, axis=1).ravel()
    best_scores = np.take_along_axis(scores, best, axis=1).ravel()
    best_pairs = np.column_stack([sources.repeat(best.shape[1]), best_targets])
    is_scored = best_scores != NO_SCORE
    return best_pairs[is_scored], best_scores[is_scored]
