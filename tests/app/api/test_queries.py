import csv
import io
from itertools import pairwise
from urllib.parse import unquote

import numpy as np
import pytest

from tests.support.client import as_csv, refusal
from tests.support.graphs import random_edges

ODD_IDS = ["007", "7", "NA", "https://x.example/a/b?c=1#d", "50% off", "Zoë", "=1+1", 'say "hi", Bo', "lookup"]


@pytest.fixture(scope="module")
def random_job(api):
    return api.run(api.graph(random_edges(200)), method="hone", dimensions=24)


@pytest.fixture(scope="module")
def odd_job(api):
    return api.run(api.graph(pairwise(ODD_IDS)), method="hone", dimensions=4)


def test_neighbours_and_scores_are_the_cosines_of_the_export(api, random_job):
    unit = {node: vector / np.linalg.norm(vector) for node, vector in api.vectors(random_job).items()}
    best = sorted((node for node in unit if node != "17"), key=lambda node: -unit[node] @ unit["17"])[:7]
    expected = pytest.approx([unit[node] @ unit["17"] for node in best], abs=1e-6)
    reply = api.about("neighbours", 17, job=random_job, k=7)
    assert [hit["node"] for hit in reply["neighbours"]] == best
    assert [hit["score"] for hit in reply["neighbours"]] == expected
    assert api.scores(random_job, *([17, node] for node in best)) == expected
    assert (reply["job"], reply["space"]) == (random_job, random_job)


def test_two_triangles_share_one_vector_and_ties_go_by_id(api):
    job = api.run(api.graph("f-e e-d d-f a-b b-c c-a"))
    assert api.about("neighbours", "c", job=job)["neighbours"] == [{"node": node, "score": 1} for node in "abdef"]


@pytest.mark.parametrize("method", ["hone", "hone-role"])
def test_a_lone_node_is_served(api, method):
    job = api.run(api.graph("a-b b-c", nodes=["z"]), method=method)
    scores = [hit["score"] for hit in api.about("neighbours", "z", job=job)["neighbours"]]
    assert len(scores) == 3
    assert scores == [0, 0, 0] if method == "hone" else max(scores) < 1


def test_odd_ids_are_served_under_their_exact_names(api, odd_job):
    exported = api.vectors(odd_job)
    for node in ODD_IDS:
        reply = api.about("embeddings", node, job=odd_job)
        assert (reply["node"], np.float32(reply["vector"]).tolist()) == (node, exported[node].tolist())


def test_lookup_keeps_order_and_lists_the_unknown(api, odd_job):
    reply = api.post("/embeddings/lookup", job=odd_job, nodes=["Zoë", "07", 7])
    assert ([row["node"] for row in reply["embeddings"]], reply["unknown"]) == (["Zoë", "7"], ["07"])
    assert reply["embeddings"][1]["vector"] == api.about("embeddings", "7", job=odd_job)["vector"]


def test_csv_and_word2vec_hold_the_same_vectors(api, odd_job):
    expected = {node: vector.tolist() for node, vector in api.vectors(odd_job).items()}
    header, *rows = csv.reader(io.StringIO(api.http.get(f"/jobs/{odd_job}/files/embeddings.csv").text))
    assert header == ["node", "vector_0", "vector_1", "vector_2", "vector_3"]
    assert {row[0]: np.float32(row[1:]).tolist() for row in rows} == expected
    sizes, *rows = map(str.split, api.http.get(f"/jobs/{odd_job}/files/embeddings.txt").text.splitlines())
    assert sizes == ["9", "4"]
    assert {unquote(row[0]): np.float32(row[1:]).tolist() for row in rows} == expected


def test_a_large_export_comes_whole(api):
    job = api.run(api.graph((node, node + 1) for node in range(4999)), dimensions=1024)
    assert len(api.table(job, "embeddings")) == 5000
    assert api.http.get(f"/jobs/{job}/files/embeddings.csv").text.count("\n") == 5001


def test_bad_queries_say_why(api, random_job):
    assert "no node 'x'" in refusal(api.http.get(f"/neighbours/x?job={random_job}"), 404)
    assert "no node 'x'" in refusal(api.http.post("/links/score", json={"job": random_job, "pairs": [[1, "x"]]}), 404)
    assert "`kk`" in refusal(api.http.get(f"/neighbours/1?job={random_job}&kk=3"), 422)
    for query, cause in (("k=0", "`k`: Input should be greater"), ("exact=maybe", "`exact`: Input should be a valid")):
        assert cause in refusal(api.http.get(f"/neighbours/1?job={random_job}&{query}"), 422)
    assert "1000" in refusal(api.http.get(f"/neighbours/1?job={random_job}&k=1001"), 422)
    assert "10000" in refusal(api.http.post("/links/score", json={"job": random_job, "pairs": [[1, 2]] * 10_001}), 422)
    assert "embeddings.csv" in refusal(api.http.get(f"/jobs/{random_job}/files/roles.csv"), 404)
    motifs = api.run(api.graph("a-b"), kind="motifs")
    assert "kind motifs" in refusal(api.http.get(f"/embeddings/a?job={motifs}"), 422)


def test_types_keep_ids_apart_and_filter_before_the_top_k(api):
    rows = "user_id,item_id\n42,42\n42,7\n1,7\n2,7\n3,7\n"
    graph = api.upload(rows, source_type="user", target_type="item")
    assert (graph["nodes"], graph["node_types"], graph["warnings"]) == (6, ["user", "item"], [])
    job = api.run(graph["id"])
    hits = api.about("neighbours", "user:1", job=job, k=2, type="item")["neighbours"]
    assert {hit["node"] for hit in hits} == {"item:42", "item:7"}
    assert "user and item" in refusal(api.http.get(f"/neighbours/user:1?job={job}&type=shop"), 422)


def test_a_large_result_is_searched_by_its_index_unless_asked(api, monkeypatch):
    monkeypatch.setattr("honestone.search.index.MIN_NODES", 10_000)
    job = api.finish(api.upload(as_csv(random_edges(15_000)))["id"])
    quick, exact = (api.about("neighbours", 7, job=job["id"], exact=exact) for exact in (False, True))
    assert (job["summary"]["index"]["used"], quick["exact"], exact["exact"]) == (True, False, True)
    assert quick["neighbours"] == exact["neighbours"]
    plain = api.finish(job["graph"], model=job["id"], index=False)
    assert ("index" in plain["summary"], api.about("neighbours", 7, job=plain["id"])["exact"]) == (False, True)
