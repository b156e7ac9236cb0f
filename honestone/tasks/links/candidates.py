"""A bounded number of likely partners for each node, and the best of them."""

import numpy as np

from honestone.kernels.reach import reach
from honestone.numerics.arrays import Floats, Ints
from honestone.tasks.links.features import Scene
from honestone.tasks.links.model import PairModel
from honestone.tasks.links.sampling import is_open, on_first_side


def hubs(scene: Scene, count: int) -> Ints:
    """The nodes of highest degree, in a row for each side."""
    sides = scene.graph.side_ranges
    busiest = np.full((len(sides), count), -1, np.int32)
    for row, side in zip(busiest, sides, strict=True):
        found = side.start + np.argsort(-scene.profiles[side.start : side.stop, 0], kind="stable")[:count]
        row[: len(found)] = found
    return busiest


def best_partners(
    scene: Scene,
    model: PairModel,
    sources: Ints,
    alike: Ints,
    busiest: Ints,
    by_paths: int,
    count: int,
    scratch: Floats,
) -> tuple[Ints, Floats]:
    """At most `count` pairs for each source, best first, with their probabilities.

    Candidates are `by_paths` nodes a few steps away, the source's row of `alike`, and the hubs.
    """
    graph = scene.graph
    two_step = 0 if graph.sides else 2 * by_paths // 3
    near = reach(graph.indptr, graph.indices, sources, two_step, by_paths - two_step, scratch)
    far_side = on_first_side(graph, sources).astype(int) if graph.sides else np.zeros(len(sources), int)
    targets = np.sort(np.hstack([near, alike, busiest[far_side]]), axis=1)
    rows, columns = np.nonzero(np.diff(targets, prepend=-1) > 0)
    pairs = np.column_stack([sources[rows], targets[rows, columns]]).astype(np.int32)
    is_candidate = is_open(graph, pairs)

    scores = np.full(targets.shape, -1.0)
    scores[rows[is_candidate], columns[is_candidate]] = model.probabilities(
        scene.features(pairs[is_candidate], scratch)
    )
    order = np.argsort(-scores, axis=1, kind="stable")[:, :count]
    targets, scores = np.take_along_axis(targets, order, 1), np.take_along_axis(scores, order, 1)
    return np.column_stack([sources.repeat(order.shape[1]), targets.ravel()])[scores.ravel() >= 0], scores[scores >= 0]
