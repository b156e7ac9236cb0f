"""Ranking by known examples, and what the report says of it."""

import networkx as nx
import numba
import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from honestone import AnomalyDetector, InputError, load
from honestone.tasks.anomalies.resemblance.closeness import closeness
from tests.support.graphs import from_networkx

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

EDGES = list(nx.planted_partition_graph(10, 50, 0.15, 0.003, seed=0).edges)


def test_closeness_is_the_lift_of_short_walks_and_leaves_out_a_nodes_own_fold():
    network = nx.powerlaw_cluster_graph(30, 2, 0.5, seed=0)
    adjacency, is_example, folds = nx.to_numpy_array(network), np.arange(30) < 6, np.arange(30) % 3
    step = adjacency / adjacency.sum(axis=1, keepdims=True)

    def lifts(targets):
        walks = np.stack([step, (step @ step + step @ step @ step) / 2], axis=1)
        return np.log1p(walks @ targets / targets.mean())

    to_all, to_other_folds = closeness(from_networkx(network), is_example, folds)
    assert to_all == pytest.approx(lifts(is_example), abs=1e-5)
    expected = [lifts(is_example & (folds != fold))[node] for node, fold in enumerate(folds)]
    assert to_other_folds == pytest.approx(np.array(expected), abs=1e-5)


def test_random_examples_are_ranked_no_better_than_by_chance():
    summary = AnomalyDetector(seed=3).fit(EDGES, like=np.random.default_rng(3).choice(500, 120, replace=False)).summary_
    assert (summary["held_out"], summary["auc"]) == (120, pytest.approx(0.5, abs=0.07))
    assert summary["verdict"].startswith("Do not rely on this ranking")


def test_examples_that_keep_together_lead_to_the_rest_of_their_community():
    detector = AnomalyDetector().fit(EDGES, like=range(15))
    assert roc_auc_score(np.arange(15, 500) < 50, detector.scores_[15:]) > 0.97
    assert "known example" in " ".join(detector.summary_["top"][0]["reasons"])
    assert detector.explain(400)["reasons"][0] == "It is more like the other nodes than like the examples."


def test_examples_that_share_a_feature_lead_to_the_others_that_have_it(tmp_path):
    is_bad = np.arange(500) % 10 == 0
    features = pd.DataFrame({"node": range(500), "device": np.where(is_bad, "emulator", "phone")})
    AnomalyDetector().fit(EDGES, features=features, like=range(0, 500, 20)).save(tmp_path / "saved")
    detector = load(tmp_path / "saved")
    assert roc_auc_score(is_bad, detector.scores_) == 1
    assert detector.explain(10)["reasons"][0] == "Its device is 'emulator'."
    assert detector.summary_["recall_at_10_percent"] == 1 > detector.summary_["baselines"]["most_links"]["auc"] + 0.3
    with pytest.raises(InputError, match="this graph has none"):
        detector.apply(EDGES)


def test_one_example_ranks_only_its_type_and_is_not_measured():
    detector = AnomalyDetector().fit(EDGES, source_type="user", target_type="item", like=["user:3"])
    assert (detector.summary_["held_out"], "auc" in detector.summary_) == (0, False)
    is_user = detector.nodes_.str.startswith("user:")
    assert detector.scores_[is_user].min() > detector.scores_[~is_user].max()
    assert detector.explain("item:3")["reasons"] == ["It is not of the examples' type, so it is ranked last."]


def test_threads_and_the_order_of_the_examples_change_nothing():
    expected = AnomalyDetector().fit(EDGES, like=[1, 2, 3, 4]).scores_
    numba.set_num_threads(1)
    try:
        assert (AnomalyDetector().fit(EDGES, like=pd.Series([4.0, 3, None, 2, 1, 1])).scores_ == expected).all()
    finally:
        numba.set_num_threads(numba.config.NUMBA_NUM_THREADS)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ({"like": 5}, r"Give a single id as \[5\]"),
        ({"like": "5"}, "the file 5, which does not exist"),
        ({"like": np.arange(500) < 9}, "takes no flags or labels"),
        ({"like": [0, 1, 0, 0]}, "takes no flags or labels"),
        ({"like": {3: "bad", 4: "good"}}, "takes no flags or labels"),
        ({"like": pd.DataFrame({"node": [3, 4], "label": [1, 0]})}, "it also has 'label'"),
        ({"y": [3, 4]}, "takes no labels"),
    ],
)
def test_labels_are_not_mistaken_for_ids(arguments, said):
    with pytest.raises(InputError, match=said):
        AnomalyDetector().fit(EDGES, **arguments)
