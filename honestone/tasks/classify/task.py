"""Fit a classifier and predict the unlabelled nodes, or predict every node with an earlier classifier."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from honestone.data.graph import Graph
from honestone.data.result import Result
from honestone.embeddings.hone.role import profile_bytes
from honestone.embeddings.methods import EmbeddingModel, vector_width
from honestone.errors import InputError
from honestone.numerics.arrays import Flags
from honestone.tasks.classify import cautions, console
from honestone.tasks.classify.applying import apply_model
from honestone.tasks.classify.examples import Examples
from honestone.tasks.classify.fitting import Fitting
from honestone.tasks.classify.label_copies import label_copies, without
from honestone.tasks.classify.labels import require_labels
from honestone.tasks.classify.memory import fitting_bytes
from honestone.tasks.classify.model import ClassifyModel, ClassifyResult, Grounds
from honestone.tasks.classify.options import ClassifyOptions
from honestone.tasks.classify.predictions import Predictions
from honestone.tasks.classify.summary import ClassifySummary
from honestone.tasks.console import Line
from honestone.tasks.node_inputs import recipe
from honestone.tasks.node_inputs.columns import Block
from honestone.tasks.node_inputs.recipe import InputRecipe
from honestone.tasks.on_embedding import TaskOnEmbedding


class ClassifyTask(TaskOnEmbedding[ClassifyOptions, ClassifyResult]):
    result_type = ClassifyResult

    def check_fit(self) -> None:
        require_labels(self.graph)

    def check_apply(self, fitted: ClassifyResult) -> None:
        source = fitted.model.current().source
        if not isinstance(source, InputRecipe):
            super().check_apply(fitted)
        elif self.embedding:
            raise InputError("The model was fitted with no `embedding`, and makes its own inputs. Leave it out.")
        else:
            source.check(self.graph)

    def fit(self) -> ClassifyResult:
        labels = require_labels(self.graph)
        examples = Examples.of(labels)
        graph, copies = _without_label_copies(self.graph, examples)
        source, inputs = self._fitted_inputs(graph)
        model, grounds, summary = Fitting(graph, examples, source, inputs, self.options, self.progress).run()

        unique_text = graph.features.left_out if graph.features else []
        warnings = [*cautions.about_features(copies, unique_text), *cautions.about_lone_examples(examples)]
        summary = summary.model_copy(update={"left_out": copies + unique_text, "warnings": warnings})
        return self._result(model, grounds, summary, is_predicted=grounds.ensemble_of == 0)

    def apply(self, fitted: ClassifyResult) -> ClassifyResult:
        model = fitted.model.current()
        if isinstance(model.source, InputRecipe):
            inputs = model.source.apply(self.graph, self.progress, self.count_orbits)
        else:
            inputs = Block.of_vectors(self.applied_embedding(model.source))
        self.progress("predicting")
        grounds, summary = apply_model(self.graph, model, inputs, self.options.seed)
        return self._result(model, grounds, summary, is_predicted=np.ones(self.graph.node_count, bool))

    def peak_bytes(self, available: float) -> float:
        labels = self.graph.labels
        classes = len(self.model.summary.classes if self.model else labels.classes if labels else [])
        if self._uses_embedding:
            width = self.embedding.vectors.shape[1] if self.embedding else vector_width(self.graph, self.method)
            fitting = fitting_bytes(self.graph, width, classes, uses_labels=False)
            return max(self.embedding_bytes(available), fitting + profile_bytes(self.graph, self.method))
        fitting = fitting_bytes(self.graph, recipe.input_width(self.graph), classes, uses_labels=labels is not None)
        return max(recipe.peak_bytes(self.graph), fitting + profile_bytes(self.graph, recipe.ROLES))

    @staticmethod
    def describe(result: ClassifyResult) -> Iterator[Line]:
        return console.describe(result.summary)

    @property
    def _uses_embedding(self) -> bool:
        """Whether the inputs are only an embedding's vectors, because one was given or described."""
        if self.model:
            return not isinstance(self.model.model.current().source, InputRecipe)
        return bool(self.embedding or self.method.model_fields_set - {"seed"})

    def _fitted_inputs(self, graph: Graph) -> tuple[InputRecipe | EmbeddingModel, Block]:
        if not self._uses_embedding:
            return InputRecipe.fit(graph, self.progress, self.count_orbits)
        embedding = self.fitted_embedding()
        return embedding.model, Block.of_vectors(embedding)

    def _result(
        self, model: ClassifyModel, grounds: Grounds, summary: ClassifySummary, is_predicted: Flags
    ) -> ClassifyResult:
        self.progress("predicting")
        tables = Predictions.of(grounds, model.classes).tables(self.graph.ids, is_predicted)
        warnings = [*summary.warnings]
        if self.graph.labels:
            warnings += cautions.about_labels(self.graph.labels)
            warnings += cautions.about_figures(summary)
        update = {"warnings": warnings, "space": self.space_of(grounds.blocks[0].values)}
        return Result(summary.model_copy(update=update), tables, grounds, model)


def _without_label_copies(graph: Graph, examples: Examples) -> tuple[Graph, list[str]]:
    if graph.features and (copies := label_copies(graph.features, examples)):
        return replace(graph, features=without(graph.features, copies)), copies
    return graph, []
