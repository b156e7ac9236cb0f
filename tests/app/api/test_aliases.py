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
