"""Two services with a catalogue and a bucket in common, and no disk. Only the first has a worker."""

import math
import os
import shutil
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from honestone_app.demo import demo_edges
from honestone_app.jobs.result_cache import COMMIT_SECONDS, FRESH_SECONDS
from honestone_app.store.bucket import requests
from tests.support.client import as_csv, refusal
from tests.support.in_process import InProcessService
from tests.support.servers import eventually


@pytest.fixture(scope="module")
def pair(object_store, postgres, tmp_path_factory):
    folder, url = tmp_path_factory.mktemp("machines"), object_store.new_url()
    shared = {"store_url": url, "database_url": postgres.new_database()}
    with ExitStack() as stack, pytest.MonkeyPatch.context() as patch:
        patch.setattr("honestone_app.api.app.HOUSEKEEPING_SECONDS", 0.2)
        patch.setattr("honestone_workers.preparing.MIN_COUNTING_SECONDS", math.inf)  # or a slow machine keeps counts
        first = stack.enter_context(InProcessService(folder / "first", **shared))
        second = stack.enter_context(InProcessService(folder / "second", worker=False, **shared))
        graph = second.api.graph(demo_edges())
        yield SimpleNamespace(first=first, second=second, url=url, graph=graph, job=second.api.run(graph))


def cached(machine):
    return {place.name.partition(".")[0] for place in machine.store.files.bucket.cache.places()}


def job_behind(machine, alias):
    return machine.api.about("embeddings", "hub-0", job=alias)["job"]


def stage_once_computed(machine, job):
    state = machine.api.get(f"/jobs/{job}")
    stage = (state["progress"] or {}).get("stage")
    return state["error"] or (stage if stage in ("distributing", "done") else None)


def test_both_answer_alike(pair):
    first, second = (machine.api.about("neighbours", "hub-0", job=pair.job) for machine in (pair.first, pair.second))
    assert first == second
    assert {hit["node"] for hit in first["neighbours"][:2]} == {"hub-3", "hub-6"}
    assert {path.name for path in pair.second.data.iterdir()} == {"cache", "uploads"}


def test_a_version_and_a_job_need_nothing_that_a_machine_had(pair):
    for machine in (pair.first, pair.second):
        shutil.rmtree(machine.data)
    version = pair.first.api.upload(as_csv([("hub-0", "newcomer")]), parent=pair.graph)
    shutil.rmtree(pair.first.data)
    applied = pair.second.api.run(version["id"], model=pair.job)
    assert pair.second.api.about("neighbours", "newcomer", job=applied)["neighbours"][0]["node"].startswith("customer")


def test_a_file_that_is_cut_short_under_an_open_result_is_fetched_again(pair):
    before = pair.second.api.about("embeddings", "stop-7", job=pair.job)
    time.sleep(FRESH_SECONDS)
    for file in pair.second.data.glob(f"cache/*.{pair.job}.1/files/*.npy"):
        os.truncate(file, 10)
    assert pair.second.api.about("embeddings", "stop-7", job=pair.job) == before


def test_an_alias_switches_on_every_machine_at_once_and_only_when_each_has_the_result(pair, monkeypatch):
    pair.first.api.call("PUT", "/aliases/live", json={"job": pair.job})
    download, may_download = requests.download, threading.Event()
    monkeypatch.setattr(requests, "download", lambda *arguments: may_download.wait(60) and download(*arguments))
    try:
        newer = pair.first.api.submit(pair.graph, alias="live", seed=1)
        assert eventually(lambda: stage_once_computed(pair.first, newer)) == "distributing"
        assert job_behind(pair.first, "live") == job_behind(pair.second, "live") == pair.job
    finally:
        may_download.set()
    assert pair.first.api.wait(newer)["status"] == "succeeded"
    monkeypatch.delattr(requests, "download")
    assert job_behind(pair.second, "live") == newer

    time.sleep(2 * COMMIT_SECONDS)  # until the second machine reuses its answers again
    with ThreadPoolExecutor(1) as pool:
        moving = pool.submit(pair.first.api.call, "PUT", "/aliases/live", json={"job": pair.job})
        while pair.first.store.aliases.get("live").job == newer and not moving.done():
            job_behind(pair.second, "live")
        assert job_behind(pair.second, "live") == moving.result()["job"] == pair.job


def test_an_alias_stays_if_a_machine_cannot_fetch_the_result(pair, monkeypatch):
    def with_no_room(*arguments):
        raise OSError(28, os.strerror(28))

    pair.first.api.call("PUT", "/aliases/kept", json={"job": pair.job})
    unfetched = pair.first.api.run(pair.graph, seed=2)
    monkeypatch.setattr(requests, "download", with_no_room)
    assert "No space left" in refusal(pair.first.api.http.put("/aliases/kept", json={"job": unfetched}), 503)
    assert "The alias has not moved" in pair.first.api.failure(pair.graph, alias="kept", seed=3)
    assert job_behind(pair.second, "kept") == pair.job


def test_a_deleted_graph_leaves_the_bucket_and_stops_answering_everywhere(pair, object_store):
    graph = pair.first.api.graph("a-b b-c c-a c-d")
    job = pair.first.api.finish(graph)
    stored = sum(object_store.sizes(f"{pair.url}/graphs/{graph}").values())
    assert stored == job["stored_bytes"] + pair.second.api.get(f"/graphs/{graph}")["stored_bytes"]
    pair.second.api.about("embeddings", "a", job=job["id"])
    pair.first.api.call("DELETE", f"/graphs/{graph}")
    refusal(pair.second.api.http.get(f"/embeddings/a?job={job['id']}"), 404)
    assert [key for key in object_store.sizes(pair.url) if graph in key] == []


def test_a_cache_that_is_past_its_bound_gives_up_idle_results(pair, start_service, monkeypatch):
    monkeypatch.setattr("honestone_app.jobs.result_cache.IDLE_SECONDS", 0.5)
    shared = {"store_url": pair.url, "database_url": str(pair.first.store.engine.url)}
    small = start_service(worker=False, max_cache_bytes=1000, lost_after_seconds=0.1, **shared)
    for _ in range(2):
        assert job_behind(small, pair.job) == pair.job
        eventually(lambda: cached(small) == set())
