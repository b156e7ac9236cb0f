from collections import Counter

import networkx as nx
import numpy as np
import pytest

from tests.support.client import as_csv, refusal


@pytest.fixture(scope="module")
def clubs(api):
    """Forty clubs of eight. Each lacks the link between its members 2 and 3."""
    graph = nx.ring_of_cliques(40, 8)
    graph.remove_edges_from((8 * club + 2, 8 * club + 3) for club in range(40))
    return graph, api.finish(api.graph(graph.edges, nodes=["lone"]), kind="links")


def test_the_report_stands_beside_its_baselines(clubs):
    summary = clubs[1]["summary"]
    baselines = ["model_without_embedding", "common_neighbours", "adamic_adar", "degree_product", "embedding_cosine"]
    assert list(summary["baselines"]) == baselines
    assert (summary["held_out"]["edges"], summary["held_out"]["non_edges"]) == (112, 112)
    assert min(summary[name] for name in ("auc", "average_precision", "hits_at_10")) > 0.95
    assert summary["mrr"] > 0.7
    assert summary["baselines"]["degree_product"]["auc"] < 0.6
    assert (summary["split"], "from_model" in summary) == ("random", False)
    assert "no forecast (`time_column` gives one)" in summary["verdict"]


def test_a_model_finds_the_missing_links_of_a_newer_graph(api, clubs):
    newer = nx.ring_of_cliques(60, 8)
    newer.remove_edges_from((8 * club + 4, 8 * club + 5) for club in range(60))
    job = api.finish(api.graph(newer.edges), kind="links", model=clubs[1]["id"])
    assert (job["summary"]["auc"], job["summary"]["from_model"]) == (clubs[1]["summary"]["auc"], True)
    assert {measure["name"]: measure["now"] for measure in job["summary"]["drift"]["measures"]}["nodes"] == 480
    assert api.about("links", 8 * 59 + 4, job=job["id"], k=1)["links"][0]["node"] == str(8 * 59 + 5)
    purchases = api.upload(as_csv([(1, 1), (2, 2)], "user_id,item_id"), source_type="user", target_type="item")
    assert "has two sides" in refusal(api.try_job(purchases["id"], kind="links", model=clubs[1]["id"]), 422)


def test_scores_are_symmetric_probabilities_with_evidence(api, clubs):
    pairs = [[2, 3], [3, 2], [2, 100], ["lone", 2], [2, 2], [2, 4]]
    reply = api.post("/links/score", job=clubs[1]["id"], pairs=pairs, explain=True)
    scores, (close, *_, linked) = reply["scores"], reply["explanations"]
    assert (reply["scored_by"], reply["base_rate"]) == ("probability", pytest.approx(112 / (321 * 160 - 1120)))
    assert 1 > scores[0] == scores[1] > 0.1 > 0.001 > max(scores[2:4])
    assert (min(scores[2:4]) > 0, scores[4]) == (True, 0)
    assert (close["linked"], linked["linked"], set(close["shared"])) == (False, True, set("014567"))
    assert close["evidence"][0]["log_odds"] > 1
    assert "'nobody'" in refusal(
        api.http.post("/links/score", json={"job": clubs[1]["id"], "pairs": [[1, "nobody"]]}), 404
    )
    assert api.post("/links/score", job=clubs[1]["id"], pairs=[], explain=True)["scores"] == []


def test_suggestions_are_missing_links_best_first(api, clubs):
    graph, job = clubs
    links = api.about("links", 10, job=job["id"], k=30)["links"]
    assert (len(links), links[0]["node"]) == (30, "11")
    assert not {link["node"] for link in links} & set(map(str, [10, *graph[10]]))
    assert [link["score"] for link in links] == pytest.approx(
        api.scores(job["id"], *([10, link["node"]] for link in links))
    )
    assert sorted(links, key=lambda link: -link["score"]) == links
    assert len(api.about("links", "lone", job=job["id"])["links"]) == 10


def test_the_table_holds_ten_for_every_node(api, clubs):
    graph, job = clubs
    rows = api.table(job["id"], "predictions")
    assert Counter(row["source"] for row in rows) == dict.fromkeys([*map(str, graph), "lone"], 10)
    named = nx.relabel_nodes(graph, str)
    assert not any(named.has_edge(row["source"], row["target"]) for row in rows)
    best = {row["source"]: row["target"] for row in rows[::-1]}
    assert all(best[str(8 * club + 2)] == str(8 * club + 3) for club in range(40))


def test_users_are_offered_new_items_of_their_taste(api):
    rng = np.random.default_rng(0)
    bought = {user: 5 * rng.choice(20, 6, replace=False) + user % 5 for user in range(200)}
    rows = as_csv(((user, item) for user, items in bought.items() for item in items), "user_id,item_id")
    job = api.finish(api.upload(rows, source_type="user", target_type="item")["id"], kind="links")
    baselines = job["summary"]["baselines"]
    assert baselines["item_similarity"]["auc"] > 0.85 > 0.6 > baselines["popularity"]["auc"]
    for user in range(10):
        wanted = {f"item:{item}" for item in range(user % 5, 100, 5) if item not in bought[user]}
        assert {link["node"] for link in api.about("links", f"user:{user}", job=job["id"], k=5)["links"]} <= wanted
    assert all(row["source"][0] != row["target"][0] for row in api.table(job["id"], "predictions"))
    assert api.scores(job["id"], ["user:1", "user:6"]) == [0]


def test_the_papers_protocol_reports_and_serves_nothing(api):
    graph = api.graph(nx.barabasi_albert_graph(500, 4, seed=0).edges)
    job = api.finish(graph, kind="links", protocol="paper")
    summary = job["summary"]
    assert (job["params"]["method"], job["files"], summary["pairs"]) == ("hone", {}, 2 * (992 - 99))
    assert summary["steps"] in (1, 2, 3, 4)
    assert summary["auc"] == pytest.approx(summary["baselines"]["degree_product"]["auc"], abs=0.07)
    assert "paper's experiment" in refusal(api.http.get(f"/links/1?job={job['id']}"), 422)
    refusal(api.http.get(f"/links/1?graph={graph}"), 404)
    assert "chooses `steps`" in refusal(api.try_job(graph, kind="links", protocol="paper", steps=2), 422)


@pytest.mark.parametrize(
    ("graph", "said"),
    [(nx.cycle_graph(5), "too small"), (nx.complete_graph(4), "too dense"), (nx.complete_graph(30), "too dense")],
)
def test_a_graph_that_cannot_be_split_is_refused(api, graph, said):
    assert said in refusal(api.try_job(api.graph(graph.edges), kind="links"), 422)


@pytest.mark.parametrize(
    "edges",
    [[(2 * n, 2 * n + 1) for n in range(30)], nx.star_graph(30).edges, nx.gnm_random_graph(10, 36, seed=18).edges],
)
@pytest.mark.parametrize("protocol", ["pair-model", "paper"])
def test_the_smallest_graphs_allowed_finish(api, edges, protocol):
    assert 0 <= api.finish(api.graph(edges), kind="links", protocol=protocol)["summary"]["auc"] <= 1
