"""Receiving and previewing uploads, and their limits."""

import gzip
import resource

import pytest

from tests.support.client import refusal


def test_a_preview_stores_nothing(start_service):
    service = start_service(worker=False)
    preview = service.api.call(
        "POST", "/graphs/preview", files={"file": ("e.csv", "Friends\n\nfrom;to;weight\nb;007;2\na;b;1\n")}
    )
    assert preview["first_edges"] == [["b", "007"], ["a", "b"]]
    assert (preview["read_as"]["separator"], preview["nodes"]) == ("semicolon", 3)
    assert "ignored: 'weight'" in preview["warnings"][-1]
    assert not [*service.data.glob("*/preview*"), *service.data.glob("graphs/*/")]


def test_limits_hold_under_a_cap_on_memory_and_time(deploy):
    limits = {"max_upload_bytes": "2MB", "max_unpacked_bytes": "50MB", "max_whole_bytes": "1MB", "max_json_bytes": 1000}
    service = deploy(redis=True, workers=0, **limits)  # with Redis, `serve` starts no worker
    api = service.api
    api.graph("a-b")
    for process in [service.server, *service.server.children()]:  # the children that parse inherit this
        process.rlimit(resource.RLIMIT_DATA, (process.memory_info().data + 2**30,) * 2)
        process.rlimit(resource.RLIMIT_CPU, (int(sum(process.cpu_times()[:2])) + 20,) * 2)

    assert "`max_upload_bytes`" in refusal(api.try_upload(b"a,b\n" * 600_000), 413)
    assert "`max_unpacked_bytes`" in refusal(api.try_upload(gzip.compress(b"a,b\n" * 2**20) * 400), 413)
    assert "`max_whole_bytes`" in refusal(api.try_upload(gzip.compress(b"<graphml>" + b" " * 2**21)), 413)
    assert "2048 bytes" in refusal(api.try_upload("from,to\na," + "b" * 2049), 422)
    assert "claims" in refusal(api.try_upload("9000000000 9000000000 1\n1 2\n", "g.mtx"), 422)
    chunked = api.http.post("/jobs", content=iter([b" " * 600] * 2), headers={"content-type": "application/json"})
    assert "`max_json_bytes`" in refusal(chunked, 413)
    assert not list(service.data.glob("uploads/*"))


@pytest.mark.parametrize("ending", [b"", b"\r\n--x"])
def test_a_form_that_is_cut_off_is_refused(api, ending):
    body = b'--x\r\nContent-Disposition: form-data; name="file"; filename="e"\r\n\r\na,b\nb,c' + ending
    reply = api.http.post("/graphs", content=body, headers={"content-type": "multipart/form-data; boundary=x"})
    assert "cut off" in refusal(reply, 422)


def test_json_numbers_are_ids_by_their_digits(api):
    body = '{"edges": [[9007199254740993, 1.10], [" 007 ", 7]], "name": "numbers"}'
    graph = api.call("POST", "/graphs", content=body, headers={"content-type": "application/json"})
    assert set(api.vectors(api.run(graph["id"]))) == {"9007199254740993", "1.10", "007", "7"}


def test_an_unreadable_file_leaves_nothing_behind(service, api):
    before = api.get("/graphs"), set(service.data.rglob("graph*"))
    assert "Line 3" in refusal(api.try_upload("source,target\na,b\nc\nd,e\n"), 422)
    assert (api.get("/graphs"), set(service.data.rglob("graph*"))) == before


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


def test_bad_features_are_refused_over_http(api):
    assert "node 'c'" in refusal(api.try_upload("a,b\nb,c\n", tables={"features": "id,x\na,1\nb,2\nc,l2\n"}), 422)
