"""Limits, retries, logs, metrics and backups."""

import json
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.support.client import as_csv, refusal
from tests.support.graphs import random_edges
from tests.support.servers import BIN, Deployment, eventually

SLOW = {"method": "hone", "steps": 16, "local_dimensions": 16}
LIMITS = {
    "max_dimensions": 512,
    "max_neighbours": 5,
    "max_batch": 3,
    "max_json_bytes": "1KB",
    "max_upload_bytes": "5MB",
    "max_queued_jobs": 2,
    "max_parallel_jobs": 1,
    "max_job_seconds": 2,
    "max_job_bytes": "1GB",
}


@pytest.fixture(scope="module")
def limited(tmp_path_factory):
    service = Deployment(tmp_path_factory.mktemp("limited"), arguments=["--processes", 2], **LIMITS).start()
    yield service
    service.close()


def metric(api, name, **labels):
    samples = [
        sample for family in text_string_to_metric_families(api.http.get("/metrics").text) for sample in family.samples
    ]
    return sum(sample.value for sample in samples if sample.name == name and labels.items() <= sample.labels.items())


def test_limits_on_requests(limited):
    api = limited.api
    graph = api.graph("a-b b-c")
    job = api.run(graph)
    assert "limited to 512" in refusal(api.try_job(graph, dimensions=513), 422)
    assert "limited to 5" in refusal(api.http.get(f"/neighbours/a?k=6&job={job}"), 422)
    for path, body in {"/embeddings/lookup": {"nodes": ["a"] * 4}, "/links/score": {"pairs": [["a", "b"]] * 4}}.items():
        assert "limited to 3" in refusal(api.http.post(path, json={"job": job, **body}), 422)
    assert "max_json_bytes" in refusal(api.http.post("/jobs", content=iter([b" " * 2000])), 413)
    assert api.status_of_unsent_body("/graphs", 5_000_001) == 413


def test_a_full_queue_and_a_job_past_its_time(limited):
    api = limited.api
    large, small = api.upload(as_csv(random_edges(30_000)))["id"], api.graph("a-b")
    slow = api.submit(large, **SLOW)
    eventually(limited.job_processes)
    waiting, refused = [api.submit(small), api.submit(small)], api.try_job(small)
    assert "max_queued_jobs" in refusal(refused, 429)
    assert refused.headers["retry-after"] == "10"
    assert "time limit of 2 s" in api.wait(slow)["error"]
    assert api.wait(slow)["error_code"] == "time_limit"
    assert [api.wait(job)["status"] for job in waiting] == ["succeeded", "succeeded"]


def test_a_job_that_cannot_fit_is_refused_with_what_to_lower(limited):
    api = limited.api
    graph = api.upload(as_csv((node, node + 1) for node in range(0, 600_000, 2)))["id"]
    wanted = {"graph": graph, "method": "graphstone", "dimensions": 512}
    estimate = api.post("/jobs/estimate", **wanted)
    assert (estimate["fits"], estimate["available_bytes"]) == (False, 10**9)
    assert estimate["memory_bytes"] > 600_000 * 512 * 4
    assert "Lower `dimensions` to 128" in refusal(api.try_job(graph, method="hone", dimensions=512), 422)
    assert api.post("/jobs/estimate", graph=graph, dimensions=16)["fits"]


def test_metrics_add_up_over_the_processes(limited):
    def ask(number):
        return httpx.get(f"{limited.api.address}/aliases/absent", trust_env=False, verify=False).status_code

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(ask, range(40))) == {404}
    eventually(
        lambda: metric(limited.api, "honestone_request_seconds_count", route="/aliases/{name}", status="404") == 40
    )
    assert metric(limited.api, "honestone_workers") == 1
    assert metric(limited.api, "honestone_jobs") == len(limited.api.get("/jobs")["items"])


def test_the_log_is_json_and_ties_a_job_to_its_request(limited):
    api = limited.api
    reply = api.http.post("/jobs", json={"graph": api.graph("a-b")}, headers={"X-Request-ID": "mine-1"})
    job = api.wait(reply.json()["id"])["id"]
    assert reply.headers["x-request-id"] == "mine-1"

    def events():
        return [event for event in map(json.loads, limited.log.read_text().splitlines()) if event.get("job") == job]

    eventually(lambda: len(events()) == 3)
    assert {(event["message"], event.get("request")) for event in events()} == {
        ("Job accepted", "mine-1"),
        ("Job started", None),
        ("Job ended", None),
    }


def test_deleting_a_graph_under_a_download_is_safe(api):
    graph = api.upload(as_csv(random_edges(20_000)))
    with api.http.stream("GET", f"/jobs/{api.run(graph['id'])}/files/embeddings.csv") as download:
        api.call("DELETE", f"/graphs/{graph['id']}")
        assert download.read().count(b"\n") == graph["nodes"] + 1


def test_a_backup_of_a_running_service_restores(limited, start_service, tmp_path):
    """As docs/operations.md says: the catalogue first, then the graphs."""
    job = limited.api.run(limited.api.graph("a-b b-c"))
    limited.api.call("PUT", "/aliases/backed-up", json={"job": job})
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(limited.data / "catalogue.sqlite")) as catalogue:
        catalogue.execute("VACUUM INTO ?", [str(tmp_path / "data" / "catalogue.sqlite")])
    shutil.copytree(limited.data / "graphs", tmp_path / "data" / "graphs")

    restored = start_service(worker=False).api
    for path in ("/graphs", "/jobs", "/embeddings/a?job=backed-up"):
        assert restored.call("GET", path) == limited.api.call("GET", path)


def test_the_health_check_sees_only_a_live_worker(limited, tmp_path):
    assert limited.spawn(BIN / "honestone-worker", "--check").wait() == 0
    assert Deployment(tmp_path).spawn(BIN / "honestone-worker", "--check").wait() == 1
