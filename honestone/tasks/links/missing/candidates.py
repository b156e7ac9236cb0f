"""Choose a bounded number of likely partners for some nodes, score them, and keep the best."""

import numpy as np

from honestone.data.graph import Graph
from honestone.kernels.reach import reach
from honestone.numerics.arrays import Floats, Ints
from honestone.tasks.links.missing.features import NodeFeatures, pair_features
from honestone.tasks.links.missing.model import PairModel
from honestone.tasks.links.pairs import is_non_edge, on_first_side

NO_SCORE = -1.0


def find_hubs(graph: Graph, count: int) -> Ints:
    """For each side of the graph, a row of its `count` nodes of highest degree, padded with -1."""
    sides, degrees = graph.side_ranges, graph.degrees
    hubs = np.full((len(sides), count), -1, np.int32)
    for row, side in zip(hubs, sides, strict=True):
        by_degree = side.start + np.argsort(-degrees[side.start : side.stop], kind="stable")[:count]
        row[: len(by_degree)] = by_degree
    return hubs


def gather_candidates(
    graph: Graph, sources: Ints, nearby_count: int, similar: Ints, hubs: Ints, scratch: Floats
) -> Ints:
    """A row of nodes for each source, with repeats and padded with -1.

    It holds `nearby_count` nodes that are a few steps away, the source's row of `similar`, and the hubs.
    """
    hub_rows = np.where(on_first_side(graph, sources), 1, 0) if graph.sides else np.zeros(len(sources), int)
    return np.hstack([nearby_nodes(graph, bool(graph.sides), sources, nearby_count, scratch), similar, hubs[hub_rows]])


def nearby_nodes(links: Graph, two_sided: bool, sources: Ints, count: int, scratch: Floats) -> Ints:
    two_step_count = 0 if two_sided else 2 * count // 3  # with two sides, two steps lead back to the source's
    return reach(links.indptr, links.indices, sources, two_step_count, count - two_step_count, scratch)


def best_candidates(
    graph: Graph,
    node_features: NodeFeatures,
    model: PairModel,
    sources: Ints,
    candidates: Ints,
    count: int,
    scratch: Floats,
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
