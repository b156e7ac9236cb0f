"""Measure a classifier on held-out labels, beside simple baselines."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
from sklearn.metrics import f1_score

from honestone.data.feature_encoding import finite_values
from honestone.data.graph import Graph
from honestone.numerics.arrays import Flags, Floats, Ints
from honestone.numerics.pca import PCA
from honestone.numerics.sparse import mean_over_neighbours, smooth
from honestone.tasks.classify.linear import LinearClassifier, decide
from honestone.tasks.classify.summary import F1Scores

SMOOTHED_COMPONENTS = 128


@dataclass(frozen=True)
class HoldOut:
    """Labelled nodes, split into those that train and those that are scored."""

    nodes: Ints
    targets: Flags  # a row of class flags for each node
    exclusive: bool
    is_training: Flags
    seed: int

    @classmethod
    def split(cls, nodes: Ints, targets: Flags, train_share: float, seed: int, rng: np.random.Generator) -> Self:
        """That share of each class trains, and at least one node of it, but never all of the nodes."""
        exclusive = bool((targets.sum(axis=1) == 1).all())
        strata = targets.argmax(axis=1) * exclusive
        is_training = np.zeros(len(nodes), bool)
        for stratum in np.unique(strata):
            members = rng.permutation(np.flatnonzero(strata == stratum))
            is_training[members[: max(1, int(train_share * len(members)))]] = True
        is_training[-1] &= not is_training.all()
        return cls(nodes, targets, exclusive, is_training, seed)

    def score(self, inputs: Floats) -> F1Scores:
        """`inputs` has a row for each of `nodes`."""
        training, rng = self.is_training, np.random.default_rng(self.seed)
        classifier = LinearClassifier.fit(inputs[training], self.targets[training], self.exclusive, rng)
        return f1_scores(self.targets[~training], classifier.predict(inputs[~training]))

    def baselines(self, graph: Graph) -> dict[str, F1Scores]:
        held_out = self.targets[~self.is_training]
        commonest = decide(self.targets[self.is_training].mean(axis=0, keepdims=True), self.exclusive)
        trained = {name: self.score(inputs) for name, inputs in _baseline_inputs(graph, self.nodes)}
        return {"commonest_class": f1_scores(held_out, np.broadcast_to(commonest, held_out.shape)), **trained}


def f1_scores(targets: Flags, predicted: Flags) -> F1Scores:
    classes = np.flatnonzero((targets | predicted).any(axis=0))
    if len(classes) == 0:
        return F1Scores(macro_f1=0, micro_f1=0)
    # An empty column is added, since scikit-learn would take a single one for two classes.
    truth, guesses = (np.pad(flags, [(0, 0), (0, 1)]) for flags in (targets, predicted))
    macro, micro = (f1_score(truth, guesses, labels=classes, average=average) for average in ("macro", "micro"))
    return F1Scores(macro_f1=round(macro, 4), micro_f1=round(micro, 4))


def _baseline_inputs(graph: Graph, nodes: Ints) -> Iterator[tuple[str, Floats]]:
    yield "degree", np.log1p(graph.degrees[nodes])[:, None]
    if graph.features:
        features = finite_values(graph.features)
        yield "features", PCA.fit(features, features.shape[1]).apply(features[nodes])
        components = PCA.fit(features, SMOOTHED_COMPONENTS).apply(features)
        yield "smoothed_features", smooth(components, mean_over_neighbours(graph.indptr, graph.indices))[nodes]
