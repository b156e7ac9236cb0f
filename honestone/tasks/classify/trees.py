"""Boosted trees for each output, against all the other nodes."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from honestone.numerics.arrays import Flags, Floats, Ints
from honestone.numerics.boosting import COARSE_BINS, BoostedTrees
from honestone.tasks.node_inputs.columns import Block

MIN_ROWS, MAX_OUTPUTS = 40, 32  # outside these, there is only the linear model
MANY_ROWS = 30_000
MAX_LOG_ODDS = 12  # LightGBM gives -35 for a class that no row has
SETTINGS = {"lambda_l2": 5, **COARSE_BINS}
COLUMNS_PER_TREE, MIN_COLUMN_SHARE = 12, 0.3


@dataclass(frozen=True)
class TreeSize:
    rounds: int
    leaves: int
    learning_rate: float

    @classmethod
    def suiting(cls, rows: int, outputs: int) -> Self | None:
        if rows < MIN_ROWS or outputs > MAX_OUTPUTS:
            return None
        if rows >= MANY_ROWS:
            return cls(100, 31, 0.1) if outputs == 1 else cls(50, 24, 0.2)
        return cls(200, 16, 0.05) if outputs == 1 else cls(100, 8, 0.08)

    def hurried(self, times: int = 4) -> Self:
        """Fewer and longer steps, which go as far."""
        return replace(self, rounds=self.rounds // times, learning_rate=self.learning_rate * times)

    def fit(self, values: Floats, targets: Flags, seed: int) -> list[BoostedTrees]:
        return BoostedTrees.fit_each(
            values,
            targets,
            self.rounds,
            seed,
            num_leaves=self.leaves,
            learning_rate=self.learning_rate,
            min_data_in_leaf=int(np.clip(len(values) // 10, 3, 20)),
            feature_fraction=float(np.clip(COLUMNS_PER_TREE / values.shape[1], MIN_COLUMN_SHARE, 1)),
            **SETTINGS,
        )


@dataclass(frozen=True)
class Trees:
    columns: Ints  # those of the inputs that the trees read
    forests: list[BoostedTrees]  # one for each output

    @classmethod
    def fit(cls, inputs: Block, targets: Flags, size: TreeSize, seed: int) -> Self:
        columns = np.flatnonzero([column.suits_trees for column in inputs.columns])
        return cls(columns, size.fit(inputs.values.take(columns, axis=1), targets, seed))

    def scores(self, values: Floats) -> Floats:
        values = values if len(self.columns) == values.shape[1] else values.take(self.columns, axis=1)
        return np.column_stack([forest.log_odds(values) for forest in self.forests]).clip(-MAX_LOG_ODDS, MAX_LOG_ODDS)

    def contributions(self, row: Floats, output: int) -> Floats:
        effects = np.zeros(len(row))
        effects[self.columns] = self.forests[output].contributions(row[None, self.columns])[0]
        return effects
