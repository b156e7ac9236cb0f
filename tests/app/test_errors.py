"""Each error's code, as a client sees it. The codes of kills and time limits are tested with those faults."""

import errno
import json
from pathlib import Path

import pytest

import honestone
from honestone.errors import OptionError
from honestone_app.api.bodies import ExactRequest
from honestone_app.errors import ERROR_CODES, ConflictError
from honestone_app.store.files import Files
from honestone_app.store.graphs import Graphs
from honestone_app.store.jobs import MAX_ATTEMPTS
from honestone_app.store.requests import Requester
from tests.support.client import refusal
from tests.support.servers import eventually

DISK_FULL = OSError(errno.ENOSPC, "No space left on device")


class UnlistedConflictError(ConflictError):
    pass


def raising(error):
    def method(*arguments):
        raise error

    return method


@pytest.mark.parametrize("route", ["/jobs", "/links/score"])
@pytest.mark.parametrize("body", ["", '{"graph": "g"}'])
def test_a_body_that_is_not_sent_as_json_is_told_the_header(api, route, body):
    reply = api.http.post(route, content=body, headers={"Content-Type": "application/x-www-form-urlencoded"})
    assert (reply.status_code, reply.json()["code"]) == (422, "invalid_option")
    assert reply.json()["detail"] == "Send a JSON object, with `Content-Type: application/json`."


def test_the_schema_and_the_manual_list_every_code(api):
    schemas = api.get("/openapi.json")["components"]["schemas"]
    assert schemas["Problem"]["properties"]["code"]["enum"] == ERROR_CODES
    manual = (Path(__file__).parents[2] / "docs" / "service.md").read_text()
    assert [code for code in ERROR_CODES if f"| `{code}` |" not in manual] == []


def test_the_librarys_errors_have_the_same_codes():
    with pytest.raises(honestone.InputError) as raised:
        honestone.read_graph([])
    assert raised.value.code == "invalid_input"


def test_mistaken_requests(api):
    refusal(api.http.get("/nothing"), 404, "not_found")
    refusal(api.http.get("/graphs/nothing"), 404, "not_found")
    refusal(wrong_method := api.http.put("/graphs"), 405, "method_not_allowed")
    assert "allow" in wrong_method.headers
    refusal(api.http.get("/graphs", headers={"Origin": "null"}), 403, "forbidden")
    refusal(api.try_upload("a,b\nb\nc,d\n"), 422, "invalid_input")
    for query in ("limit=0", "limt=1", "cursor=x", "cursor=%00"):
        refusal(api.http.get(f"/graphs?{query}"), 422, "invalid_option")
    refusal(api.try_job("graph", dimensions=0), 422, "invalid_option")
    refusal(api.try_upload("a,b\n", seperator=","), 422, "invalid_option")


def test_limits_and_a_missing_worker(start_service):
    api = start_service(worker=False, max_json_bytes=100, max_queued_jobs=1).api
    refusal(api.http.get("/ready"), 503, "unavailable")
    for announced_or_chunked in (b" " * 101, iter([b" " * 101])):
        refusal(api.http.post("/jobs", content=announced_or_chunked), 413, "too_large")
    graph = api.graph("a-b")
    refusal(api.http.get(f"/embeddings/a?job={api.submit(graph)}"), 409, "conflict")
    refusal(api.try_job(graph), 429, "queue_full")


@pytest.mark.parametrize(
    ("error", "status", "code"),
    [
        (DISK_FULL, 507, "disk_full"),
        (PermissionError(errno.EACCES, "Permission denied"), 500, "unexpected"),
        (KeyError("a bug"), 500, "unexpected"),
        (UnlistedConflictError("A subclass has its base's status."), 409, "conflict"),
    ],
)
def test_a_fault_in_a_route(api, monkeypatch, error, status, code):
    monkeypatch.setattr(Graphs, "page", raising(error))
    refusal(api.http.get("/graphs"), status, code)


def test_a_body_that_cannot_be_received(api, monkeypatch):
    monkeypatch.setattr(ExactRequest, "body", raising(ConnectionResetError()))
    refusal(api.try_job("graph"), 400, "bad_request")


def test_a_graph_from_a_newer_release(service, api):
    graph = api.graph("a-b")
    manifest = service.data / "graphs" / graph / "graph" / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"format": 999}))
    refusal(api.try_job(graph), 503, "newer_format")


def test_a_job_has_a_code_only_if_it_failed(api):
    graph = api.graph("a-b b-c")
    assert api.finish(graph)["error_code"] is None
    assert api.wait(api.submit(graph, method="hone", motifs=["clique"]))["error_code"] == "invalid_input"


@pytest.mark.parametrize(
    ("error", "code"),
    [
        (OptionError("No."), "invalid_option"),
        (MemoryError(), "out_of_memory"),
        (DISK_FULL, "disk_full"),
        (KeyError("a bug"), "unexpected"),
    ],
)
def test_a_fault_in_a_job(api, monkeypatch, error, code):
    monkeypatch.setattr(Files, "write_result", raising(error))
    job = api.wait(api.submit(api.graph("a-b")))
    assert (job["status"], job["error_code"]) == ("failed", code)


@pytest.mark.parametrize(
    ("content", "error", "code"),
    [
        (b"a,b\nb\nc,d\n", None, "invalid_input"),
        (b"a,b\nb,c\n", DISK_FULL, "disk_full"),
        (b"a,b\nb,c\n", KeyError("a bug"), "unexpected"),
    ],
)
def test_a_fault_in_an_upload(api, monkeypatch, content, error, code):
    if error:
        monkeypatch.setattr(Files, "adopt_graph", raising(error))
    reply = api.http.post("/graphs", files={"file": content}, headers={"Prefer": "respond-async"})
    graph = api.get(reply.headers["location"], wait=60)
    assert (graph["status"], graph["error_code"]) == ("failed", code)


def test_work_that_sends_no_heartbeat(start_service):
    service = start_service(worker=False, lost_after_seconds=0.1)
    service.store.graphs.begin("silent", "an upload that nobody is reading", Requester())
    job = service.store.jobs.add("silent", "embed", {}, Requester())
    for _ in range(MAX_ATTEMPTS):
        eventually(lambda: service.store.jobs.claim(service.store.jobs.get(job.id), "a worker that says nothing more"))
    for path in (f"/jobs/{job.id}", "/graphs/silent"):
        assert service.api.get(path, wait=60)["error_code"] == "worker_lost"
