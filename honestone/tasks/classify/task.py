"""Fit a classifier and predict the unlabelled nodes, or predict every node with an earlier classifier."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from honestone.data.result import Empty, Result
from honestone.numerics.arrays import Floats, Ints
from honestone.runtime.peak_memory import FLOAT32, FLOAT64, vector_bytes
from honestone.tasks.classify.evaluation import HoldOut
from honestone.tasks.classify.labels import class_flags, require_labels
from honestone.tasks.classify.linear import LinearClassifier
from honestone.tasks.classify.model import ClassifyModel, ClassifyResult
from honestone.tasks.classify.options import ClassifyOptions
from honestone.tasks.classify.summary import ClassifySummary
from honestone.tasks.console import Line, Paragraph, beside_baselines
from honestone.tasks.on_embedding import TaskOnEmbedding

MAX_LABELS = 200_000  # more would only slow a linear model


class ClassifyTask(TaskOnEmbedding[ClassifyOptions, ClassifyResult]):
    result_type = ClassifyResult

    def check_fit(self) -> None:
        require_labels(self.graph)

    def fit(self) -> ClassifyResult:
        labels, rng = require_labels(self.graph), np.random.default_rng(self.options.seed)
        embedding = self.fitted_embedding()
        used = np.sort(rng.permutation(len(labels.nodes))[:MAX_LABELS])
        nodes, targets = labels.nodes[used], class_flags(labels, used, labels.classes)
        hold_out = HoldOut.split(nodes, targets, self.options.train_share, self.options.seed, rng)

        self.progress("evaluating")
        scores = hold_out.score(embedding.vectors[nodes])
        self.progress("baselines")
        baselines = hold_out.baselines(self.graph)

        self.progress("predicting")
        classifier = LinearClassifier.fit(embedding.vectors[nodes], targets, hold_out.exclusive, rng)
        return self._predict(
            ClassifyModel(labels.classes, classifier, embedding.model),
            embedding.vectors,
            np.setdiff1d(np.arange(self.graph.node_count), labels.nodes),
            trained_on=int(hold_out.is_training.sum()),
            held_out=int((~hold_out.is_training).sum()),
            **dict(scores),
            baselines=baselines,
            beaten_by=[name for name, baseline in baselines.items() if baseline.micro_f1 > scores.micro_f1],
        )

    def apply(self, fitted: ClassifyResult) -> ClassifyResult:
        """Any labels that this graph has are used only to score the predictions."""
        model, labels, nodes = fitted.model, self.graph.labels, np.arange(self.graph.node_count)
        vectors = self.applied_embedding(model.embedding).vectors
        self.progress("predicting")
        if labels is None:
            return self._predict(model, vectors, nodes)
        return self._predict(model, vectors, nodes, held_out=len(labels.nodes), **dict(model.score(vectors, labels)))

    def peak_bytes(self, available: float) -> float:
        nodes, labels = self.graph.node_count, self.graph.labels
        dimensions = self.embedding.vectors.shape[1] if self.embedding else self.method.dimensions
        rows, classes = (min(len(labels.nodes), MAX_LABELS), len(labels.classes)) if labels else (0, 0)
        inputs = 5 * FLOAT32 * rows * dimensions  # taken out, split, centred, scaled, and split again
        scores = 4 * FLOAT64 * rows * classes  # logits, losses and gradients
        predictions = 6 * FLOAT64 * nodes  # three columns, in pieces and joined
        fitting = vector_bytes(nodes, dimensions) + inputs + scores + predictions
        return max(self.embedding_bytes(available), fitting)

    @staticmethod
    def describe(result: ClassifyResult) -> Iterator[Line]:
        summary = result.summary
        yield Paragraph(f"Predicted {summary.predicted_nodes:,} nodes, among {len(summary.classes):,} classes.")
        if summary.held_out:
            title, measures = (
                f"On {summary.held_out:,} held-out labels",
                {"Macro-F1": "macro_f1", "Micro-F1": "micro_f1"},
            )
            yield from beside_baselines(title, measures, summary, summary.baselines or {}, summary.beaten_by or [])

    def _predict(self, model: ClassifyModel, vectors: Floats, nodes: Ints, **figures: Any) -> ClassifyResult:
        summary = ClassifySummary(
            classes=model.classes,
            several_classes=not model.classifier.exclusive,
            predicted_nodes=len(nodes),
            space=self.space_of(vectors),
            **figures,
        )
        return Result(summary, {"predictions": model.predictions(self.graph, vectors, nodes)}, Empty(), model)
