from urllib.parse import quote

import pytest

from tests.support.client import as_csv, refusal
from tests.support.graphs import star


def test_search_puts_prefixes_first(api):
    graph = api.graph([("Ana", "Joanna"), ("anatol", "Bo"), ("Bo", "Ana"), ("a.a", "Bo")])

    def search(text):
        return [(node["node"], node["degree"]) for node in api.get(f"/graphs/{graph}/nodes", search=text)["nodes"]]

    assert search("an") == [("anatol", 1), ("Ana", 2), ("Joanna", 1)]
    assert search("a.a") == [("a.a", 1)]
    assert search("zz") == []


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("jose", ["jose", "JOSÉ", "Jose\u0301", "user:José", "josefa", "Joséphine", "San José"]),
        ("JOSÉ", ["JOSÉ", "Jose\u0301", "jose", "user:José", "Joséphine", "josefa", "San José"]),
        ("lodz strasse", ["Łódź Straße"]),
        ("a/../b c", ["a/../b c"]),
        ("..", ["..", "a/../b c"]),
    ],
)
def test_search_ignores_case_and_accents_and_prefers_the_id_itself(api, text, found):
    ids = [
        "San José",
        "Joséphine",
        "josefa",
        "jose",
        "JOSÉ",
        "Jose\u0301",
        "user:José",
        "Łódź Straße",
        "a/../b c",
        "..",
    ]
    graph = api.graph([("x", node) for node in ids])
    assert [node["node"] for node in api.get(f"/graphs/{graph}/nodes", search=text)["nodes"]] == found


def test_motif_counts_by_node_ranked_and_on_the_drawing(api):
    graph = api.graph([("a", "b"), ("b", "c/d"), ("c/d", "a"), ("c/d", "e")])
    job = api.run(graph, kind="motifs")
    measures = api.get(f"/jobs/{job}/measures/{quote('c/d', safe='')}")["measures"]
    assert {name: count for name, count in measures.items() if count} == {
        "degree": 3,
        "wedge_center": 2,
        "triangle": 1,
        "paw_center": 1,
    }
    first = api.get(f"/jobs/{job}/ranking", by="degree", limit=3)
    rest = api.get(f"/jobs/{job}/ranking", by="degree", cursor=first["next"])
    assert [list(item.values()) for item in first["items"] + rest["items"]] == [
        ["c/d", 3],
        ["a", 2],
        ["b", 2],
        ["e", 1],
    ]
    assert rest["next"] is None
    drawn = api.get(f"/graphs/{graph}/subgraph", measures=job, by="triangle")
    assert [node["score"] for node in drawn["nodes"]] == [1, 1, 1, 0]
    assert "'triangle'" in refusal(api.http.get(f"/jobs/{job}/ranking?by=square"), 422)
    assert "graphstone" in refusal(api.http.get(f"/jobs/{api.run(graph)}/ranking"), 422)


def test_suspects_leave_out_the_labelled_nodes(api):
    graph = api.graph([(f"hub{hub}", f"leaf{hub}.{leaf}") for hub in range(8) for leaf in range(5)])
    labels = {f"hub{hub}": "hub" for hub in range(6)} | {f"leaf{hub}.0": "Leaf" for hub in range(6)}
    job = api.run(graph, kind="classify", labels=labels)
    ranked = api.get(f"/jobs/{job}/ranking", by="hub")["items"]
    assert (len(ranked), {item["node"] for item in ranked[:2]}) == (48 - 12, {"hub6", "hub7"})
    assert ranked[0]["score"] == pytest.approx(api.about("classes", ranked[0]["node"], job=job)["probability"])
    drawn = api.get(f"/graphs/{graph}/subgraph", measures=job)["nodes"]
    assert [node["measure"] for node in drawn] == ["hub"] * 8 + ["Leaf"] * 40


def test_a_visitor_is_found_by_part_of_its_login_and_has_its_times(api):
    rows = [("s1", "Zoë", "2024-03-01 09:00:00", "k"), ("s1", "", "2024-03-01 09:05:00", "k")]
    rows += [("s2", "", "2024-03-02 10:00:00", "k"), ("s3", "Bo", "2024-03-02 11:00:00", "j")]
    graph = api.upload(as_csv(rows, "session,user,time,cookie"), session_column="session", user_column="user")["id"]
    assert api.get(f"/graphs/{graph}/nodes", search="ZOE")["logins"] == ["Zoë"]
    visitor = api.get("/visitors", job=api.run(graph, kind="stitch"), login="Zoë", times=True)
    assert [list(times.values()) for times in visitor["times"]] == [
        ["2024-03-01T09:00:00Z", "2024-03-01T09:05:00Z", 2, True],
        ["2024-03-02T10:00:00Z", "2024-03-02T10:00:00Z", 1, False],
    ]


def test_a_small_graph_is_drawn_whole(api):
    graph = api.graph("a-b b-c")
    drawn = api.get(f"/graphs/{graph}/subgraph", roles=api.run(graph, kind="roles"))
    assert ([node["role"] for node in drawn["nodes"]], drawn["edges"], drawn["whole"]) == (
        [0, 1, 0],
        [[0, 1], [1, 2]],
        True,
    )
    elsewhere = api.run(api.graph("a-b"), kind="roles")
    assert "Name one on" in refusal(api.http.get(f"/graphs/{graph}/subgraph?roles={elsewhere}"), 422)
    assert "no node 'z'" in refusal(api.http.get(f"/graphs/{graph}/subgraph?around=z"), 404)


def test_samples_are_bounded_and_keep_a_rare_role(api):
    graph = api.upload(as_csv(star(5000, hub=4000)) + "4000,1\n")["id"]
    embedding = api.run(graph)
    roles = api.run(graph, kind="roles", embedding=embedding)
    points = api.get(f"/jobs/{embedding}/map", roles=roles, limit=20)["points"]
    assert len(points) <= 20
    assert len({(point["x"], point["y"]) for point in points}) == 2
    assert [point["node"] for point in points if point["role"] == 1] == ["4000"]

    drawn = api.get(f"/graphs/{graph}/subgraph", around="5000", limit=30)
    assert [node["node"] for node in drawn["nodes"][:2]] == ["5000", "4000"]
    assert len(drawn["edges"]) == len(drawn["nodes"]) - 1 < 30

    scored = api.get(f"/jobs/{embedding}/map", measures=api.run(graph, kind="motifs"), by="degree", limit=20)["points"]
    assert len(scored) <= 20
    assert max(point["score"] for point in scored) == 5001
