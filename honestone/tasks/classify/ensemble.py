"""A linear model, boosted trees, or a blend of both."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from honestone.numerics.arrays import Floats
from honestone.tasks.classify.blend import Blend
from honestone.tasks.classify.examples import Examples
from honestone.tasks.classify.linear import Linear
from honestone.tasks.classify.trees import Trees, TreeSize
from honestone.tasks.node_inputs.columns import Block


@dataclass(frozen=True)
class Plan:
    """Which models to fit."""

    linear: bool
    trees: TreeSize | None

    @property
    def names(self) -> list[str]:
        return ["linear"] * self.linear + ["trees"] * (self.trees is not None)

    def only(self, name: str) -> Self:
        return replace(self, trees=None) if name == "linear" else replace(self, linear=False)

    def hurried(self) -> Self:
        return replace(self, trees=self.trees and self.trees.hurried())


@dataclass(frozen=True)
class Models:
    linear: Linear | None
    trees: Trees | None

    @classmethod
    def fit(cls, plan: Plan, inputs: Block, examples: Examples, seed: int) -> Self:
        """`inputs` has a row for each example."""
        return cls(
            Linear.fit(inputs, examples.targets, examples.classes) if plan.linear else None,
            Trees.fit(inputs, examples.targets, plan.trees, seed) if plan.trees else None,
        )

    @property
    def members(self) -> list[Linear | Trees]:
        return [model for model in (self.linear, self.trees) if model]

    def within(self, plan: Plan) -> Self:
        return type(self)(self.linear if plan.linear else None, self.trees if plan.trees else None)

    def scores(self, values: Floats) -> Floats:
        """By row, model and output."""
        return np.stack([model.scores(values) for model in self.members], axis=1)


@dataclass(frozen=True)
class Ensemble:
    models: Models
    blend: Blend

    def scores(self, values: Floats) -> Floats:
        return self.blend.apply(self.models.scores(values))

    def contributions(self, row: Floats, output: int) -> Floats:
        """What each input adds to one output's score for one node."""
        return self.blend.weights @ [model.contributions(row, output) for model in self.models.members]
