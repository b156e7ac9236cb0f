"""Each kind's answer for a new node, beside that of its model on the graph that has the node."""

from dataclasses import replace
from functools import cache

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from honestone import read_graph
from honestone.tasks import KINDS
from honestone.tasks.anomalies.result import explain
from honestone.tasks.classify.serving import class_of
from honestone.tasks.inference import Question, infer
from honestone.tasks.links.forecast import features as forecast
from honestone.tasks.links.missing import features as missing
from honestone.tasks.links.serving import predictor_for
from honestone.tasks.roles.serving import role_of
from tests.support.events import HOUR, START, TWO_SIDES, club_events, timed_graph, trend_events
from tests.support.graphs import FOLLOWS, numbered, star
from tests.support.jobs import run_job
from tests.support.newcomers import ask, edges_of, unlabelled, without

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@cache
def accounts(timed=True, directed=True, signed=True, width=0, nodes=260, classes=2):
    """With features of every kind, some of them missing, and labels on all but a few nodes."""
    rng = np.random.default_rng(0)
    pairs = np.array(nx.powerlaw_cluster_graph(nodes, 2, 0.5, seed=0).edges)
    pairs = np.vstack([pairs, pairs[::3, ::-1], pairs[::5]])
    edges = pd.DataFrame(pairs, columns=["source", "target"]).assign(
        weight=rng.integers(-2 if signed else 1, 9, len(pairs)), time=START + HOUR * rng.permutation(len(pairs))
    )
    features = pd.DataFrame(
        {
            "spend": np.where(rng.random(nodes) < 0.1, np.nan, rng.lognormal(size=nodes).round(2)),
            "country": rng.choice(["DE", "NA", "BR", None], nodes),
            "device": [f"d{number}" for number in rng.integers(40, size=nodes)],
            "verified": rng.random(nodes) < 0.5,
            "joined": pd.Timestamp("2024-01-01") + pd.to_timedelta(rng.integers(300, size=nodes), "D"),
            **{f"x{column}": rng.normal(size=nodes) for column in range(width)},
        }
    ).rename_axis("node")
    labels = ((np.arange(nodes) > 60) + features["verified"] * 1) % classes
    return read_graph(
        edges if timed else edges.drop(columns="time"),
        directed=directed,
        weight_column="weight",
        features=features,
        labels=labels.rename("label")[20:],
        **({"time_column": "time"} if timed else {}),
    ).graph


def both_ways(kind, graph, name, **params):
    """The answer about a node that is taken out; the model's result with it; and that graph, and the node there."""
    node = graph.ids.find(name)
    whole, rest = unlabelled(graph, [node]), without(graph, [node])
    fitted = run_job(kind, rest, **params)
    question = {"explain": True} if kind in ("embed", "links") else {}
    return ask(kind, rest, fitted, whole, node, **question), run_job(kind, whole, model=fitted, **params), whole, node


def unsigned(directed):
    return accounts(timed=False, directed=directed, signed=False)


@pytest.mark.parametrize("graph", [accounts, lambda: unsigned(True), lambda: unsigned(False)])
def test_a_vector(graph):
    answer, applied, _, node = both_ways("embed", graph(), "40", use_features=True)
    distances = np.linalg.norm(applied.vectors - applied.vectors[node], axis=1)
    assert np.linalg.norm(answer["vector"] - applied.unpack(applied.vectors[node])) < 0.005 * np.median(distances)
    own = applied.index.traits.of_node(node)
    for shared in answer["neighbours"][0]["explanation"]["shared"]:
        assert shared["value"] == pytest.approx(own[shared["trait"]], rel=1e-2)


@pytest.mark.parametrize("timed", [True, False])
def test_new_edges_of_a_known_node(timed):
    whole = accounts(timed=timed)
    node, edges = whole.ids.find("40"), edges_of(whole, whole.ids.find("40"))
    rest = pd.DataFrame({edge for other in range(whole.node_count) for edge in edges_of(whole, other)} - {*edges[::2]})
    options = {"directed": True, "weight_column": "weight", "time_column": "time" if timed else None}
    graph = read_graph(rest.dropna(axis=1), **options).graph
    fitted = run_job("embed", graph)
    answer = infer(KINDS["embed"], graph, fitted, "40", edges[::2], None, Question())
    applied = run_job("embed", whole, model=fitted).vectors[node]
    assert not answer["is_new"]
    assert np.linalg.norm(answer["vector"] - fitted.unpack(applied)) < 0.01 * np.linalg.norm(
        fitted.vectors[node] - applied
    )


