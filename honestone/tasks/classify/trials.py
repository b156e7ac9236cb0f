"""Cross-validation: fit with some labels hidden, score those, and choose the models and their blend."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from honestone.numerics.arrays import Flags, Floats, Ints
from honestone.runtime.threads import blas_pool
from honestone.tasks.classify.blend import Blend
from honestone.tasks.classify.ensemble import Ensemble, Models, Plan
from honestone.tasks.classify.examples import Examples
from honestone.tasks.classify.splits import Judged, Splits, sample
from honestone.tasks.node_inputs.columns import Block, Group

MAX_ROWS, MAX_CELLS = 200_000, 20_000_000  # that train one model: examples, and examples by outputs
MIN_WEIGHT_SHARE = 0.1  # a model with less of the blend is dropped


@dataclass(frozen=True)
class Trial:
    """The examples' inputs as one fit has them: no column was made with a hidden label."""

    examples: Examples
    is_hidden: Flags
    blocks: list[Block]  # each with a row for each example
    left_out: Group | None = None

    def inputs(self, rows: Ints) -> Block:
        inputs = Block.joined(*(block.take(rows) for block in self.blocks))
        return inputs.without(self.left_out) if self.left_out else inputs

    def fit(self, plan: Plan, seed: int, max_rows: int = MAX_ROWS) -> Models:
        rows = sample(np.flatnonzero(~self.is_hidden), min(max_rows, MAX_CELLS // self.examples.targets.shape[1]), seed)
        return Models.fit(plan, self.inputs(rows), self.examples[rows], seed)

    def run(self, plan: Plan, seed: int) -> tuple[Models, Floats]:
        """The models, and their scores for the hidden examples."""
        models = self.fit(plan, seed)
        return models, models.scores(self.inputs(np.flatnonzero(self.is_hidden)).values)


@dataclass(frozen=True)
class CrossValidation:
    plan: Plan  # the models that were kept
    blend: Blend  # for a fit on all the labels
    fold_ensembles: list[Ensemble]
    probabilities: Judged
    alone: dict[str, Floats]  # the probabilities of each model that was tried, out of fold

    @classmethod
    def of(cls, trials: list[Trial], splits: Splits, tried: Plan, seed: int) -> Self:
        examples = trials[0].examples
        with blas_pool() as pool:
            fitted, hidden_scores = zip(*pool.map(lambda trial: trial.run(tried, seed), trials), strict=True)
            scores = splits.judged(hidden_scores).out_of_fold
            plan = _chosen(tried, Blend.fit(scores, examples))
            kept = [tried.names.index(name) for name in plan.names]
            # No fold's labels go into its own blend either.
            outside = [*(~trial.is_hidden for trial in trials), np.ones(len(examples), bool)]
            *blends, blend = pool.map(lambda rows: Blend.fit(scores[rows][:, kept], examples[rows]), outside)
        to_probabilities = examples.classes.probabilities
        blended = [own.apply(rows[:, kept]) for own, rows in zip(blends, hidden_scores, strict=True)]
        ensembles = [Ensemble(models.within(plan), own) for models, own in zip(fitted, blends, strict=True)]
        return cls(
            plan,
            blend,
            ensembles[: len(splits.folds)],
            splits.judged([to_probabilities(rows) for rows in blended]),
            {name: to_probabilities(scores[:, layer]) for layer, name in enumerate(tried.names)},
        )


def _chosen(tried: Plan, blend: Blend) -> Plan:
    shares = blend.weights / blend.weights.sum()
    return tried.only(tried.names[shares.argmax()]) if shares.min() < MIN_WEIGHT_SHARE else tried
