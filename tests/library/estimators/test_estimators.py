import warnings
from unittest.mock import patch

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import sklearn
from sklearn.base import clone
from sklearn.cluster import KMeans
from sklearn.exceptions import NotFittedError
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import honestone
from honestone import (
    HONE,
    AnomalyDetector,
    Classifier,
    GraphSTONE,
    HONERole,
    InputError,
    LinkPredictor,
    Roles,
    Stitcher,
)
from tests.support.graphs import random_edges

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

KARATE = nx.karate_club_graph()
BARBELL = nx.barbell_graph(5, 3)
LOG = {"session_column": "session", "user_column": "user"}


PUBLIC = [HONE, HONERole, GraphSTONE, Roles, LinkPredictor, Classifier, AnomalyDetector, Stitcher]


def test_the_public_names():
    assert {name for name in honestone.__all__ if hasattr(honestone, name)} == {
        *(estimator.__name__ for estimator in PUBLIC),
        *("count_motifs", "read_graph", "load", "example_log", "InputError", "__version__"),
    }


@pytest.mark.parametrize("estimator", PUBLIC)
def test_an_estimator_has_and_documents_each_option_of_its_job(estimator):
    params = estimator().get_params()
    assert [name for name in params if f"\n    {name} : " not in estimator.__doc__] == []
    assert all(f"\n    {heading}\n" in estimator.__doc__ for heading in ("Parameters", "Attributes", "Examples"))
    options, method = estimator._kind.parse(estimator()._job_params())
    expected = options.model_dump(exclude={"protocol"}) | {"verbose": False}
    if estimator._kind.default_method:
        expected |= {"embedding": None} if "embedding" in params else method.model_dump(exclude={"method"})
    assert params == expected


def seed_used(estimator):
    return estimator._kind.parse(estimator._job_params()).method.seed


def test_an_outer_seed_wins_only_where_one_was_given(tmp_path):
    inner = Roles(embedding=HONE(seed=5))
    graph = nx.powerlaw_cluster_graph(200, 3, 0.5, seed=0)
    tables = [Roles(embedding=HONE(), seed=seed, roles=4).fit(graph).table() for seed in (5, 0)]
    pd.testing.assert_frame_equal(inner.set_params(roles=4).fit(graph).table(), tables[0])
    assert not tables[0].equals(tables[1])

    inner.save(tmp_path / "saved")
    assert [seed_used(same) for same in (clone(inner), honestone.load(tmp_path / "saved"))] == [5, 5]
    assert (inner.seed, seed_used(Roles(embedding=HONE(seed=5), seed=0))) == (0, 0)
    assert seed_used(clone(inner).set_params(seed=0)) == 0
    inner.seed = 7
    assert seed_used(inner) == 7


def test_features_that_are_asked_for_and_missing_are_warned_of():
    with pytest.warns(UserWarning, match="the graph has no features"):
        assert (
            GraphSTONE(use_features=True, training_steps=2, walk_length=5).fit(BARBELL).summary_["used_features"]
            is False
        )
    with warnings.catch_warnings(action="error"):
        clone(GraphSTONE(training_steps=2, walk_length=5)).fit(BARBELL)
    with pytest.raises(InputError, match="needs features"):
        HONERole(use_features=True).fit(BARBELL)


def test_the_library_builds_an_index_only_when_asked(tmp_path, monkeypatch):
    monkeypatch.setattr("honestone.search.index.MIN_NODES", 10_000)
    edges = honestone.read_graph(random_edges(15_000))
    plain, indexed = HONERole(dimensions=16).fit(edges), HONERole(dimensions=16, index=True).fit(edges)
    assert ("index" in plain.summary_, indexed.summary_["index"]["used"]) == (False, True)
    indexed.save(tmp_path / "saved")
    loaded = honestone.load(tmp_path / "saved")
    best = plain.neighbours(7)
    pd.testing.assert_frame_equal(loaded.neighbours(7, exact=True), best)
    with patch("honestone.search.query.nearest", side_effect=AssertionError("scanned")):
        assert len(set(loaded.neighbours(7)["node"]) & set(best["node"])) >= 9
    assert "scan is as quick" in HONERole(index=True).fit(BARBELL).summary_["index"]["reason"]


