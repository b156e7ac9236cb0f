"""Fit a classifier, report it on held-out labels beside simple baselines, and predict the unlabelled nodes."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa

from honestone.data.graph import Graph, Labels
from honestone.data.names import Names
from honestone.data.result import Result
from honestone.data.tables import Coded, Table
from honestone.embeddings import methods
from honestone.embeddings.hone.options import HoneRoleOptions
from honestone.numerics.arrays import Array, Flags, Floats, Ints, chunks
from honestone.numerics.pca import PCA
from honestone.numerics.sparse import mean_over_neighbours, smooth
from honestone.runtime.progress import Progress, silent
from honestone.tasks.classify.labels import enough
from honestone.tasks.classify.linear import Classifier, decide
from honestone.tasks.classify.options import ClassifyOptions

MOST_LABELS = 200_000  # more would only slow a linear model


def classify(
    graph: Graph,
    labels: Labels | None,
    options: ClassifyOptions,
    progress: Progress = silent,
    embedded: Result | None = None,
) -> Result:
    labels, rng = enough(labels), np.random.default_rng(options.seed)
    embedded = embedded or methods.embed(graph, HoneRoleOptions(), progress)
    used = np.sort(rng.permutation(len(labels.nodes))[:MOST_LABELS])
    nodes, targets = labels.nodes[used], _flags(labels, used, labels.classes)
    exclusive = bool((targets.sum(axis=1) == 1).all())
    training = _split(targets.argmax(axis=1) * exclusive, options.train_share, rng)

    def held_out(inputs: Floats) -> dict[str, float]:
        fitted = Classifier.fit(inputs[training], targets[training], exclusive, np.random.default_rng(options.seed))
        return f1_scores(targets[~training], decide(fitted.probabilities(inputs[~training]), exclusive))

    progress("evaluating")
    figures = held_out(embedded.vectors[nodes])
    progress("baselines")
    commonest = decide(targets[training].mean(axis=0, keepdims=True), exclusive)
    baselines = {"commonest_class": f1_scores(targets[~training], commonest)}
    baselines |= {name: held_out(inputs) for name, inputs in _baseline_inputs(graph, nodes)}

    progress("predicting")
    classifier = Classifier.fit(embedded.vectors[nodes], targets, exclusive, rng)
    model = {"classes": labels.classes, "classifier": vars(classifier), "embedding": embedded.model}
    summary = {
        "trained_on": int(training.sum()),
        "held_out": int((~training).sum()),
        **figures,
        "baselines": baselines,
        "beaten_by": [name for name, baseline in baselines.items() if baseline["micro_f1"] > figures["micro_f1"]],
    }
    return _predict(graph, embedded.vectors, np.setdiff1d(np.arange(graph.node_count), labels.nodes), model, summary)


def apply(
    graph: Graph,
    labels: Labels | None,
    model: dict[str, Any],
    progress: Progress = silent,
    embedded: Result | None = None,
) -> Result:
    """Predict every node. Any labels that this graph has are used only to score the predictions."""
    vectors = (embedded or methods.apply(graph, model["embedding"], progress)).vectors
    progress("predicting")
    summary: dict[str, Any] = {}
    if labels:
        classifier = Classifier(**model["classifier"])
        unseen = sorted(set(labels.classes) - set(model["classes"]))
        decided = decide(classifier.probabilities(vectors[labels.nodes]), classifier.exclusive)
        targets = _flags(labels, slice(None), model["classes"] + unseen)
        summary = {"held_out": len(targets), **f1_scores(targets, np.pad(decided, [(0, 0), (0, len(unseen))]))}
    return _predict(graph, vectors, np.arange(graph.node_count), model, summary)


def f1_scores(targets: Flags, decided: Flags) -> dict[str, float]:
    """The macro average is over the classes that are present or predicted."""
    right = 2 * (targets & decided).sum(axis=0)
    either = targets.sum(axis=0) + np.broadcast_to(decided, targets.shape).sum(axis=0)
    macro = (right[either > 0] / either[either > 0]).mean() if either.any() else 0
    return {"macro_f1": round(float(macro), 4), "micro_f1": round(float(right.sum() / max(either.sum(), 1)), 4)}


def _flags(labels: Labels, rows: Ints | slice, classes: list[str]) -> Flags:
    values = labels.values[rows]
    flags = np.zeros((len(values), len(classes)), bool)
    columns = [classes.index(name) for name in labels.classes]
    flags[:, columns] = values if values.ndim == 2 else values[:, None] == np.arange(len(columns))
    return flags


def _split(strata: Array, share: float, rng: np.random.Generator) -> Flags:
    """Which rows train: that share of each class, at least one of each, and never all the rows."""
    training = np.zeros(len(strata), bool)
    for stratum in np.unique(strata):
        members = rng.permutation(np.flatnonzero(strata == stratum))
        training[members[: max(1, int(share * len(members)))]] = True
    training[-1] &= not training.all()
    return training


def _baseline_inputs(graph: Graph, nodes: Ints) -> Iterator[tuple[str, Floats]]:
    yield "degree", np.log1p(graph.degrees[nodes])[:, None]
    if graph.features:
        values = graph.features.values
        yield "features", PCA.fit(values, values.shape[1]).apply(values[nodes])
        yield (
            "smoothed_features",
            smooth(PCA.fit(values, 128).apply(values), mean_over_neighbours(graph.indptr, graph.indices))[nodes],
        )


def _predict(graph: Graph, vectors: Floats, nodes: Ints, model: dict[str, Any], summary: dict[str, Any]) -> Result:
    """A row for each class decided, and for a node's likeliest class even when none is likelier than not."""
    classifier = Classifier(**model["classifier"])
    parts: list[tuple[Array, Array, Array]] = [(np.empty(0, int), np.empty(0, int), np.empty(0))]
    for chunk in chunks(len(nodes), 8192):
        probabilities = classifier.probabilities(vectors[nodes[chunk]])
        rows, classes = np.nonzero(decide(probabilities, classifier.exclusive) | decide(probabilities, True))
        parts.append((nodes[chunk][rows], classes, probabilities[rows, classes]))
    predicted, classes, probability = map(np.concatenate, zip(*parts, strict=True))

    names, (code_of,) = Names.encode(pa.chunked_array([model["classes"]]))
    table: Table = {
        "node": Coded(predicted, graph.ids),
        "label": Coded(code_of[classes], names),
        "probability": probability,
    }
    about = {"classes": model["classes"], "several_classes": not classifier.exclusive, "predicted_nodes": len(nodes)}
    return Result(about | summary, {"predictions": table}, model=model)
