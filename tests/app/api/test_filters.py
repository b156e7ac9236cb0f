"""`where` and `exclude`, searches by vector, and the batch forms."""

import networkx as nx
import numpy as np
import pytest

from tests.support.client import as_csv, refusal
from tests.support.events import TWO_SIDES, events_csv, trend_events

CLUBS = nx.ring_of_cliques(40, 8)
CLUBS.remove_edges_from((8 * club + 2, 8 * club + 3) for club in range(40))
WHERE = ["country=NA", "age>=60"]
PASSING = [str(node) for node in CLUBS if node % 3 == 0 and node % 80 >= 60]


@pytest.fixture(scope="module")
def graph(api):
    nodes = as_csv([(node, "DE" if node % 3 else "NA", node % 80) for node in CLUBS], "node,country,age")
    uploaded = api.upload(as_csv(CLUBS.edges), tables={"nodes": nodes})
    assert (uploaded["attributes"], uploaded["warnings"]) == ({"country": "text", "age": "number"}, [])
    return uploaded["id"]


@pytest.fixture(scope="module")
def embedded(api, graph):
    return api.run(graph, method="hone", dimensions=16)


@pytest.fixture(scope="module")
def linked(api, graph):
    return api.run(graph, kind="links")


def nodes_in(hits):
    return [hit["node"] for hit in hits]


def scores_in(hits):
    return [hit["score"] for hit in hits]


def test_neighbours_are_the_best_of_those_that_pass(api, embedded):
    everyone = api.about("neighbours", 63, job=embedded, k=1000)["neighbours"]
    expected = [hit for hit in everyone if hit["node"] in PASSING]
    assert api.about("neighbours", 63, job=embedded, where=WHERE)["neighbours"] == expected[:10]
    reply = api.about("neighbours", 63, job=embedded, where=WHERE, exclude=[*nodes_in(expected[:2]), "x"], k=1000)
    assert (reply["neighbours"], reply["exact"]) == (expected[2:], True)
    assert "The first is 'x'" in reply["warnings"][0]
    assert api.about("neighbours", 63, job=embedded, exclude=everyone[0]["node"])["neighbours"] == everyone[1:11]
    assert api.about("neighbours", 63, job=embedded, where="age>200", explain=True)["neighbours"] == []


@pytest.mark.parametrize("scale", [1, 1e200, 1e-200])
def test_a_vector_finds_what_its_node_does(api, embedded, scale):
    vector = scale * np.array(api.about("embeddings", 63, job=embedded)["vector"])
    reply = api.post("/neighbours", job=embedded, vector=vector.tolist(), where=WHERE, k=6)
    assert {"node": "63", "score": 1} in reply["neighbours"]
    assert reply["space"] == embedded
    by_node = api.about("neighbours", 63, job=embedded, where=WHERE, k=5)["neighbours"]
    assert scores_in(reply["neighbours"][1:]) == pytest.approx(scores_in(by_node), abs=2e-6)


def test_the_filter_is_on_the_graph_that_is_searched(api, graph):
    bare = api.run(api.graph("a-b b-c c-a"))
    other = api.run(graph, model=bare)
    found = api.about("neighbours", "a", job=bare, where=WHERE, k=1000, **{"in": other})["neighbours"]
    assert sorted(nodes_in(found)) == sorted(PASSING)
    assert "this graph has none" in refusal(api.http.get("/neighbours/a", params={"job": bare, "where": WHERE}), 422)


def test_missing_links_are_the_best_of_those_that_pass(api, linked):
    best = sorted(api.scores(linked, *([2, node] for node in PASSING)), reverse=True)
    links = api.about("links", 2, job=linked, where=WHERE)["links"]
    assert set(nodes_in(links)) < set(PASSING)
    assert scores_in(links) == pytest.approx(best[:10])
    assert api.about("links", 2, job=linked, where="age>200")["links"] == []


