"""What a `classify` job keeps: a model for other graphs, and what explains its own predictions."""

from dataclasses import dataclass
from typing import Self, TypeAlias

import numpy as np

from honestone.data.result import Empty, Result
from honestone.embeddings.methods import EmbeddingModel
from honestone.numerics.arrays import Floats, Ints
from honestone.tasks.classify.blend import Blend
from honestone.tasks.classify.ensemble import Ensemble, Models
from honestone.tasks.classify.examples import Classes, Examples
from honestone.tasks.classify.linear import Linear
from honestone.tasks.classify.neighbour_labels import LabelRecipe
from honestone.tasks.classify.summary import ClassifySummary
from honestone.tasks.node_inputs.columns import Block
from honestone.tasks.node_inputs.recipe import InputRecipe


@dataclass(frozen=True)
class LabelledModel:
    """For a graph that has labels of its own."""

    recipe: LabelRecipe
    ensemble: Ensemble
    labelled_share: float  # of the nodes that it was fitted on


@dataclass(frozen=True)
class ClassifyModel:
    classes: Classes
    source: InputRecipe | EmbeddingModel  # of the inputs: all that the graph has, or only an embedding
    ensemble: Ensemble  # which needs no labels
    labelled: LabelledModel | None

    @property
    def embedding(self) -> EmbeddingModel:
        return self.source.roles if isinstance(self.source, InputRecipe) else self.source

    def current(self) -> "ClassifyModel":
        return self


@dataclass(frozen=True)
class Format1Classifier:
    coefficients: Floats  # a column for each class, even of two
    intercepts: Floats
    exclusive: bool


@dataclass(frozen=True)
class Format1Model:
    """Logistic regression on an embedding."""

    classes: list[str]
    classifier: Format1Classifier
    embedding: EmbeddingModel

    def current(self) -> ClassifyModel:
        classes = Classes(self.classes, self.classifier.exclusive)
        coefficients, intercepts = self.classifier.coefficients, self.classifier.intercepts
        if classes.is_binary:
            coefficients, intercepts = np.diff(coefficients), np.diff(intercepts)
        unchanged = Blend(np.ones(1), np.zeros(len(intercepts)))
        ensemble = Ensemble(Models(Linear(None, coefficients, intercepts), None), unchanged)
        return ClassifyModel(classes, self.embedding, ensemble, None)


@dataclass(frozen=True)
class Grounds:
    """Each node's inputs, and the ensemble that scored it."""

    blocks: list[Block]  # each with a row for each node
    usual: Floats
    ensembles: list[Ensemble]  # the one for unlabelled nodes, and then each fold's
    ensemble_of: Ints
    examples: Examples | None

    @classmethod
    def of(cls, blocks: list[Block], ensembles: list[Ensemble], ensemble_of: Ints, examples: Examples | None) -> Self:
        return cls(blocks, np.concatenate([block.usual() for block in blocks]), ensembles, ensemble_of, examples)


ClassifyResult: TypeAlias = Result[ClassifySummary, Grounds | Empty, ClassifyModel | Format1Model]
