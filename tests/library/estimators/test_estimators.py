import networkx as nx
import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.cluster import KMeans
from sklearn.exceptions import NotFittedError
from sklearn.pipeline import make_pipeline

import honestone
from honestone import HONE, GraphSTONE, HONERole, InputError, LinkPredictor, Roles, Stitcher

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

KARATE = nx.karate_club_graph()
BARBELL = nx.barbell_graph(5, 3)
LOG = {"session_column": "session", "user_column": "user"}


def test_the_public_names():
    assert {name for name in honestone.__all__ if hasattr(honestone, name)} == {
        *("HONE", "HONERole", "GraphSTONE", "Roles", "LinkPredictor", "Stitcher"),
        *("count_motifs", "read_graph", "load", "example_log", "InputError", "__version__"),
    }


@pytest.mark.parametrize("embedder", [HONE, HONERole, GraphSTONE])
def test_an_embedder_has_each_option_of_its_method(embedder):
    params = embedder().get_params()
    assert params.pop("verbose") is False
    assert params == embedder._options_type().model_dump(exclude={"method"})


@pytest.mark.parametrize(
    "estimator",
    [
        HONE(dimensions=np.int64(8), motifs=("edge", "triangle")),
        HONERole(dimensions=8),
        GraphSTONE(dimensions=8, training_steps=3),
        Roles(roles=3, embedding=HONE(steps=1)),
        LinkPredictor(seed=3),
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
