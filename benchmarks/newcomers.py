"""How well `/infer` agrees with applying the model to the graph that has the node: python -m benchmarks.newcomers DATA

Some nodes are taken out of a graph, none linked to another, and a job is run on the rest. Each is then asked about.
"""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import spearmanr

from benchmarks.common import data_arguments, print_table
from honestone import read_graph
from honestone.data.graph import Graph
from honestone.data.result import Result
from honestone.numerics.arrays import highest
from honestone.search.filters import within
from honestone.tasks.classify.serving import class_of
from honestone.tasks.links.pairs import partner_side
from honestone.tasks.links.serving import predictor_for
from tests.support.jobs import run_job
from tests.support.newcomers import ask, unlabelled, without

NEWCOMERS, MAX_SHARE = 100, 0.02  # of the nodes
TOP = 10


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
    """The other new nodes are kept out of the lists that answers are compared with, since no answer can have them."""
    _, applied, answers = trial.run("links")
    whole, overlaps = trial.whole, []
    predictor, is_old = predictor_for(whole, applied), ~np.isin(np.arange(whole.node_count), trial.nodes)
    for node, answer in zip(trial.nodes, answers, strict=True):
        suggested = predictor.suggest(node, 2 * TOP)[0]
        truth = suggested[is_old[suggested]][:TOP]
        is_open = within(is_old, whole.side_ranges[partner_side(whole, whole.ids[node])])
        is_open[whole.neighbours(node)] = False
        found = whole.ids.find_all([link["node"] for link in answer["links"]])
        overlaps.append([np.isin(truth, listed).mean() for listed in (found, highest(whole.degrees * is_open, TOP))])
    return np.mean(overlaps, axis=0).tolist()


def graphs_in(data: Path) -> dict[str, Callable[[], Graph]]:
    def read(source: Any, **options: Any) -> Graph:
        return read_graph(source, **options).graph

    def labelled(name: str) -> Graph:
        arrays = np.load(data / "classes" / f"{name}.npz")
        features = pd.DataFrame(arrays["node_features"]).add_prefix("f").rename_axis("node")
        labels = pd.DataFrame({"label": arrays["node_labels"]}).rename_axis("node").sample(frac=0.5, random_state=0)
        return read(arrays["edges"], features=features, labels=labels)

    def readings() -> Graph:
        events, users = (pd.read_csv(data / "stitching" / "deskdrop" / name) for name in ("events.csv.gz", "users.csv"))
        rows = events.merge(users, on="session", suffixes=("_logged_in", ""))[["user", "article", "timestamp"]]
        return read(rows, source_type="user", target_type="article", time_column="timestamp")

    cora = data / "graphstone" / "cora"
    return {
        "hamsterster": lambda: read(data / "hone" / "soc-hamsterster.edges"),
        "routers": lambda: read(data / "hone" / "tech-routers-rf.mtx"),
        "twitter-copen": lambda: read(data / "hone" / "rt-twitter-copen.mtx"),
        "bitcoin-otc": lambda: read(
            data / "time" / "bitcoin-otc.csv.gz", directed=True, weight_column="rating", time_column="time"
        ),
        "college-messages": lambda: read(data / "time" / "college-messages.csv.gz", time_column="time"),
        "deskdrop": readings,
        "cora": lambda: read(cora / "edges.csv", features=cora / "features.parquet", labels=cora / "labels.csv"),
        "tolokers": lambda: labelled("tolokers"),
        "minesweeper": lambda: labelled("minesweeper"),
    }


ANY_GRAPHS = ("hamsterster", "bitcoin-otc", "deskdrop")
STUDIES = {
    "embed": (embed, ANY_GRAPHS),
    "roles": (roles, ANY_GRAPHS),
    "classify": (classify, ("cora", "tolokers", "minesweeper")),
    "anomalies": (anomalies, ("hamsterster", "bitcoin-otc", "tolokers")),
    "like": (resemblance, ("cora", "bitcoin-otc", "tolokers")),
    "missing": (links, ("hamsterster", "routers", "twitter-copen")),
    "forecast": (links, ("college-messages", "bitcoin-otc", "deskdrop")),
}

if __name__ == "__main__":
    parser = data_arguments(__doc__)
    parser.add_argument("--only", nargs="+", choices=STUDIES, default=STUDIES)
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    graphs = graphs_in(arguments.data)
    trial_on = cache(lambda name: Trial.of(graphs[name]()))
    rows = (
        [study, name, len(trial_on(name).nodes), *STUDIES[study][0](trial_on(name))]
        for study in arguments.only
        for name in STUDIES[study][1]
    )
    print_table(["Job", "Graph", "New nodes", "`/infer`", "Baseline"], rows)
