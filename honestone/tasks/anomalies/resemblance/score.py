"""Fit a model of the examples and score every node by it, or apply such a model to another graph."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from honestone.data.graph import Graph
from honestone.numerics.arrays import Flags, Floats, Ints
from honestone.runtime.progress import Progress
from honestone.tasks.anomalies.resemblance.bags import Bag, TreeInputs, bag_scores, fit_bags, out_of_fold
from honestone.tasks.anomalies.resemblance.blend import Blend
from honestone.tasks.anomalies.resemblance.closeness import closeness
from honestone.tasks.anomalies.resemblance.examples import KeptExamples, Pool, types_of
from honestone.tasks.node_inputs.columns import Block
from honestone.tasks.node_inputs.recipe import InputRecipe


@dataclass(frozen=True)
class Resemblance:
    """What it takes to explain the scores."""

    inputs: Block
    usual_inputs: Floats
    pool: Pool
    closeness: Floats


@dataclass(frozen=True)
class HeldOut:
    """Scores that knew nothing of each node's own fold."""

    is_example: Flags  # those that were held out
    is_other: Flags
    scores: Floats
    closeness: Floats


@dataclass(frozen=True)
class Scored:
    scores: Floats
    resemblance: Resemblance
    held_out: HeldOut


@dataclass(frozen=True)
class ResemblanceModel:
    recipe: InputRecipe
    bags: list[Bag]
    blend: Blend
    types: list[int]  # of the examples
    examples: KeptExamples

    @classmethod
    def fit(
        cls, graph: Graph, recipe: InputRecipe, inputs: TreeInputs, examples: Ints, seed: int, progress: Progress
    ) -> tuple[Self, Scored]:
        progress("training")
        types = types_of(graph, examples)
        pool = Pool.of(graph, types, examples)
        folds = pool.folds(seed)
        bags = fit_bags(inputs, pool, folds, seed)

        progress("scoring")
        by_bag = bag_scores(bags, inputs)
        near_all, near_other_folds = closeness(graph, pool.is_example, folds)
        parts = np.column_stack([out_of_fold(bags, by_bag, folds), near_other_folds])
        blend, held_out_scores = Blend.of_trees_alone(), np.zeros(graph.node_count)
        if can_hold_out := len(examples) > 1:
            blend = Blend.fit(parts, pool.is_example, pool.is_other)
            for is_held in (folds == fold for fold in range(folds.max() + 1)):
                fold_blend = Blend.fit(parts, pool.is_example & ~is_held, pool.is_other & ~is_held)
                held_out_scores[is_held] = fold_blend.scores(parts[is_held])
        held_out = HeldOut(pool.is_example & can_hold_out, pool.is_other, held_out_scores, near_other_folds)
        model = cls(recipe, bags, blend, types, KeptExamples.of(graph, examples))
        return model, model._scored(inputs, pool, by_bag.mean(axis=0), near_all, held_out)

    def apply(self, graph: Graph, inputs: TreeInputs, examples: Ints, seed: int, progress: Progress) -> Scored:
        """`examples` count for closeness. Those that the trees were not trained on also measure the model."""
        progress("scoring")
        pool = Pool.of(graph, self.types, examples)
        by_trees = bag_scores(self.bags, inputs).mean(axis=0)
        near_all, near_other_folds = closeness(graph, pool.is_example, pool.folds(seed))
        is_new = pool.is_example & pool.is_ranked
        is_new[self.examples.namesakes_in(graph)] = False
        held_out_scores = self.blend.scores(np.column_stack([by_trees, near_other_folds]))
        held_out = HeldOut(is_new, pool.is_other, held_out_scores, near_other_folds)
        return self._scored(inputs, pool, by_trees, near_all, held_out)

    def _scored(self, inputs: TreeInputs, pool: Pool, by_trees: Floats, near: Floats, held_out: HeldOut) -> Scored:
        scores = self.blend.scores(np.column_stack([by_trees, near]))
        scores[~pool.is_ranked] = scores.min() - 1
        return Scored(scores, Resemblance(inputs.block, inputs.block.usual(), pool, near), held_out)
