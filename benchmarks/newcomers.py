"""How well `/infer` agrees with applying the model to the graph that has the node: python -m benchmarks.newcomers DATA

Some nodes are taken out of a graph, none linked to another, and a job is run on the rest. Each is then asked about.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy.stats import spearmanr

from honestone.data.graph import Graph
from honestone.data.result import Result
from honestone.numerics.arrays import highest
from honestone.tasks.classify.serving import class_of
from honestone.tasks.links.serving import predictor_for
from tests.support.jobs import run_job
from tests.support.newcomers import ask, unlabelled, without

NEWCOMERS, MAX_SHARE = 100, 0.02  # of the nodes


@dataclass(frozen=True)
class Trial:
    whole: Graph
    nodes: np.ndarray

    @classmethod
    def of(cls, graph: Graph) -> "Trial":
        count = min(NEWCOMERS, int(MAX_SHARE * graph.node_count))
        nodes = np.random.default_rng(0).choice(np.flatnonzero(graph.degrees), count, replace=False)
        nodes = np.array([node for node in nodes if not np.isin(graph.neighbours(node), nodes).any()])
        return cls(unlabelled(graph, nodes), nodes)

    @cached_property
    def rest(self) -> Graph:
        return without(self.whole, self.nodes)

    @cached_property
    def neighbours(self) -> list[np.ndarray]:
        """Of each node, as they are numbered in `rest`."""
        return [
            others - np.searchsorted(np.sort(self.nodes), others) for others in map(self.whole.neighbours, self.nodes)
        ]

    def run(self, kind: str, **params: Any) -> tuple[Result, Result, list[dict[str, Any]]]:
        """The result without the nodes, its model's with them, and the answers about them."""
        fitted = run_job(kind, self.rest, **params)
        answers = [ask(kind, self.rest, fitted, self.whole, node) for node in self.nodes]
        return fitted, run_job(kind, self.whole, model=fitted, **params), answers


def embed(trial: Trial) -> list[float]:
    fitted, applied, answers = trial.run("embed")
    truth = applied.vectors[trial.nodes]
    usual = [np.median(np.linalg.norm(applied.vectors - vector, axis=1)) for vector in truth]
    found, means = (
        [answer["vector"] for answer in answers],
        [fitted.vectors[near].mean(axis=0) for near in trial.neighbours],
    )
    return [np.mean(np.linalg.norm(vectors - truth, axis=1) / usual) for vectors in (found, means)]


def roles(trial: Trial) -> list[float]:
    _, applied, answers = trial.run("roles")
    truth = applied.column("roles", "role")[trial.nodes]
    return [np.mean([answer["role"] for answer in answers] == truth), np.mean(truth == 0)]


def classify(trial: Trial) -> list[float]:
    _, applied, answers = trial.run("classify")
    truth, labels = np.array([class_of(trial.whole, applied, node).label for node in trial.nodes]), trial.rest.labels
    commonest = labels.classes[np.bincount(labels.values).argmax()]
    return [np.mean([answer["label"] for answer in answers] == truth), np.mean(truth == commonest)]


def anomalies(trial: Trial, **params: Any) -> list[float]:
    fitted, applied, answers = trial.run("anomalies", **params)
    found, means = (
        [answer["score"] for answer in answers],
        [fitted.index.scores[near].mean() for near in trial.neighbours],
    )
    return [spearmanr(scores, applied.index.scores[trial.nodes]).statistic for scores in (found, means)]


def resemblance(trial: Trial) -> list[float]:
    """The examples are a fifth of the rarest class, or of the nodes whose incoming weights add up to less than 0."""
    rest = trial.rest
    if rest.labels:
        bad = rest.labels.nodes[rest.labels.values == np.bincount(rest.labels.values).argmin()]
    else:
        bad = np.flatnonzero(np.bincount(rest.indices, rest.weights) < 0)
    return anomalies(trial, like=[rest.ids[node] for node in bad[::5]])


def links(trial: Trial) -> list[float]:
    """The new nodes are kept out of the lists that the answers are compared with, since no answer can have them."""
    _, applied, answers = trial.run("links")
    whole, overlaps = trial.whole, []
    predictor, is_old = predictor_for(whole, applied), ~np.isin(np.arange(whole.node_count), trial.nodes)
    for node, answer in zip(trial.nodes, answers, strict=True):
        suggested = predictor.suggest(node, 20)[0]
        truth = suggested[is_old[suggested]][:10]
        degrees = (
            whole.degrees
            * is_old
            * [
                whole.sides == [] or (other in whole.side_ranges[0]) != (node in whole.side_ranges[0])
                for other in range(whole.node_count)
            ]
            if whole.sides
            else whole.degrees * is_old
        )
        degrees[whole.neighbours(node)] = 0
        found = whole.ids.find_all([link["node"] for link in answer["links"]])
        overlaps.append([np.isin(truth, listed).mean() for listed in (found, highest(degrees, 10))])
    return np.mean(overlaps, axis=0).tolist()
