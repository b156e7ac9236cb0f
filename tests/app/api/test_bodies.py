"""No body makes the service validate more than a batch of wrong items, or do it on the event loop."""

import asyncio
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from honestone_app.api import bodies, problems
from honestone_app.api.routing import StrictRoute
from tests.released.surface import alternatives, choices
from tests.support.client import refusal
from tests.support.in_process import InProcessService

MAX_BATCH = 20
NULLS = [None] * (MAX_BATCH + 1)
AS_JSON = {"Content-Type": "application/json"}


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    limits = {"max_batch": MAX_BATCH, "max_dimensions": MAX_BATCH}
    with InProcessService(tmp_path_factory.mktemp("bodies"), worker=False, **limits) as service:
        yield service


def too_long(schema, schemas):
    """For each list or object in the schema, a value in which that one is longer than a batch, and all wrong."""
    for member in alternatives(schema, schemas):
        if member.get("type") == "array":
            yield NULLS
            yield from ([inner] for inner in too_long(member.get("items", {}), schemas))
        elif member.get("type") == "object":
            properties = member.get("properties", {})
            kind = {name: choices(properties[name])[0] for name in ("kind", "method") if name in properties}
            yield {f"key-{number}": None for number in range(len(NULLS))}
            if isinstance(values := member.get("additionalProperties"), dict):
                properties = {"key": values}
            for name, child in properties.items():
                yield from (kind | {name: inner} for inner in too_long(child, schemas))


def test_every_list_of_every_route_is_measured_or_stops_at_its_first_fault(api, monkeypatch):
    fault_counts = []
    monkeypatch.setattr(problems, "_describe_faults", lambda faults: fault_counts.append(len(faults)) or "Invalid.")
    document, tried = api.get("/openapi.json"), set()
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            schema = operation.get("requestBody", {}).get("content", {}).get("application/json", {}).get("schema", {})
            for body in too_long(schema, document["components"]["schemas"]):
                fault_counts.clear()
                detail = refusal(api.http.request(method, path, json=body), 422)
                is_measured = f"limited to {MAX_BATCH} " in detail or f"has {len(NULLS)} parameters" in detail
                assert is_measured or 0 < sum(fault_counts) < MAX_BATCH / 2, (path, body, detail)
                if isinstance(body, dict):
                    tried |= {(path, name, is_measured) for name in body}
    assert {("/embeddings/lookup", "nodes", True), ("/jobs", "motifs", True), ("/jobs", "labels", False)} <= tried


def test_a_huge_batch_is_refused_without_being_parsed(api, monkeypatch):
    monkeypatch.setattr(bodies, "_parse", None)
    reply = api.http.post("/embeddings/lookup", content=b'{"nodes": [%bnull]}' % (b"null, " * 10**6), headers=AS_JSON)
    assert "limited to 20 in one request (`max_batch`), and this body holds about 1000002" in refusal(reply, 422)


def test_commas_in_ids_are_not_items(api):
    refusal(api.http.post("/embeddings/lookup", json={"job": "absent", "nodes": ['\\",[' * 200] * MAX_BATCH}), 404)


def test_a_large_body_is_read_in_a_thread_and_as_a_small_one_is(api, monkeypatch):
    validate, is_on_loop = StrictRoute._valid, []

    def validate_and_note(route, body):
        is_on_loop.append(asyncio._get_running_loop() is not None)
        return validate(route, body)

    monkeypatch.setattr(StrictRoute, "_valid", validate_and_note)
    edges = rb'{"edges": [[1.10, "\ud83d\ude00"], {"source": 7, "target": "\\u0000"}]}'
    for padding in (b"", b" " * bodies.LARGE_BYTES):
        preview = api.call("POST", "/graphs/preview", content=edges + padding, headers=AS_JSON)
        assert preview["first_edges"] == [["1.10", "😀"], ["7", "\\u0000"]]
    assert is_on_loop == [True, False]


@pytest.mark.parametrize("text", [r"\u0000", r"\uD83D", r"\ude00", r"\\ud83d\ude00", r"\ud83d\\\ude00"])
def test_text_that_cannot_be_stored(api, text):
    assert "NUL" in refusal(api.http.post("/jobs", content=f'{{"graph": "{text}"}}', headers=AS_JSON), 422)


@pytest.mark.parametrize("body", [{"job": "x" * 10**5, "nodes": []}, {"x" * 10**5: 1, "nodes": []}])
def test_an_error_quotes_little_of_a_long_input(api, body):
    reply = api.http.post("/embeddings/lookup", json=body)
    assert len(reply.content) < problems.MAX_DETAIL_CHARACTERS + 200
    assert reply.json()["detail"].endswith(("lists the jobs.", "/docs lists them."))


@given(st.lists(st.text('\\",[{a'), min_size=1))
def test_counting_values_skips_strings(texts):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(bodies, "SCAN_BYTES", 7)
        assert bodies.count_values(json.dumps(texts).encode()) == len(texts)
