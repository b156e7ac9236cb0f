"""Boosted trees that tell the examples from random samples of the other nodes.

The others are not known to be good. Any one sample holds few of the bad ones, and the mean over several samples
evens out the harm that those do.
"""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from honestone.kernels.jit import thread_count
from honestone.numerics.arrays import Floats, Ints
from honestone.numerics.boosting import BoostedTrees
from honestone.runtime.parts import Output, fill_parts
from honestone.tasks.anomalies.oddness.score import Oddness
from honestone.tasks.anomalies.resemblance.examples import Pool
from honestone.tasks.node_inputs.columns import Block

BAGS = 8
ROUNDS = 100
MAX_EXAMPLES = 1500  # in one bag
OTHERS_PER_EXAMPLE, MIN_OTHERS, MAX_OTHERS = 10, 500, 7500
# Random thresholds make the score fall off smoothly around the examples, which matters most when they are few.
SETTINGS: dict[str, Any] = {
    "extra_trees": True,
    "num_leaves": 8,
    "learning_rate": 0.1,
    "min_data_in_leaf": 5,
    "feature_fraction": 0.3,
}
BATCH_ROWS = 8192


@dataclass(frozen=True)
class TreeInputs:
    """The columns that trees suit among the nodes' inputs, and then the strength of each sign of oddness."""

    block: Block
    oddness: Oddness

    @property
    def positions(self) -> list[int]:
        return [position for position, column in enumerate(self.block.columns) if column.suits_trees]

    def rows(self, nodes: Ints | slice) -> Floats:
        strengths = [values[nodes] for values in self.oddness.strengths.values()]
        return np.column_stack([self.block.values[nodes].take(self.positions, axis=1), *strengths])


@dataclass(frozen=True)
class Bag:
    trees: BoostedTrees
    base_log_odds: float  # of being an example, among the rows that it was trained on
    fold: int  # it saw no node of this fold, unless that is the only one

    @classmethod
    def fit(cls, inputs: TreeInputs, pool: Pool, folds: Ints, number: int, seed: int) -> Self:
        rng, fold = np.random.default_rng([seed, number]), number % (int(folds.max()) + 1)
        is_seen = (folds != fold) | (folds.max() == 0)
        examples, others = np.flatnonzero(pool.is_example & is_seen), np.flatnonzero(pool.is_other & is_seen)
        examples = rng.choice(examples, min(len(examples), MAX_EXAMPLES), replace=False)
        wanted = np.clip(OTHERS_PER_EXAMPLE * len(examples), MIN_OTHERS, MAX_OTHERS)
        nodes = np.concatenate([examples, rng.choice(others, min(wanted, len(others)), replace=False)])
        is_validation = np.zeros(len(nodes), bool)
        trees = BoostedTrees.fit(
            inputs.rows(nodes), pool.is_example[nodes], is_validation, ROUNDS, int(rng.integers(2**31)), **SETTINGS
        )
        return cls(trees, float(np.log(len(examples) / (len(nodes) - len(examples)))), fold)

    def scores(self, rows: Floats) -> Floats:
        return self.trees.log_odds(rows) - self.base_log_odds


def fit_bags(inputs: TreeInputs, pool: Pool, folds: Ints, seed: int) -> list[Bag]:
    with ThreadPoolExecutor(thread_count()) as threads:
        return list(threads.map(lambda number: Bag.fit(inputs, pool, folds, number, seed), range(BAGS)))


def bag_scores(bags: list[Bag], inputs: TreeInputs) -> Floats:
    """A row for each bag: the logarithm of how much commoner each node's inputs are among the examples."""
    node_count = len(inputs.block.values)

    def score_batch(nodes: slice, scores: Floats) -> None:
        rows = np.asfortranarray(inputs.rows(nodes))  # which the trees read quickest
        scores[:, nodes] = [bag.scores(rows) for bag in bags]

    return fill_parts(score_batch, node_count, BATCH_ROWS, Output((len(bags), node_count), np.float32, axis=1))[0]


def out_of_fold(bags: list[Bag], scores: Floats, folds: Ints) -> Floats:
    """Each node's mean score from the bags that did not see it."""
    is_unseen = np.array([bag.fold for bag in bags], folds.dtype)[:, None] == folds
    return scores.mean(axis=0, where=is_unseen)  # type: ignore[no-any-return]
