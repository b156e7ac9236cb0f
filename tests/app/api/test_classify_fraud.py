"""`classify` on a rare class, given nothing but labels."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import average_precision_score, roc_auc_score

from tests.support.client import as_csv, refusal

ACCOUNTS, LABELLED = 600, 500
IS_BAD = pd.Series(np.arange(ACCOUNTS) % 10 == 0).rename(index=str)
MISLABELLED = "20"


def market(api, seed, labelled=LABELLED):
    """Honest accounts write to each other. Bad ones write to as many strangers, and favour the free plan."""
    rng = np.random.default_rng(seed)
    honest, bad = np.flatnonzero(~IS_BAD), np.flatnonzero(IS_BAD)
    friends = np.column_stack([honest.repeat(3), rng.choice(honest, 3 * len(honest))])
    spam = np.column_stack([bad.repeat(6), rng.choice(honest, 6 * len(bad))])
    labels = IS_BAD.map({True: "bad", False: "honest"}).rename("class").rename_axis("node")
    features = pd.DataFrame(
        {
            "plan": np.where(rng.random(ACCOUNTS) < np.where(IS_BAD, 0.7, 0.3), "free", "paid"),
            "verified": rng.choice(["yes", "no", ""], ACCOUNTS),
            "joined": np.datetime64("2024-01-01") + rng.integers(365, size=ACCOUNTS),
            "email": [f"user{account}@example.com" for account in range(ACCOUNTS)],
        },
        labels.index,
    )
    labels[MISLABELLED] = "honest"
    features["banned"] = (labels == "bad") * 1
    tables = {"features": features[:-5].to_csv()} | ({"labels": labels[:labelled].to_csv()} if labelled else {})
    return api.upload(as_csv(np.vstack([friends, friends[:, ::-1], spam])), tables=tables, directed=True)["id"]


def probabilities(api, job):
    return pd.DataFrame(api.table(job["id"], "probabilities")).pivot(
        index="node", columns="label", values="probability"
    )


@pytest.fixture(scope="module")
def job(api):
    return api.finish(market(api, 0), kind="classify")


def test_it_finds_the_unlabelled_bad_accounts_where_the_baselines_fail(api, job):
    predicted = {row["node"]: row["label"] == "bad" for row in api.table(job["id"], "predictions")}
    assert predicted == IS_BAD[LABELLED:].to_dict()
    summary = job["summary"]
    baselines = ["commonest_class", "degree", "features", "smoothed_features", "trees_on_features", "neighbours_vote"]
    assert (list(summary["baselines"]), summary["beaten_by"]) == (baselines, [])
    assert summary["baselines"]["commonest_class"]["average_precision"] == 0.098
    assert summary["average_precision"] > 0.9 > 0.3 > summary["baselines"]["trees_on_features"]["average_precision"]
    assert summary["model"] in ("linear", "trees", "blend")
    assert sum(summary["weights"].values()) == pytest.approx(1)


def test_the_report_is_that_of_the_exported_probabilities(api, job):
    found = probabilities(api, job)
    assert len(found) == ACCOUNTS
    np.testing.assert_allclose(found.sum(axis=1), 1)
    truth = IS_BAD[:LABELLED] & (IS_BAD.index[:LABELLED] != MISLABELLED)
    scores, report = found["bad"][truth.index], job["summary"]["by_class"][0]
    assert (report["label"], report["labelled"]) == ("bad", 49)
    assert report["auc"] == pytest.approx(roc_auc_score(truth, scores), abs=1e-3)
    assert report["average_precision"] == pytest.approx(average_precision_score(truth, scores), abs=1e-3)
    for cut in report["by_threshold"]:
        flagged = truth[scores >= cut["threshold"]]
        assert (cut["flagged"], cut["correct"]) == (len(flagged), flagged.sum())
        assert cut["precision_interval"][0] < cut["precision"] <= cut["precision_interval"][1]
    assert [(cut["k"], cut["correct"]) for cut in report["top"]][-1] == (100, 49)


def test_a_wrong_label_is_the_most_doubtful(api, job):
    doubtful = job["summary"]["doubtful"][0]
    assert (doubtful["node"], doubtful["label"], doubtful["likeliest"]) == (MISLABELLED, "honest", "bad")
    served = api.about("classes", MISLABELLED, job=job["id"])
    assert (served["label"], served["known_labels"]) == ("bad", ["honest"])


def test_a_copy_of_the_label_and_unique_text_are_left_out(job):
    assert job["summary"]["left_out"] == ["banned", "email"]
    assert job["summary"]["warnings"][:2] == [
        "These features equal the label, so they were left out: 'banned'.",
        "These features are text that is unique to each node, so they were left out: 'email'.",
    ]


def test_every_group_of_inputs_is_accounted_for(job):
    gains = {gain["group"]: gain["average_precision_added"] for gain in job["summary"]["input_groups"]}
    groups = ["features", "neighbour_features", "structure", "time_direction_sign", "role_vectors", "neighbour_labels"]
    assert list(gains) == groups
    assert abs(gains["neighbour_features"]) < 0.03


def test_reasons_are_in_plain_words(api, job):
    served = api.about("classes", "550", job=job["id"])
    assert served["probability"] == pytest.approx(probabilities(api, job)["bad"]["550"])
    assert "None of the 6 nodes that it links to linked back." in served["reasons"]
    other = api.about("classes", "550", job=job["id"], label="honest")
    assert (other["label"], other["probability"]) == ("honest", pytest.approx(1 - served["probability"]))
    assert "no class 'odd'" in refusal(api.http.get("/classes/550", params={"job": job["id"], "label": "odd"}), 422)
    refusal(api.http.get("/classes/nobody", params={"job": job["id"]}), 404)


@pytest.mark.parametrize("labelled", [0, 50, LABELLED])
def test_the_model_applies_with_or_without_labels(api, job, labelled):
    applied = api.finish(market(api, 1, labelled), kind="classify", model=job["id"])
    assert applied["summary"]["uses_labels"] is (labelled == LABELLED)
    assert applied["summary"].get("held_out") == (labelled or None)
    assert average_precision_score(IS_BAD, probabilities(api, applied)["bad"][IS_BAD.index]) > 0.98
    assert api.about("classes", "550", job=applied["id"])["label"] == "bad"


def test_the_model_refuses_a_graph_that_lacks_its_inputs(api, job):
    assert "direct" in refusal(api.try_job(api.graph("a-b b-c"), kind="classify", model=job["id"]), 422)


@pytest.mark.parametrize("classes", [2, 3])
def test_random_labels_are_not_learnt(api, classes):
    """Most nodes of these stars have one neighbour, so a label that came back in two steps would be plain to see."""
    labels = pd.Series(np.random.default_rng(0).integers(classes, size=1000)).rename(index=str)
    graph = api.upload(as_csv(nx.disjoint_union_all([nx.star_graph(3)] * 250).edges))["id"]
    job = api.finish(graph, kind="classify", labels=labels.to_dict())
    summary, found = job["summary"], probabilities(api, job).loc[labels.index]
    assert summary["uses_labels"]
    assert summary["auc"] == pytest.approx(0.5, abs=0.05)
    assert roc_auc_score(labels == 1, found["1"]) == pytest.approx(0.5, abs=0.05)
    assert abs(found - 1 / classes).max().max() < 0.2
    assert summary["warnings"] == ["No class is ranked clearly better than by chance. Do not act on these predictions."]
