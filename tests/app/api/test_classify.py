import numpy as np
import pytest

from tests.support.client import refusal
from tests.support.communities import QUICK, communities


def accuracy(predictions):
    return np.mean([row["label"] == f"group {int(row['node']) // 60}" for row in predictions])


def test_classify_reports_beside_baselines_and_predicts_the_unlabelled(api):
    trained = api.finish(communities(api, 0, labelled=2), **QUICK)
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
    predicted = {(row["node"], row["label"]) for row in api.table(job["id"], "predictions") if "8" in row["node"]}
    assert predicted == {("hub8", "busy"), ("hub8", "7"), *((f"leaf8.{leaf}", "quiet") for leaf in range(4))}
    assert (job["summary"]["several_classes"], job["summary"]["micro_f1"]) == (True, 1)


@pytest.mark.parametrize(
    ("labels", "said"),
    [(None, "no labels"), ({"a": "x", "q": "y"}, "such as 'q'"), (dict.fromkeys("abcd", "x"), "two different labels")],
)
def test_too_few_labels_are_refused(api, labels, said):
    assert said in refusal(api.try_job(api.graph("a-b b-c c-d"), kind="classify", labels=labels), 422)