def test_set_output_gives_frames_whose_rows_are_the_nodes():
    edges = pd.DataFrame([("hub", "b"), ("hub", "a")], columns=["from", "to"])
    pipeline = make_pipeline(HONERole(dimensions=2), StandardScaler()).set_output(transform="pandas")
    frame = clone(pipeline).fit(edges).transform(edges)
    assert (frame.index.tolist(), frame.columns.tolist()) == (["a", "b", "hub"], ["honerole0", "honerole1"])
    assert pipeline.fit(edges).get_feature_names_out().tolist() == ["honerole0", "honerole1"]

    vectors = HONE(dimensions=2).fit_transform(graph=edges)
    with sklearn.config_context(transform_output="polars"):
        assert HONE(dimensions=2).fit_transform(edges).to_dict(as_series=False) == {
            "hone0": vectors[:, 0].tolist(),
            "hone1": vectors[:, 1].tolist(),
        }
    with pytest.raises(NotFittedError):
        HONE().get_feature_names_out()


def test_the_vectors_are_copied_once_and_a_pipeline_cannot_change_them():
    model = HONERole()
    model.fit_transform(BARBELL)[:] = 0
    assert model.vectors_ is model.vectors_
    assert model.vectors_.any()
    assert len(model.fit(KARATE).vectors_) == 34


@pytest.mark.parametrize("container", [dict, pd.Series, lambda known: [known.get(node) for node in range(16)]])
def test_a_classifier_takes_labels_by_node_or_in_order(container):
    stars = nx.disjoint_union_all([nx.star_graph(3)] * 4)
    fitted = Classifier().fit(stars, container({0: 1, 4: 1, 8: 1, 1: 0, 5: 0, 9: 0}))
    predicted = fitted.table().set_index("node")["label"]
    assert predicted.to_dict() == dict.fromkeys([2, 3, 6, 7, 10, 11, 13, 14, 15], "0") | {12: "1"}
    applied = fitted.apply(nx.star_graph(3), {0: 1, 1: 1})
    assert (applied.table()["label"].tolist(), applied.summary_["micro_f1"]) == (["1", "0", "0", "0"], 0.5)


@pytest.mark.parametrize(
    "estimator",
    [
        HONE(dimensions=np.int64(8), motifs=("edge", "triangle")),
        HONERole(dimensions=8),
        GraphSTONE(dimensions=8, training_steps=3, walk_length=5),
        Roles(roles=3, embedding=HONE(steps=1)),
        LinkPredictor(seed=3),
        AnomalyDetector(),
    ],
    ids=repr,
)
def test_clone_save_and_load(estimator, tmp_path):
    fitted = clone(estimator).fit(KARATE)
    for _ in range(2):
        fitted.save(tmp_path / "saved")
    loaded = honestone.load(tmp_path / "saved")
    assert repr(loaded).replace("np.int64(8)", "8") == repr(estimator).replace("np.int64(8)", "8")
    assert (loaded.nodes_.tolist(), loaded.summary_) == (list(KARATE), fitted.summary_)
    pd.testing.assert_frame_equal(loaded.table(), fitted.table())
    assert {path.suffix for path in tmp_path.rglob("*.*")} == {".json", ".npy"}
    with pytest.raises(NotFittedError):
        clone(fitted).table()


def test_saving_replaces_nothing_else(tmp_path):
    (tmp_path / "thesis.tex").write_text("years of work")
    with pytest.raises(InputError, match="is not something that honestone saved"):
        HONERole().fit(BARBELL).save(tmp_path)
    with pytest.raises(InputError, match="not a folder that honestone saved"):
        honestone.load(tmp_path)


