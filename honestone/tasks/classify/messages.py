"""Learn what one neighbour says about a node, and sum up what all of them say. It is for two classes.

A mean over neighbours cannot tell a neighbour whose own features and surroundings are accounted for from one whose are
not. Trees that look at each neighbour alone can, as a layer of a graph network would. Half of the groups train the
trees that speak about the other half, since trees that had seen a node's label would pass it on.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from honestone.kernels import lanes
from honestone.numerics.arrays import Floats, Ints, chunks
from honestone.numerics.boosting import BoostedTrees
from honestone.numerics.sparse import SparseMatrix
from honestone.runtime.threads import blas_pool
from honestone.tasks.classify.examples import Examples
from honestone.tasks.classify.hiding import GROUPS, Sight, seen_labels
from honestone.tasks.classify.trees import MAX_LOG_ODDS, TreeSize
from honestone.tasks.node_inputs.columns import Block, Column
from honestone.tasks.node_inputs.neighbours import Neighbourhoods

MIN_LABELS = 200  # of nodes that have neighbours
MAX_OWN_COLUMNS = 48
EDGES_PER_NODE, EDGES_PER_GROUP = 8, 12_000  # the most that train
SIZE = TreeSize(rounds=60, leaves=8, learning_rate=0.3)
CHUNK_ROWS = 32_768
COLUMNS = [Column("neighbour_labels", "messages", name) for name in ("mean", "min", "max", "sum")]


@dataclass(frozen=True)
class Senders:
    """What is known about each node as a neighbour, in each sight."""

    neighbours: Neighbourhoods
    own: Floats
    seen: Floats  # for each sight: whether the node is a seen positive, and whether it is seen
    seen_around: Floats  # the means of those over its neighbours

    @classmethod
    def of(cls, own: Floats, step: SparseMatrix, known: Examples, sights: list[Sight]) -> Self:
        seen = seen_labels(sights, known.nodes, known.targets, len(step))
        return cls(Neighbourhoods(step.indptr, step.indices), own, seen, step.multiply(seen, lanes.panel(*seen.shape)))

    def inputs(self, senders: Ints, sight: int) -> Floats:
        degrees = self.neighbours.indptr[senders + 1] - self.neighbours.indptr[senders]
        seen, seen_around = (values[senders, 2 * sight : 2 * sight + 2] for values in (self.seen, self.seen_around))
        return sender_inputs(self.own.take(senders, axis=0), seen, seen_around, degrees)


def sender_inputs(own: Floats, seen: Floats, seen_around: Floats, degrees: Ints) -> Floats:
    (is_positive, is_seen), (positives, labelled) = seen.T, (seen_around.T * degrees).round()
    about_labels = np.stack([positives, labelled - positives, degrees - labelled, 2 * is_positive - is_seen], axis=1)
    return np.hstack([own, about_labels], dtype=np.float32)


@dataclass(frozen=True)
class Messages:
    halves: list[BoostedTrees]  # trained on the even groups, and on the odd
    base: float  # the log odds of a neighbour that says nothing

    @classmethod
    def fit(cls, senders: Senders, known: Examples, sights: list[Sight], seed: int) -> Self:
        rng = np.random.default_rng(seed)
        edges = [_sampled_edges(senders.neighbours, sight.nodes, rng) for sight in sights[:GROUPS]]
        is_positive = [known.targets[np.searchsorted(known.nodes, receivers), 0] for receivers, _ in edges]

        def fit_half(half: int) -> BoostedTrees:
            inputs = [senders.inputs(edges[group][1], group) for group in range(half, GROUPS, 2)]
            flags = np.concatenate(is_positive[half::2])
            if len(flags) == 0:  # a tiny `train_share` can leave none. Two blank rows give trees that say nothing
                inputs, flags = [np.zeros((2, inputs[0].shape[1]), np.float32)], np.array([False, True])
            return SIZE.fit(np.vstack(inputs), flags[:, None], seed)[0]

        with blas_pool() as pool:
            halves = list(pool.map(fit_half, (0, 1)))
        return cls(halves, float(known.classes.base_scores(np.concatenate(is_positive)[:, None])[0]))

    def received(self, senders: Senders, sight: Sight, number: int) -> Floats:
        """`COLUMNS`, for the nodes of one sight."""
        around = senders.neighbours.only(sight.nodes)
        is_asked = np.zeros(len(senders.own), bool)
        is_asked[around.indices] = True
        asked, said = np.flatnonzero(is_asked), np.zeros((len(is_asked), 1), np.float32)
        speakers = self.halves if number == GROUPS else [self.halves[1 - number % 2]]

        def ask(rows: slice) -> None:
            said[asked[rows], 0] = self._said(speakers, senders.inputs(asked[rows], number))

        with blas_pool() as pool:
            list(pool.map(ask, chunks(len(asked), CHUNK_ROWS)))
        summaries = around.mean_min_max(said)[..., 0]
        return np.column_stack([*summaries, np.nan_to_num(summaries[0]) * around.sizes])

    def received_from(self, inputs: Floats) -> Floats:
        """`COLUMNS`, for one node whose neighbours have these `sender_inputs`."""
        said = self._said(self.halves, inputs)
        return np.array([said.mean(), said.min(), said.max(), said.sum()] if len(said) else [np.nan] * 3 + [0])

    def _said(self, speakers: list[BoostedTrees], inputs: Floats) -> Floats:
        log_odds: Floats = np.mean([trees.log_odds(inputs) for trees in speakers], axis=0)
        return log_odds.clip(-MAX_LOG_ODDS, MAX_LOG_ODDS) - self.base  # type: ignore[no-any-return]


def own_columns(inputs: Block) -> Floats:
    """What a node says of itself. Its features come first, in case there is no room for all."""
    own = [
        (column.group != "features", position)
        for position, column in enumerate(inputs.columns)
        if column.view == "own" and column.group != "role_vectors" and column.suits_trees
    ]
    return inputs.values.take([position for _, position in sorted(own)[:MAX_OWN_COLUMNS]], axis=1)


def _sampled_edges(neighbours: Neighbourhoods, nodes: Ints, rng: np.random.Generator) -> tuple[Ints, Ints]:
    """Receivers and senders. A node's senders are evenly spaced along its row, from a random start."""
    sizes = neighbours.indptr[nodes + 1] - neighbours.indptr[nodes]
    owners, turns = np.nonzero(np.arange(EDGES_PER_NODE) < sizes[:, None])
    shares = (turns + rng.random(len(nodes))[owners]) / np.minimum(sizes, EDGES_PER_NODE)[owners]
    entries = neighbours.indptr[nodes[owners]] + (shares * sizes[owners]).astype(np.int64)
    kept = rng.permutation(len(entries))[:EDGES_PER_GROUP]
    return nodes[owners[kept]], neighbours.indices[entries[kept]]