def test_a_neighbour_with_100_000_links():
    answer, applied, _, node = both_ways("embed", numbered([*star(100_000), (1, 2), (2, 3)]), "00000001", dimensions=8)
    assert np.linalg.norm(answer["vector"] - applied.unpack(applied.vectors[node])) < 0.002 * np.linalg.norm(
        applied.vectors[node]
    )


def test_a_role():
    answer, applied, whole, node = both_ways("roles", accounts(), "40", roles=4)
    expected = role_of(whole, applied, node)
    assert (answer["role"], answer["name"], answer["fine"]["role"]) == (
        expected.role,
        expected.name,
        expected.fine.role,
    )
    assert answer["typicality"] == pytest.approx(expected.typicality, abs=0.01)


@pytest.mark.parametrize("options", [{}, {"timed": False, "directed": False, "width": 30, "nodes": 58, "classes": 3}])
def test_a_class(options):
    answer, applied, whole, node = both_ways("classify", accounts(**options), "40")
    expected = class_of(whole, applied, node)
    assert (answer["label"], answer["reasons"]) == (expected.label, expected.reasons)
    assert answer["probability"] == pytest.approx(expected.probability, abs=0.01)


@pytest.mark.parametrize("name", ["40", "3"])
def test_oddness_by_every_sign(name):
    graph = accounts()
    values = graph.features.values.copy()
    values[graph.ids.find("40"), 0] = 1e6
    answer, applied, whole, node = both_ways(
        "anomalies", replace(graph, features=replace(graph.features, values=values)), name
    )
    expected = explain(whole, applied.model, applied.index, node)
    assert answer["score"] == pytest.approx(expected.score, rel=0.02)
    assert answer["reasons"] == expected.reasons
    assert (name == "40") == ("Its spend is 1000000" in answer["reasons"][0])


def test_a_newcomer_joins_a_ring_or_a_block():
    graph = read_graph(FOLLOWS).graph
    for top in run_job("anomalies", graph).summary.top[:3]:
        answer, applied, whole, node = both_ways("anomalies", graph, top.node)
        expected = explain(whole, applied.model, applied.index, node).model_dump()
        assert answer["score"] == pytest.approx(expected["score"], rel=0.05)
        assert answer["patterns"][0] | {"strength": 0} == expected["patterns"][0] | {"strength": 0}


def test_resemblance():
    answer, applied, whole, node = both_ways("anomalies", accounts(), "40", like=list(map(str, range(0, 39, 2))))
    expected = explain(whole, applied.model, applied.index, node)
    assert answer["score"] == pytest.approx(expected.score, abs=0.1)
    assert (answer["reasons"][0], answer["known"]) == (expected.reasons[0], False)


def overlap(answer, applied, whole, node):
    suggested, _ = predictor_for(whole, applied).suggest(node, 10)
    return len({link["node"] for link in answer["links"]} & {whole.ids[other] for other in suggested})


def assert_same_evidence(answer, features, names, tolerance):
    """Factors and vectors are fitted anew on the graph with the node, so they differ. So does the model of items."""
    for link, values in zip(answer["links"], features, strict=True):
        for evidence in link["explanation"]["evidence"]:
            if not evidence["feature"].startswith(("factor", "embedding", "item_model")):
                expected = values[names.index(evidence["feature"])]
                assert evidence["value"] == pytest.approx(expected, rel=tolerance, abs=1e-3), evidence


def pairs_in(answer, whole, node):
    return np.array([(node, whole.ids.find(link["node"])) for link in answer["links"]])


def test_missing_links():
    answer, applied, whole, node = both_ways("links", read_graph(nx.relaxed_caveman_graph(20, 8, 0.3, 0)).graph, "40")
    assert overlap(answer, applied, whole, node) >= 9
    features = missing.pair_features(whole, applied.index.node_features, pairs_in(answer, whole, node))
    assert_same_evidence(answer, features, missing.FEATURES, tolerance=0.25)


@pytest.mark.parametrize(
    ("events", "options", "name", "least_overlap"),
    [(club_events, {"directed": True}, "30", 8), (trend_events, TWO_SIDES, "item:175", 6)],
)
def test_a_forecast(events, options, name, least_overlap):
    answer, applied, whole, node = both_ways("links", timed_graph(events(1500), **options), name, repeats=True)
    assert overlap(answer, applied, whole, node) >= least_overlap
    features = forecast.pair_features(
        applied.index.snapshot, pairs_in(answer, whole, node)[:, :: -1 if whole.sides else 1]
    )
    assert_same_evidence(answer, features.T, forecast.layout_of(applied.model.setup).names, tolerance=0.15)
