"""A fitted model on another graph, whose labels score it and, if there are enough, inform it."""

from dataclasses import replace

import numpy as np

from honestone.data.graph import Graph
from honestone.runtime.threads import one_blas_thread
from honestone.tasks.classify.examples import Classes, Examples
from honestone.tasks.classify.model import ClassifyModel, Grounds
from honestone.tasks.classify.neighbour_labels import NeighbourLabels
from honestone.tasks.classify.predictions import probabilities_of
from honestone.tasks.classify.report import class_reports, doubtful_labels, f1_scores, ranking_scores
from honestone.tasks.classify.summary import ClassifySummary
from honestone.tasks.node_inputs.columns import Block

MIN_LABEL_DENSITY = 0.5  # of that where the model was fitted. With fewer labels, it would trust them wrongly


def apply_model(graph: Graph, model: ClassifyModel, inputs: Block, seed: int) -> tuple[Grounds, ClassifySummary]:
    classes, nodes = model.classes, np.arange(graph.node_count)
    given = Examples.of(graph.labels) if graph.labels else None
    known = _of_known_classes(given, classes) if given else None
    blocks, ensemble = [inputs], model.ensemble
    if known and model.labelled and len(known) / len(nodes) >= MIN_LABEL_DENSITY * model.labelled.labelled_share:
        blocks.append(NeighbourLabels(graph, inputs, seed).apply(model.labelled.recipe, known, nodes))
        ensemble = model.labelled.ensemble
    grounds = Grounds.of(blocks, [ensemble], np.zeros(len(nodes), np.int8), known)
    summary = ClassifySummary(
        classes=classes.names,
        several_classes=not classes.exclusive,
        predicted_nodes=len(nodes),
        uses_labels=len(blocks) > 1,
    )
    return grounds, _scored(summary, graph, grounds, classes, given) if given else summary


def _of_known_classes(given: Examples, classes: Classes) -> Examples:
    examples = given.in_terms_of(classes)
    return examples[examples.flags.sum(axis=1) == 1] if classes.exclusive else examples


def _scored(
    summary: ClassifySummary, graph: Graph, grounds: Grounds, classes: Classes, given: Examples
) -> ClassifySummary:
    """A class that the model never saw counts as missed."""
    with one_blas_thread():
        probabilities = probabilities_of(grounds, classes, given.nodes)
    unseen = sorted(set(given.classes.names) - set(classes.names))
    truth = given.in_terms_of(replace(classes, names=classes.names + unseen)).flags
    macro, micro = f1_scores(truth, np.pad(classes.decide(probabilities), [(0, 0), (0, len(unseen))]))
    examples = given.in_terms_of(classes)
    figures = {
        **dict(ranking_scores(examples, probabilities)),
        "labelled_nodes": len(given),
        "held_out": len(given),
        "macro_f1": macro,
        "micro_f1": micro,
        "by_class": class_reports(examples, probabilities),
        "doubtful": doubtful_labels(graph.ids, examples, probabilities),
    }
    return summary.model_copy(update=figures)