@pytest.mark.parametrize("scored_in_full", [0, 1000])
def test_a_filter_keeps_the_likeliest_link_unless_it_is_excluded(api, linked, monkeypatch, scored_in_full):
    monkeypatch.setattr("honestone.tasks.links.missing.serving.MAX_SCORED_IN_FULL", scored_in_full)
    links = nodes_in(api.about("links", 2, job=linked, where="country=NA")["links"])
    assert (links[0], [int(node) % 3 for node in links]) == ("3", [0] * 10)
    without = nodes_in(api.about("links", 2, job=linked, where="country=NA", exclude=3, k=30)["links"])
    assert (len(without), {"0", "3", "6"} & set(without)) == (30, set())


def test_a_forecast_offers_only_what_is_in_stock(api):
    events = trend_events(1200)
    stock = as_csv([(f"item:{item}", int(item % 4 == 0)) for item in range(100, 180)], "node,stock")
    graph = api.upload(events_csv(events), tables={"nodes": stock}, time_column="time", **TWO_SIDES)["id"]
    job = api.run(graph, kind="links")
    everything = api.about("links", "user:7", job=job, k=1000)["links"]
    in_stock = [link for link in everything if int(link["node"].removeprefix("item:")) % 4 == 0]
    links = api.about("links", "user:7", job=job, where="stock>0", exclude=in_stock[0]["node"], k=5)["links"]
    assert (len(links), scores_in(links)) == (5, pytest.approx(scores_in(in_stock[1:6])))
    assert api.about("links", "user:7", job=job, where="stock>1")["links"] == []
    assert api.about("links", "item:104", job=job, where="stock>0")["links"] == []  # users have no stock
    assert api.post("/links/score", job=job, pairs=[["x", "y"]], skip_unknown=True, explain=True)["scores"] == [None]


@pytest.mark.parametrize("route", ["neighbours", "links"])
def test_a_batch_skips_and_lists_unknown_ids(api, embedded, linked, route):
    options = {"job": linked if route == "links" else embedded, "where": WHERE, "exclude": ["60"], "k": 3}
    reply = api.post(f"/{route}/lookup", nodes=[9, "nobody", 2], **options)
    assert (nodes_in(reply["results"]), reply["unknown"]) == (["9", "2"], ["nobody"])
    assert [result[route] for result in reply["results"]] == [api.about(route, n, **options)[route] for n in (9, 2)]
    too_many = api.http.post(f"/{route}/lookup", json=options | {"nodes": [1] * 11, "k": 1000})
    assert "times `k` is limited" in refusal(too_many, 422)


def test_pairs_with_unknown_ids_can_be_skipped(api, embedded, linked):
    pairs = [[2, "x"], [2, 3], ["y", "x"]]
    for job in (embedded, linked):
        refusal(api.http.post("/links/score", json={"job": job, "pairs": pairs}), 404)
        reply = api.post("/links/score", job=job, pairs=pairs, skip_unknown=True, explain=job == linked)
        assert (reply["scores"], reply["unknown"]) == ([None, *api.scores(job, [2, 3]), None], ["x", "y"])
        assert api.post("/links/score", job=job, pairs=pairs[:1], skip_unknown=True)["scores"] == [None]
    assert [explanation and explanation["linked"] for explanation in reply["explanations"]] == [None, False, None]


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ({"vector": [1, 2]}, "needs 16 numbers"),
        ({"vector": ["inf"] * 16}, "not a finite number"),
        ({"where": ["town=X"]}, "no attribute 'town'"),
        ({"where": ["age>1"] * 33}, "`where` is limited to 32"),
        ({"k": 1001}, "`k` is limited"),
        ({"type": "item"}, "no node of type"),
    ],
)
def test_a_faulty_search_is_refused(api, embedded, body, said):
    assert said in refusal(api.http.post("/neighbours", json={"job": embedded, "vector": [1] * 16} | body), 422)
