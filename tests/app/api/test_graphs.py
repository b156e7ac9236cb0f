import gzip

import pytest

from tests.support.client import refusal


def test_an_upload_is_described_listed_and_deleted(deployments, api):
    graph = api.upload(gzip.compress(b"From;To\na;b\nb;a\na;b\na;a\nb;c\nc;a\n"), "may.csv.gz", {"nodes": "id\nz\n"})
    counts = ("nodes", "edges", "self_loops_dropped", "duplicates_merged")
    assert (graph["name"], graph["status"], *map(graph.get, counts)) == ("may.csv.gz", "ready", 4, 3, 1, 2)
    assert graph["read_as"].items() >= {"separator": "semicolon", "header": True, "compression": "gzip"}.items()
    assert api.get(f"/graphs/{graph['id']}") == api.get("/graphs")["items"][0] == graph

    job = api.run(graph["id"])
    api.call("DELETE", f"/graphs/{graph['id']}")
    for path in (f"/graphs/{graph['id']}", f"/jobs/{job}", f"/embeddings/a?job={job}"):
        refusal(api.http.get(path), 404)
    assert not list(deployments("local").data.rglob(f"*{graph['id']}*"))


def test_pages_cover_the_list_once(api):
    made = [api.graph("a-b") for _ in range(5)]
    first = api.get("/graphs", limit=3)
    second = api.get("/graphs", limit=2, cursor=first["next"])
    assert [graph["id"] for graph in first["items"] + second["items"]] == made[::-1]
    refusal(api.http.get("/graphs?cursor=x"), 422)


def test_json_numbers_are_ids_by_their_digits(api):
    body = '{"edges": [[9007199254740993, 1.10], [" 007 ", 7]], "name": "numbers"}'
    graph = api.call("POST", "/graphs", content=body, headers={"content-type": "application/json"})
    assert set(api.vectors(api.run(graph["id"]))) == {"9007199254740993", "1.10", "007", "7"}


def test_an_unreadable_file_leaves_nothing_behind(deployments, api):
    before = api.get("/graphs"), set(deployments("local").data.rglob("graph*"))
    assert "Line 3" in refusal(api.try_upload("source,target\na,b\nc\nd,e\n"), 422)
    assert (api.get("/graphs"), set(deployments("local").data.rglob("graph*"))) == before


@pytest.mark.parametrize(
    ("request_options", "said"),
    [
        ({"json": {"edges": [], "nodes": ["z"]}}, "no edges"),
        ({"json": {"edges": [["a", "b", "c"]]}}, "`edges.0`"),
        ({"json": {"edges": [["a", " "]]}}, "an id is one line"),
        ({"json": {"edges": [["a", None]]}}, "`edges.0.1`"),
        ({"content": "{", "headers": {"content-type": "application/json"}}, "not JSON"),
        ({"content": "a,b"}, "multipart/form-data"),
        ({"files": {"nodes": ("n", "a")}}, "no `file`"),
        ({"files": {"file": (None, "edges.csv")}}, "-F file=@PATH"),
        ({"files": [("file", ("e", "a,b")), ("file", ("e", "b,c"))]}, "twice"),
        ({"files": {"file": ("e", "a,b")}, "data": {"seperator": ","}}, "`seperator`: no such parameter"),
        ({"files": {"file": ("e", "a,b")}, "data": {"encoding": "zip"}}, "`encoding`"),
        ({"files": {"file": ("e", "a,b")}, "data": {"source_type": "user"}}, "or neither"),
    ],
)
def test_bad_requests_say_why(api, request_options, said):
    assert said in refusal(api.http.post("/graphs", **request_options), 422)
