"""From every node's inputs and some labels to a model, its grounds and its figures."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from honestone.data.graph import Graph
from honestone.embeddings.methods import EmbeddingModel
from honestone.numerics.arrays import Flags
from honestone.runtime.progress import Progress
from honestone.runtime.threads import blas_pool
from honestone.tasks.classify.baselines import baseline_probabilities
from honestone.tasks.classify.ensemble import Ensemble, Plan
from honestone.tasks.classify.examples import Examples
from honestone.tasks.classify.groups import GroupStudy
from honestone.tasks.classify.model import ClassifyModel, Grounds, LabelledModel
from honestone.tasks.classify.neighbour_labels import NeighbourLabels
from honestone.tasks.classify.options import ClassifyOptions
from honestone.tasks.classify.report import class_reports, classifier_scores, doubtful_labels, ranking_scores
from honestone.tasks.classify.splits import Splits
from honestone.tasks.classify.summary import ClassifySummary
from honestone.tasks.classify.trees import TreeSize
from honestone.tasks.classify.trials import CrossValidation, Trial
from honestone.tasks.node_inputs.columns import Block
from honestone.tasks.node_inputs.features import FeatureRecipe
from honestone.tasks.node_inputs.recipe import InputRecipe


@dataclass(frozen=True)
class Fitting:
    graph: Graph
    examples: Examples
    source: InputRecipe | EmbeddingModel
    inputs: Block
    options: ClassifyOptions
    progress: Progress

    def run(self) -> tuple[ClassifyModel, Grounds, ClassifySummary]:
        examples, seed = self.examples, self.options.seed
        splits = Splits.of(examples, self.options.train_share, np.random.default_rng(seed))
        labels = NeighbourLabels(self.graph, self.inputs, seed) if isinstance(self.source, InputRecipe) else None
        trials = self._trials(splits.hidden, labels)
        folds = trials[: len(splits.folds)]

        self.progress("evaluating")
        validation = CrossValidation.of(trials, splits, Plan(True, TreeSize.suiting(*examples.targets.shape)), seed)
        self.progress("input groups")
        groups = GroupStudy.of(folds, validation.plan, seed)
        self.progress("baselines")
        summary = self._summary(splits, validation, groups)

        self.progress("fitting")
        everything = Trial(examples, np.zeros(len(examples), bool), trials[0].blocks[:1])
        if labels:
            model, label_inputs = self._fit_with_labels(everything, labels, validation, groups)
            blocks = [self.inputs, _out_of_fold(label_inputs, folds)]
        else:
            with blas_pool():
                ensemble = Ensemble(everything.fit(validation.plan, seed), validation.blend)
            model, blocks = ClassifyModel(examples.classes, self.source, ensemble, None), [self.inputs]
        ensemble_of = np.zeros(self.graph.node_count, np.int8)
        ensemble_of[examples.nodes] = 1 + splits.fold_of
        ensembles = [(model.labelled or model).ensemble, *validation.fold_ensembles]
        return model, Grounds.of(blocks, ensembles, ensemble_of, examples), summary

    def _trials(self, hidden: list[Flags], labels: NeighbourLabels | None) -> list[Trial]:
        examples, own_inputs, trials = self.examples, self.inputs.take(self.examples.nodes), []
        for number, is_hidden in enumerate(hidden):
            blocks = [own_inputs]
            if labels:
                self.progress("nearby labels", number / len(hidden))
                blocks.append(labels.fit(examples, is_hidden, examples.nodes)[1])
            trials.append(Trial(examples, is_hidden, blocks))
        return trials

    def _fit_with_labels(
        self, everything: Trial, labels: NeighbourLabels, validation: CrossValidation, groups: GroupStudy
    ) -> tuple[ClassifyModel, Block]:
        """One ensemble that reads other nodes' labels, and one for graphs that have none."""
        examples = self.examples
        recipe, label_inputs = labels.fit(examples, everything.is_hidden, np.arange(self.graph.node_count))
        with_labels = replace(everything, blocks=[*everything.blocks, label_inputs.take(examples.nodes)])
        with blas_pool() as pool:
            informed, plain = pool.map(
                lambda trial: trial.fit(validation.plan, self.options.seed), (with_labels, everything)
            )
        labelled = LabelledModel(recipe, Ensemble(informed, validation.blend), len(examples) / self.graph.node_count)
        ensemble = Ensemble(plain, groups.blend_without["neighbour_labels"])
        return ClassifyModel(examples.classes, self.source, ensemble, labelled), label_inputs

    def _summary(self, splits: Splits, validation: CrossValidation, groups: GroupStudy) -> ClassifySummary:
        examples, is_held_out, out_of_fold = self.examples, splits.is_held_out, validation.probabilities.out_of_fold
        is_recipe = isinstance(self.source, InputRecipe)
        features = (
            self.source.features if isinstance(self.source, InputRecipe) else FeatureRecipe.fit(self.graph.features)
        )
        scores = classifier_scores(examples, is_held_out, validation.probabilities)
        baselines = {
            name: classifier_scores(examples, is_held_out, probabilities)
            for name, probabilities in baseline_probabilities(self.graph, features, examples, splits, self.options.seed)
        }
        names, weights = validation.plan.names, validation.blend.weights
        chosen: Any = names[0] if len(names) == 1 else "blend"
        return ClassifySummary(
            classes=examples.classes.names,
            several_classes=not examples.classes.exclusive,
            predicted_nodes=self.graph.node_count - len(examples),
            labelled_nodes=len(examples),
            trained_on=int(np.count_nonzero(~is_held_out)),
            held_out=int(np.count_nonzero(is_held_out)),
            **dict(scores),
            baselines=baselines,
            beaten_by=[
                name
                for name, baseline in baselines.items()
                if (baseline.average_precision or 0) > (scores.average_precision or 0)
            ],
            by_class=class_reports(examples, out_of_fold),
            model=chosen,
            weights=dict(zip(names, (weights / weights.sum()).round(2).tolist(), strict=True)),
            models_alone={name: ranking_scores(examples, found) for name, found in validation.alone.items()},
            input_groups=groups.gains,
            uses_labels=is_recipe,
            doubtful=doubtful_labels(self.graph.ids, examples, out_of_fold),
        )


def _out_of_fold(label_inputs: Block, folds: list[Trial]) -> Block:
    """Give each labelled node the columns that its fold's ensemble scored it by. It works in place."""
    for fold in folds:
        label_inputs.values[fold.examples.nodes[fold.is_hidden]] = fold.blocks[1].values[fold.is_hidden]
    return label_inputs
