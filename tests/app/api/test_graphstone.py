import networkx as nx
import numpy as np
import pytest

from tests.support.client import as_csv, refusal
from tests.support.servers import eventually

QUICK = {"method": "graphstone", "training_steps": 60, "dimensions": 16}


def communities(api, seed, columns="node,x,y,z", labelled=0):
    """Three groups of 60 nodes. A node's features hint at its group, through heavy noise."""
    features = np.eye(3).repeat(60, axis=0) + np.random.default_rng(seed).standard_normal((180, 3))
    tables = {"features": as_csv(((node, *row) for node, row in enumerate(features)), columns)}
    if labelled:
        tables["labels"] = as_csv(((node, f"group {node // 60}") for node in range(0, 180, labelled)), "node,group")
    return api.upload(as_csv(nx.planted_partition_graph(3, 60, 0.2, 0.005, seed=seed).edges), tables=tables)["id"]


@pytest.fixture(scope="module")
def trained(deployments):
    api = deployments("local").api
    return api.finish(communities(api, 0, labelled=2), **QUICK)


def accuracy(predictions):
    return np.mean([row["label"] == f"group {int(row['node']) // 60}" for row in predictions])


def test_training_lowers_the_loss_and_gathers_groups(api, trained):
    assert trained["summary"]["last_loss"] < trained["summary"]["first_loss"]
    hits = api.about("neighbours", 5, job=trained["id"], k=20)["neighbours"]
    assert {int(hit["node"]) // 60 for hit in hits} == {0}


def test_the_same_seed_gives_the_same_vectors(api, trained):
    first, again = api.vectors(trained["id"]), api.vectors(api.run(trained["graph"], **QUICK))
    assert all(np.array_equal(first[node], again[node]) for node in first)


def test_topics_tell_a_clique_from_a_star(api):
    edges = [*nx.complete_graph(12).edges, *((20, leaf) for leaf in range(21, 33))]
    job = api.finish(api.graph(edges, nodes=["lone"]), topics=3, walk_length=4, **QUICK)
    mixtures = {row["node"]: row["mixture"] for row in api.table(job["id"], "topics")}
    assert mixtures["lone"] == pytest.approx([1 / 3] * 3)
    topic_of = {node: job["summary"]["topics"][np.argmax(mixtures[node])] for node in ("0", "20", "21")}
    commonest = {node: topic["commonest_walks"][0]["walk"] for node, topic in topic_of.items()}
    assert commonest == {"0": "1-2-3-4", "20": "1-2-1-3", "21": "1-2-3-2"}
    assert {node: topic["anchor"] for node, topic in topic_of.items()} == commonest
    walks = {row["walk"]: row["probabilities"] for row in api.table(job["id"], "walk_topics")}
    assert set(walks) == {"1-2-1-2", "1-2-1-3", "1-2-3-1", "1-2-3-2", "1-2-3-4"}
    assert np.sum(list(walks.values()), axis=0) == pytest.approx([1, 1, 1])


def test_progress_shows_the_loss(api, trained):
    job = api.submit(trained["graph"], method="graphstone", training_steps=100_000)
    assert 0 < eventually(lambda: (api.get(f"/jobs/{job}")["progress"] or {}).get("loss")) < 20
    api.post(f"/jobs/{job}/cancel")


def test_divergence_fails_and_publishes_nothing(deployments, api, trained):
    job = api.wait(api.submit(trained["graph"], learning_rate=1e30, **QUICK))
    assert (job["status"], job["files"]) == ("failed", {})
    assert "Lower `learning_rate`" in job["error"]
    assert not list(deployments("local").data.rglob(f"{job['id']}*"))


def test_a_model_applies_without_training(api, trained):
    applied = api.finish(trained["graph"], model=trained["id"])
    assert "training" not in applied["timings"]
    before, after = api.vectors(trained["id"]), api.vectors(applied["id"])
    assert all(np.allclose(before[node], after[node], atol=1e-5) for node in before)
    assert "lacks ['z']" in refusal(api.try_job(communities(api, 1, "node,x,y,w"), model=trained["id"]), 422)
    assert "lacks ['x', 'y', 'z']" in refusal(api.try_job(api.graph("a-b"), model=trained["id"]), 422)


def test_classify_reports_beside_baselines_and_predicts_the_unlabelled(api, trained):
    job = api.finish(trained["graph"], kind="classify", embedding=trained["id"])
    summary, predictions = job["summary"], api.table(job["id"], "predictions")
    assert (summary["trained_on"], summary["held_out"]) == (63, 27)
    assert list(summary["baselines"]) == ["commonest_class", "degree", "features", "smoothed_features"]
    assert summary["baselines"]["commonest_class"] == {"macro_f1": 0.1667, "micro_f1": 0.3333}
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


def test_labels_given_later_with_several_classes_a_node(api):
    graph = api.graph([*((f"hub{n}", f"leaf{n}.{leaf}") for n in range(9) for leaf in range(4)), ("x", "y")])
    labels = {f"hub{n}": ["busy", 7] for n in range(8)} | {f"leaf{n}.0": "quiet" for n in range(8)}
    job = api.finish(graph, kind="classify", labels=labels)
    found = {(row["node"], row["label"]) for row in api.table(job["id"], "predictions") if "8" in row["node"]}
    assert found == {("hub8", "busy"), ("hub8", "7"), *((f"leaf8.{leaf}", "quiet") for leaf in range(4))}
    assert (job["summary"]["several_classes"], job["summary"]["micro_f1"]) == (True, 1)


@pytest.mark.parametrize(
    ("labels", "said"),
    [(None, "no labels"), ({"a": "x", "q": "y"}, "such as 'q'"), (dict.fromkeys("abcd", "x"), "two different labels")],
)
def test_too_few_labels_are_refused(api, labels, said):
    assert said in refusal(api.try_job(api.graph("a-b b-c c-d"), kind="classify", labels=labels), 422)


def test_bad_features_are_refused_over_http(api):
    assert "node 'c'" in refusal(api.try_upload("a,b\nb,c\n", tables={"features": "id,x\na,1\nb,2\n"}), 422)
