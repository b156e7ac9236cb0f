import networkx as nx
import numpy as np
import pytest

from tests.support.client import as_csv, refusal
from tests.support.communities import QUICK, communities


def accuracy(predictions):
    return np.mean([row["label"] == f"group {int(row['node']) // 60}" for row in predictions])


def test_a_given_embedding_is_the_only_input(api):
    trained = api.finish(communities(api, 0, labelled=2), **QUICK)
    job = api.finish(trained["graph"], kind="classify", embedding=trained["id"])
    summary, predictions = job["summary"], api.table(job["id"], "predictions")
    assert (summary["trained_on"], summary["held_out"]) == (63, 27)
    assert summary["uses_labels"] is False
    commonest = {"auc": 0.5, "average_precision": 0.3333, "macro_f1": 0.1667, "micro_f1": 0.3333}
    assert summary["baselines"]["commonest_class"] == commonest
    assert summary["micro_f1"] > 0.9 > summary["baselines"]["features"]["micro_f1"]
    assert sorted(int(row["node"]) for row in predictions) == list(range(1, 180, 2))
    assert accuracy(predictions) > 0.95
    assert all(1 / 3 < row["probability"] <= 1 for row in predictions)

    other = communities(api, 1, labelled=1)
    for params in ({}, {"embedding": api.run(other, model=trained["id"])}):
        applied = api.finish(other, kind="classify", model=job["id"], **params)
        right = accuracy(api.table(applied["id"], "predictions"))
        assert applied["summary"]["micro_f1"] == pytest.approx(right, abs=1e-4)
        assert right > 0.85
        assert applied["summary"]["drift"]["links_kept"] < 0.5


def test_labels_given_later_with_several_classes_a_node(api):
    graph = api.graph([*((f"hub{n}", f"leaf{n}.{leaf}") for n in range(9) for leaf in range(4)), ("x", "y")])
    labels = {f"hub{n}": ["busy", 7] for n in range(8)} | {f"leaf{n}.0": "quiet" for n in range(8)}
    job = api.finish(graph, kind="classify", labels=labels)
    predicted = {(row["node"], row["label"]) for row in api.table(job["id"], "predictions") if "8" in row["node"]}
    assert predicted == {("hub8", "busy"), ("hub8", "7"), *((f"leaf8.{leaf}", "quiet") for leaf in range(4))}
    assert (job["summary"]["several_classes"], job["summary"]["micro_f1"]) == (True, 1)


@pytest.mark.parametrize(
    ("labels", "said"),
    [
        (None, "no labels"),
        ({"a": "x", "q": "y"}, "such as 'q'"),
        ({"a": "x", "b": "y"}, "at least four"),
        (dict.fromkeys("abcd", "x"), "run `anomalies` with them as `like`"),
    ],
)
def test_too_few_labels_are_refused(api, labels, said):
    assert said in refusal(api.try_job(api.graph("a-b b-c c-d"), kind="classify", labels=labels), 422)


def test_labels_spread_where_only_communities_tell_the_classes_apart(api):
    graph = api.upload(as_csv(nx.planted_partition_graph(3, 60, 0.2, 0.005, seed=0).edges))["id"]
    job = api.finish(graph, kind="classify", labels={node: f"group {node // 60}" for node in range(0, 180, 2)})
    assert accuracy(api.table(job["id"], "predictions")) == 1
    gains = {gain["group"]: gain["auc_added"] for gain in job["summary"]["input_groups"]}
    assert gains.pop("neighbour_labels") > 0.02 > max(gains.values())
    assert "labels among" in api.about("classes", "1", job=job["id"])["reasons"][0]


def test_a_lone_example_and_unknown_nodes_are_named_and_break_nothing(api):
    graph = api.graph((f"hub{n}", f"leaf{n}.{leaf}") for n in range(9) for leaf in range(4))
    labels = {f"hub{n}": "hub" for n in range(8)} | {f"leaf{n}.0": "leaf" for n in range(8)}
    job = api.finish(graph, kind="classify", labels=labels | {"leaf0.1": "lone", "ghost": "hub", "wraith": "hub"})
    warnings = " ".join(job["summary"]["warnings"])
    assert "not in the graph: 2, such as 'ghost'" in warnings
    assert "one labelled node, which cannot both train and test a model: 'lone'" in warnings
    assert "The F1 scores rest on few nodes (6)" in warnings
    assert [api.about("classes", node, job=job["id"])["label"] for node in ("hub8", "leaf8.0")] == ["hub", "leaf"]


def test_of_many_classes_each_node_lists_its_best_twenty(api):
    cliques = nx.ring_of_cliques(40, 5)
    labels = {node: f"clique {node // 5}" for node in cliques if node % 5 < 4}
    job = api.finish(api.upload(as_csv(cliques.edges))["id"], kind="classify", labels=labels)
    rows = api.table(job["id"], "probabilities")
    assert len(rows) == 200 * 20
    assert all(row["label"] == f"clique {int(row['node']) // 5}" for row in api.table(job["id"], "predictions"))


@pytest.mark.parametrize(("train_share", "held_out"), [(0.01, 87), (0.99, 3)])
def test_any_share_of_the_labels_can_train(api, train_share, held_out):
    summary = api.finish(communities(api, 0, labelled=2), kind="classify", train_share=train_share)["summary"]
    assert (summary["held_out"], summary["trained_on"]) == (held_out, 90 - held_out)
    assert summary["auc"] > 0.95  # out of fold, whatever the share
