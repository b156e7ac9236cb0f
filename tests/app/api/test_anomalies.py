import numpy as np
import pytest

from honestone import AnomalyDetector
from tests.support.client import refusal
from tests.support.graphs import FOLLOWS

RING, BOTS, SHOPS, SPAMMERS = (
    sorted(f"{name}-{number}" for number in range(count))
    for name, count in {"ring": 12, "bot": 20, "shop": 6, "spammer": 6}.items()
)


def scores(api, job):
    return {row["node"]: row["score"] for row in api.table(job["id"], "anomalies")}


def highest(scores, count):
    return sorted(sorted(scores, key=scores.get)[-count:])


@pytest.fixture(scope="module")
def graph(api):
    return api.upload(FOLLOWS.read_text())["id"]


@pytest.fixture(scope="module")
def oddness(api, graph):
    return api.finish(graph, kind="anomalies")


@pytest.fixture(scope="module")
def resemblance(api, graph):
    return api.finish(graph, kind="anomalies", like=[*SPAMMERS[:4], "nobody"])


def test_the_planted_nodes_score_highest(api, oddness):
    scored = scores(api, oddness)
    assert len(scored) == 444
    assert set(highest(scored, 46)) - {"p0", "p8"} == {*RING, *BOTS, *SHOPS, *SPAMMERS}  # those two are hubs
    assert oddness["summary"]["patterns"]["near_clique"] == 12
    kinds = [anomaly["node"].partition("-")[0] for anomaly in oddness["summary"]["top"]]
    assert (kinds.count("ring"), kinds.count("shop") + kinds.count("bot")) == (1, 1)


def test_a_ring_and_a_block_name_their_other_members(api, oddness):
    ring = api.about("anomalies", "ring-0", job=oddness["id"])
    assert ring["reasons"][0] == (
        "It is in a near-clique of 12 nodes, with 'ring-1', 'ring-10', 'ring-11' and 8 more. They have 66 of the 66 "
        "possible links among them, and 12 other links, of which none go to common contacts."
    )
    assert (ring["patterns"][0]["nodes"], ring["score"]) == (RING[1:], scores(api, oddness)["ring-0"])

    block = api.about("anomalies", "bot-0", job=oddness["id"])["patterns"][0]
    assert (block["pattern"], block["nodes"], block["other_side"]) == ("lockstep", BOTS[1:], SHOPS)
    members = [row for row in api.table(oddness["id"], "groups") if row["group"] == block["group"]]
    assert {row["node"]: row["links_inside"] for row in members} == dict.fromkeys(BOTS, 6) | dict.fromkeys(SHOPS, 20)


def test_a_spammer_links_to_strangers_and_an_ordinary_node_has_a_reason_too(api, oddness):
    pattern = api.about("anomalies", "spammer-5", job=oddness["id"])["patterns"][0]
    assert (pattern["pattern"], pattern["node_count"]) == ("strangers", 21)
    assert all(f"spammer-5,{node}\n" in FOLLOWS.read_text() for node in pattern["nodes"])

    scored = scores(api, oddness)
    plainest = api.about("anomalies", min(scored, key=scored.get), job=oddness["id"])
    assert (plainest["patterns"], plainest["rank"] > 400) == ([], True)
    assert plainest["reasons"][0].endswith("and nothing sets it apart.")
    assert "nobody" in refusal(api.http.get("/anomalies/nobody", params={"job": oddness["id"]}), 404)


def test_like_finds_the_other_spammers_and_measures_itself(api, resemblance):
    summary, rows = resemblance["summary"], api.table(resemblance["id"], "anomalies")
    assert [row["node"] for row in rows if row["known"]] == SPAMMERS[:4]
    assert highest(scores(api, resemblance), 6) == SPAMMERS
    assert (summary["examples"], summary["held_out"]) == (4, 4)
    assert summary["auc"] > 0.98 > 0.8 > summary["baselines"]["near_examples"]["auc"]
    assert "lacks 1 of the ids in `like`, such as 'nobody'" in summary["warnings"][0]
    assert "Only 4 examples were held out" in summary["warnings"][1]

    best = api.about("anomalies", summary["top"][0]["node"], job=resemblance["id"])
    assert (best["node"] in SPAMMERS[4:], best["rank"], best["known"]) == (True, 1, False)
    assert any(reason.startswith("It links to strangers") for reason in best["reasons"])


def test_the_library_gives_the_same(api, resemblance):
    detector = AnomalyDetector().fit(FOLLOWS, like=resemblance["params"]["like"])
    assert detector.summary_ == resemblance["summary"]
    assert dict(zip(detector.nodes_, detector.scores_, strict=True)) == scores(api, resemblance)


def test_either_model_gives_its_own_graph_the_same_scores(api, graph, oddness, resemblance):
    for fitted in (oddness, resemblance):
        applied = api.finish(graph, kind="anomalies", model=fitted["id"])
        assert scores(api, applied) == scores(api, fitted)
        assert {measure["moved"] for measure in applied["summary"]["drift"]["measures"]} == {0}


def test_a_model_finds_the_like_of_its_examples_in_another_graph_and_is_measured_there(api, resemblance):
    other = api.upload(FOLLOWS.read_text().replace("spammer", "pest"))["id"]
    pests = [f"pest-{number}" for number in range(6)]
    applied = api.finish(other, kind="anomalies", model=resemblance["id"])
    assert (highest(scores(api, applied), 6), applied["summary"]["examples"]) == (pests, 0)
    measured = api.finish(other, kind="anomalies", model=applied["id"], like=pests)["summary"]
    assert (measured["held_out"], measured["auc"]) == (6, 1)


def test_a_namesake_in_an_unrelated_graph_is_not_taken_for_an_example(api, resemblance):
    unrelated = api.graph([*((name, "a") for name in SPAMMERS), *np.random.default_rng(0).integers(30, size=(60, 2))])
    assert api.finish(unrelated, kind="anomalies", model=resemblance["id"])["summary"]["examples"] == 0


@pytest.mark.parametrize(
    ("like", "said"),
    [([], "`like` is empty"), (["A"], "Ids are case-sensitive"), (["a"], "leaves 2 other nodes"), ("a", "like")],
)
def test_useless_examples_are_refused(api, like, said):
    assert said in refusal(api.try_job(api.graph("a-b b-c"), kind="anomalies", like=like), 422)


def test_a_model_of_oddness_takes_no_examples(api, graph, oddness):
    assert "takes no `like`" in refusal(api.try_job(graph, kind="anomalies", model=oddness["id"], like=RING), 422)


def test_examples_take_more_memory(api):
    graph = api.graph(np.random.default_rng(0).integers(2000, size=(3000, 2)))
    plain, with_examples = (
        api.post("/jobs/estimate", graph=graph, kind="anomalies", **like)["memory_bytes"]
        for like in ({}, {"like": list(range(9))})
    )
    assert with_examples > plain
