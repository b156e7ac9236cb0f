"""How well `anomalies` ranks planted and real bad nodes, beside simple rules: python -m benchmarks.anomalies DATA"""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import average_precision_score, roc_auc_score
from sklearn.neighbors import NearestNeighbors

from benchmarks.abuse import PATTERNS, Planter
from benchmarks.common import data_arguments, load, print_table
from honestone import read_graph
from honestone.data.features import Features
from honestone.data.graph import Graph
from honestone.tasks.anomalies.resemblance.closeness import closeness
from tests.support.graphs import numbered
from tests.support.jobs import run_job

SEEDS = (100, 101, 102)
HOSTS = (
    "hone/soc-hamsterster.edges",
    "hone/inf-openflights.edges",
    "hone/tech-routers-rf.mtx",
    "hone/soc-sign-bitcoinalpha.csv",
    "large/blogcatalog.csv.gz",
    "large/musae-github.csv.gz",
)
Rows = Iterator[list[object]]


def scores_of(graph: Graph, **params: object) -> np.ndarray:
    return run_job("anomalies", graph, **params).column("anomalies", "score")


def role_distances(graph: Graph) -> np.ndarray:
    """To each node's 50th nearest `hone-role` vector."""
    return NearestNeighbors(n_neighbors=50).fit(run_job("embed", graph).vectors).kneighbors()[0][:, -1]


def planted(data: Path) -> Rows:
    """All patterns are planted at once. Each is scored against the nodes that are in none."""
    figures = []
    for host in (load(data / name) for name in HOSTS):
        for seed in SEEDS:
            planter = Planter(np.column_stack([host.rows, host.indices]), seed)
            members = [plant(planter) for plant in PATTERNS.values()]
            graph = numbered(planter.edges)
            is_bad = np.isin(np.arange(graph.node_count), np.concatenate(members))
            figures.append(
                [
                    [
                        *(_auc(scores[nodes], scores[~is_bad]) for nodes in members),
                        average_precision_score(is_bad, scores),
                    ]
                    for scores in (scores_of(graph), role_distances(graph), graph.degrees)
                ]
            )
    names = [*PATTERNS, "All of them, average precision"]
    yield from ([name, *row] for name, row in zip(names, np.mean(figures, axis=0).T, strict=True))


def swapped_features(data: Path) -> Rows:
    """75 nodes are given the features of another: the least like them of 50 random nodes, or of one."""
    folder = data / "graphstone" / "cora"
    graph = load(folder / "edges.csv", features=folder / "features.parquet")
    for choices in (50, 1):
        figures = []
        for rng in map(np.random.default_rng, SEEDS):
            values, nodes = graph.features.values.copy(), rng.choice(graph.node_count, 75, replace=False)
            for node in nodes:
                others = graph.features.values[rng.choice(graph.node_count, choices)]
                values[node] = others[np.square(others - values[node]).sum(axis=1).argmax()]
            changed = replace(graph, features=replace(graph.features, values=values))
            rules = (scores_of(changed), np.linalg.norm(values - values.mean(axis=0), axis=1))
            figures.append([_auc(scores[nodes], np.delete(scores, nodes)) for scores in rules])
        yield [f"The least alike of {choices}", *np.mean(figures, axis=0)]


def labelled_graphs(data: Path) -> Iterator[tuple[str, Graph, np.ndarray]]:
    """A trader is bad if two or more ratings average -1 or less. The graph has no rating's value."""
    columns = ["source", "target", "rating", "time"]
    for name, ratings in {
        "Bitcoin OTC": pd.read_csv(data / "time" / "bitcoin-otc.csv.gz"),
        "Bitcoin Alpha": pd.read_csv(data / "hone" / "soc-sign-bitcoinalpha.csv", names=columns),
    }.items():
        graph = read_graph(ratings.drop(columns="rating"), directed=True, time_column="time").graph
        bad = ratings.groupby("target")["rating"].agg(["mean", "size"]).query("mean <= -1 and size >= 2").index
        yield name, graph, np.isin(graph.ids.to_arrow(), bad.astype(str))
    tolokers = np.load(data / "classes" / "tolokers.npz")
    values = tolokers["node_features"]
    features = Features([f"f{column}" for column in range(values.shape[1])], values)
    yield "tolokers", replace(numbered(tolokers["edges"]), features=features), tolokers["node_labels"] == 1


def from_examples(data: Path) -> Rows:
    """Average precision over the nodes that were not given."""
    for name, graph, is_bad in labelled_graphs(data):
        oddness = scores_of(graph)
        for count in (5, is_bad.sum() // 5):
            figures = []
            for seed in SEEDS:
                examples = np.random.default_rng(seed).choice(np.flatnonzero(is_bad), count, replace=False)
                is_given = np.isin(np.arange(graph.node_count), examples)
                near = closeness(graph, is_given, np.zeros(graph.node_count, np.int8))[0].sum(axis=1)
                resemblance = scores_of(graph, like=[graph.ids[node] for node in examples], seed=seed)
                rules = (resemblance, near, oddness, graph.degrees, np.zeros(graph.node_count))
                figures.append([average_precision_score(is_bad[~is_given], scores[~is_given]) for scores in rules])
            yield [name, count, *np.mean(figures, axis=0)]


def _auc(bad_scores: np.ndarray, other_scores: np.ndarray) -> float:
    return roc_auc_score(np.repeat([1, 0], [len(bad_scores), len(other_scores)]), np.append(bad_scores, other_scores))


if __name__ == "__main__":
    folder = data_arguments(__doc__).parse_args().data
    print_table(["Planted, AUC", "honestone", "Distance between roles", "Degree"], planted(folder))
    print_table(["Features from, AUC", "honestone", "Distance from the mean"], swapped_features(folder))
    print_table(["Graph", "Examples", "`like`", "Near examples", "Oddness", "Degree", "Chance"], from_examples(folder))
