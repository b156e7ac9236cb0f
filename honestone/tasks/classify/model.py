"""A fitted classifier, and the table of what it predicts."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
import pyarrow as pa

from honestone.data.graph import Graph, Labels
from honestone.data.names import Names
from honestone.data.result import Empty, Result
from honestone.data.tables import Coded, Table
from honestone.embeddings.methods import EmbeddingModel
from honestone.numerics.arrays import Array, Floats, Ints, chunks
from honestone.tasks.classify.evaluation import f1_scores
from honestone.tasks.classify.labels import class_flags
from honestone.tasks.classify.linear import LinearClassifier, decide
from honestone.tasks.classify.summary import ClassifySummary, F1Scores


@dataclass(frozen=True)
class ClassifyModel:
    classes: list[str]
    classifier: LinearClassifier
    embedding: EmbeddingModel

    def predictions(self, graph: Graph, vectors: Floats, nodes: Ints) -> Table:
        """A row for each class that is likelier than not, and always one for a node's likeliest class."""
        parts: list[tuple[Array, Array, Array]] = [(np.empty(0, int), np.empty(0, int), np.empty(0))]
        for chunk in chunks(len(nodes), 8192):
            probabilities = self.classifier.probabilities(vectors[nodes[chunk]])
            listed = decide(probabilities, self.classifier.exclusive) | decide(probabilities, exclusive=True)
            rows, classes = np.nonzero(listed)
            parts.append((nodes[chunk][rows], classes, probabilities[rows, classes]))
        predicted, classes, probability = map(np.concatenate, zip(*parts, strict=True))
        names, (code_of,) = Names.encode(pa.chunked_array([self.classes]))
        return {
            "node": Coded(predicted, graph.ids),
            "label": Coded(code_of[classes], names),
            "probability": probability,
        }

    def score(self, vectors: Floats, labels: Labels) -> F1Scores:
        """A class that the model never saw counts as missed."""
        unseen = sorted(set(labels.classes) - set(self.classes))
        predicted = np.pad(self.classifier.predict(vectors[labels.nodes]), [(0, 0), (0, len(unseen))])
        return f1_scores(class_flags(labels, slice(None), self.classes + unseen), predicted)


ClassifyResult: TypeAlias = Result[ClassifySummary, Empty, ClassifyModel]