def test_a_pipeline_groups_the_mirror_images():
    labels = make_pipeline(HONERole(), KMeans(4, random_state=0)).fit_predict(BARBELL)
    assert labels.tolist() == labels[::-1].tolist()
    assert len({*labels[3:7]}) == 4


def test_a_node_is_found_again_in_a_second_graph():
    renamed = nx.relabel_nodes(KARATE, lambda node: f"member {33 - node}")
    first = HONERole().fit(KARATE)
    assert first.neighbours(0, k=1, among=first.apply(renamed)).to_dict("records") == [
        {"node": "member 33", "score": 1}
    ]
    np.testing.assert_allclose(first.transform(renamed), first.vectors_, atol=1e-5)
    assert first.nodes_.tolist() == list(KARATE)
    with pytest.raises(InputError, match="separate fits"):
        first.neighbours(0, among=HONERole().fit(BARBELL))


def test_roles_carry_over_unless_they_rest_on_hone():
    roles = Roles().fit(BARBELL)
    assert roles.predict(nx.disjoint_union(BARBELL, BARBELL)).tolist() == 2 * roles.labels_.tolist()
    with pytest.raises(InputError, match="cannot be applied to another graph"):
        Roles(embedding=HONE()).fit(BARBELL).apply(KARATE)


def test_moves_and_explanations_have_the_users_ids():
    stars = [(hub, hub + leaf) for hub in (0, 10) for leaf in range(1, 6)]
    turned = [*((1, leaf) for leaf in (0, 2, 3, 4, 5)), *stars[5:]]
    moves = Roles().fit(stars).apply(turned).table("moves").set_index("node")
    assert moves["to_name"].to_dict() == {0: "peripheral leaves next to hubs", 1: "hubs of stars"}
    twin = HONERole().fit(stars).neighbours(0, k=1, explain=True).iloc[0]
    assert (twin["node"], twin["explanation"]["shared"][0]["neighbour_value"]) == (10, 5)


def test_a_missing_edge_of_a_clique_is_the_likeliest_link():
    graph = nx.connected_caveman_graph(12, 7)
    graph.remove_edge(10, 11)
    predictor = LinkPredictor().fit(graph)
    best = predictor.links(10, k=3)
    assert best["node"][0] == 11
    assert predictor.score_pairs([(11, 10)])[0] == pytest.approx(best["score"][0])
    assert sorted(predictor.explain_pairs([(10, 11)])[0]["shared"]) == sorted(nx.common_neighbors(graph, 10, 11))


def test_visitors_keep_their_ids_from_one_log_to_the_next(tmp_path):
    events = honestone.example_log(people=300)
    events["session"] = pd.factorize(events["session"])[0]
    early = events.groupby("session")["time"].transform("min") < "2025-03-20"
    Stitcher(min_precision=0.9).fit(events[early], **LOG).save(tmp_path / "early")
    first = honestone.load(tmp_path / "early")
    second = first.apply(events[~early], previous=first, **LOG)

    known = events[events["user"] != ""]
    visitors = known["session"].map(pd.concat([first.visitors_, second.visitors_]))
    assert (visitors.groupby(known["user"]).nunique() == 1).mean() > 0.97
    assert second.table("matches")["other_session"].isna().sum() >= second.summary_["returning_visitors"] > 50
    session = second.visitors_.index[0]
    assert second.visitor(session)["visitor"] == second.visitors_[session]


def test_mistakes_are_named():
    model = HONERole().fit(BARBELL)
    with pytest.raises(InputError, match="no node '99'"):
        model.neighbours(99)
    with pytest.raises(InputError, match="list of pairs"):
        model.score_pairs((1, 2))
    with pytest.raises(InputError, match="There are: embeddings"):
        model.table("roles")
    with pytest.raises(ValueError, match="dimensions"):
        HONE(dimensions=0).fit(BARBELL)
