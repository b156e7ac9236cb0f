"""A service in real processes, whose jobs are forked and whose object store stops answering."""

import shutil
from pathlib import Path

import pytest

from honestone_app.demo import demo_edges
from tests.support.client import refusal
from tests.support.servers import Deployment, eventually, frozen, kill


@pytest.fixture(scope="module")
def url(object_store):
    return object_store.new_url()


@pytest.fixture(scope="module")
def service(url, tmp_path_factory):
    running = Deployment(
        tmp_path_factory.mktemp("bucket"), store_url=url, store_timeout_seconds=2, lost_after_seconds=60
    ).start()
    yield running
    running.close()


@pytest.fixture(scope="module")
def graph(service):
    return service.api.graph(demo_edges())


@pytest.fixture
def attempts_stored(object_store, url, graph):
    return lambda job: {key.partition("/")[0] for key in object_store.sizes(f"{url}/graphs/{graph}") if job in key}


def has_started_the_aws_library(process):
    return any(name.read_text().startswith("Aws") for name in Path(f"/proc/{process.pid}/task").glob("*/comm"))


def test_a_worker_forks_jobs_with_no_s3_client_of_its_own_and_outlives_its_deputy(service, graph, attempts_stored):
    (worker,), (deputy,) = service.worker_processes(), service.job_processes()
    service.api.run(graph)
    assert (has_started_the_aws_library(worker), has_started_the_aws_library(deputy)) == (False, True)
    kill(deputy)
    shutil.rmtree(service.data / "cache")
    job = service.api.run(graph, kind="motifs")
    assert attempts_stored(job) == {f"{job}.1"}


def test_while_the_store_is_lost_what_is_cached_is_served_and_jobs_wait(service, graph, object_store, attempts_stored):
    api = service.api
    cached, uncached = api.run(graph), api.run(graph, seed=1)
    shutil.rmtree(service.data / "cache" / f"{graph}.{uncached}.1")
    with object_store.frozen():
        waiting = api.submit(graph, seed=2)
        assert "is not answering" in refusal(api.http.get(f"/embeddings/hub-0?job={uncached}"), 503, "unavailable")
        refusal(api.http.get("/ready"), 503)
        refusal(api.http.delete(f"/graphs/{graph}"), 503)
        refusal(api.http.put("/aliases/live", json={"job": uncached}), 503)
        assert api.about("embeddings", "hub-0", job=cached)["job"] == cached
        assert api.get(f"/jobs/{waiting}")["status"] == "queued"
    assert (api.wait(waiting)["status"], attempts_stored(waiting)) == ("succeeded", {f"{waiting}.1"})
    eventually(lambda: api.http.get(f"/embeddings/hub-0?job={uncached}").is_success)


def test_a_store_that_is_lost_during_a_job_costs_no_attempt(service, graph, object_store, url):
    (worker,), idle = service.worker_processes(), set(service.job_processes())
    job = service.api.submit(graph, seed=3)
    (process,) = eventually(lambda: set(worker.children()) - idle)
    with frozen(process):
        object_store.process.suspend()
    try:
        eventually(lambda: service.api.http.get("/ready").status_code == 503)
        assert service.api.get(f"/jobs/{job}")["status"] == "running"
    finally:
        object_store.process.resume()
    ended = service.api.wait(job)
    assert ended["status"] == "succeeded"
    assert ended["stored_bytes"] == sum(object_store.sizes(f"{url}/graphs/{graph}/{job}.1").values())
