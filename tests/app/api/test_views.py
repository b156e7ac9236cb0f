from tests.support.client import as_csv, refusal
from tests.support.graphs import star


def test_search_puts_prefixes_first(api):
    graph = api.graph([("Ana", "Joanna"), ("anatol", "Bo"), ("Bo", "Ana"), ("a.a", "Bo")])

    def search(text):
        return [(node["node"], node["degree"]) for node in api.get(f"/graphs/{graph}/nodes", search=text)["nodes"]]

    assert search("an") == [("anatol", 1), ("Ana", 2), ("Joanna", 1)]
    assert search("a.a") == [("a.a", 1)]
    assert search("zz") == []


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
