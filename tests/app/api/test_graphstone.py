import networkx as nx
import numpy as np
import pytest

from tests.support.client import refusal
from tests.support.communities import QUICK, communities
from tests.support.servers import eventually


@pytest.fixture(scope="module")
def trained(api):
    return api.finish(communities(api, 0, labelled=2), **QUICK)


def test_training_lowers_the_loss_and_gathers_groups(api, trained):
    assert trained["summary"]["last_loss"] < trained["summary"]["first_loss"]
    hits = api.about("neighbours", 5, job=trained["id"], k=20)["neighbours"]
    assert {int(hit["node"]) // 60 for hit in hits} == {0}


def test_the_same_seed_gives_the_same_vectors(api, trained):
    first, again = api.vectors(trained["id"]), api.vectors(api.run(trained["graph"], **QUICK))
    assert all(np.array_equal(first[node], again[node]) for node in first)


def test_topics_tell_a_clique_from_a_star(api):
    edges = [*nx.complete_graph(12).edges, *((20, leaf) for leaf in range(21, 33))]
    job = api.finish(api.graph(edges, nodes=["lone"]), **QUICK | {"topics": 3, "walk_length": 4})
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
    job = api.submit(trained["graph"], **QUICK | {"training_steps": 100_000})
    assert 0 < eventually(lambda: (api.get(f"/jobs/{job}")["progress"] or {}).get("loss")) < 20
    api.post(f"/jobs/{job}/cancel")


def test_divergence_fails_and_publishes_nothing(service, api, trained):
    job = api.wait(api.submit(trained["graph"], learning_rate=1e30, **QUICK))
    assert (job["status"], job["files"]) == ("failed", {})
    assert "Lower `learning_rate`" in job["error"]
    assert not list(service.data.rglob(f"{job['id']}*"))


def test_a_model_applies_without_training(api, trained):
    applied = api.finish(trained["graph"], model=trained["id"])
    assert "training" not in applied["timings"]
    before, after = api.vectors(trained["id"]), api.vectors(applied["id"])
    assert all(np.allclose(before[node], after[node], atol=1e-5) for node in before)
    assert "lacks ['z']" in refusal(api.try_job(communities(api, 1, "node,x,y,w"), model=trained["id"]), 422)
    assert "lacks ['x', 'y', 'z']" in refusal(api.try_job(api.graph("a-b"), model=trained["id"]), 422)
