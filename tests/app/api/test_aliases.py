from tests.support.client import refusal


def test_an_alias_moves_and_protects_its_job(api):
    graph = api.graph("a-b b-c")
    old, new = api.run(graph, dimensions=2), api.run(graph, dimensions=3)
    for job, dimensions in ((old, 2), (new, 3)):
        assert api.call("PUT", "/aliases/live", json={"job": job})["job"] == job
        reply = api.about("embeddings", "a", job="live")
        assert (reply["job"], len(reply["vector"])) == (job, dimensions)
    assert api.get("/aliases/live") in api.get("/aliases")["items"]
    assert api.get("/jobs/live")["id"] == new

    api.call("DELETE", f"/jobs/{old}")
    for path in (f"/jobs/{new}", f"/graphs/{graph}"):
        assert "live" in refusal(api.http.delete(path), 409)
    api.call("DELETE", "/aliases/live")
    api.call("DELETE", f"/jobs/{new}")
    refusal(api.http.put(f"/aliases/{new}", json={"job": new}), 422)


def test_a_job_takes_its_alias_when_it_succeeds(api):
    graph = api.graph("a-b b-c")
    first = api.finish(graph, dimensions=2, alias="daily")
    assert (first["alias"], "alias" in first["params"]) == ("daily", False)
    assert api.about("embeddings", "a", job="daily")["job"] == first["id"]

    second = api.run(api.graph("a-b b-c c-d"), model="daily", alias="daily")
    assert api.about("embeddings", "d", job="daily")["job"] == second
    assert api.finish(graph, model="daily")["alias"] is None  # a model's alias is not inherited
    assert api.get("/aliases/daily")["job"] == second


def test_a_bad_alias_is_refused_before_the_job_starts(api):
    graph = api.graph("a-b b-c")
    for name in ("job_1", "", "a/b", "a" * 65):
        assert "alias" in refusal(api.try_job(graph, alias=name), 422, "invalid_option")
    assert api.get("/jobs", graph=graph)["items"] == []
