import gzip

from tests.support.client import refusal


def test_an_upload_is_described_listed_and_deleted(service, api):
    graph = api.upload(gzip.compress(b"From;To\na;b\nb;a\na;b\na;a\nb;c\nc;a\n"), "may.csv.gz", {"nodes": "id\nz\n"})
    counts = ("nodes", "edges", "self_loops_dropped", "duplicates_merged")
    assert (graph["name"], graph["status"], *map(graph.get, counts)) == ("may.csv.gz", "ready", 4, 3, 1, 2)
    assert graph["read_as"].items() >= {"separator": "semicolon", "header": True, "compression": "gzip"}.items()
    assert api.get(f"/graphs/{graph['id']}") == api.get("/graphs")["items"][0] == graph

    job = api.run(graph["id"])
    api.call("DELETE", f"/graphs/{graph['id']}")
    for path in (f"/graphs/{graph['id']}", f"/jobs/{job}", f"/embeddings/a?job={job}"):
        refusal(api.http.get(path), 404)
    assert not list(service.data.rglob(f"*{graph['id']}*"))


def test_pages_cover_the_list_once(api):
    made = [api.graph("a-b") for _ in range(5)]
    first = api.get("/graphs", limit=3)
    second = api.get("/graphs", limit=2, cursor=first["next"])
    assert [graph["id"] for graph in first["items"] + second["items"]] == made[::-1]
    refusal(api.http.get("/graphs?cursor=x"), 422)
