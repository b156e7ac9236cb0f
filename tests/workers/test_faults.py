"""Real kills of real processes. Whatever dies, an accepted job ends, and publishes once."""

import subprocess
import time
from contextlib import suppress
from functools import cache

import numpy as np
import psutil
import pytest

from honestone.data.storage import MANIFEST
from tests.support.client import as_csv, refusal
from tests.support.graphs import random_edges
from tests.support.servers import eventually, kill

NODES = 8_000
JOB = {"method": "hone", "steps": 3}  # half a second or so, which is long enough to be caught
ENDLESS = {"method": "hone", "steps": 16, "local_dimensions": 32}
LARGE_EDGES = as_csv(random_edges(30_000))


class Victim:
    """A service with a graph, and the vectors that an undisturbed job gave."""

    def __init__(self, service):
        self.service, self.api = service, service.api
        self.graph = self.api.upload(as_csv(random_edges(NODES)))["id"]
        self.large_graph = self.api.upload(LARGE_EDGES)["id"]
        self.first_job = self.api.run(self.graph, **JOB)
        self._expected = self._vectors(self.first_job)

    def start_job(self, until_saving=False):
        """The job and its process, which is stopped, so that the job cannot end before it is harmed.

        On a busy machine a job may get past the moment unseen, and then another is tried.
        """
        for _ in range(10):
            job = self.api.submit(self.graph, **JOB)
            if process := self._catch(job, until_saving):
                return job, process
            self.api.wait(job)
        pytest.fail("no job was caught in time")

    def _catch(self, job, until_saving):
        eventually(lambda: self.service.job_processes() or self._is_saved(job))
        for process in self.service.job_processes():
            with suppress(psutil.NoSuchProcess):
                while until_saving and not self._folder_of(job).exists():
                    time.sleep(0.001)
                process.suspend()
                if not self._is_saved(job):
                    return process
                process.resume()
        return None

    def _is_saved(self, job):
        return (self._folder_of(job) / MANIFEST).exists()

    def _folder_of(self, job):
        return self.service.data / "graphs" / self.graph / f"{job}.1"

    def check(self, job, attempts=None):
        ended = self.api.wait(job)
        assert ended["status"] == "succeeded", ended
        assert np.array_equal(self._vectors(job), self._expected)
        eventually(lambda: len(self.service.attempts_of(job)) == 1)
        assert attempts is None or self.service.attempts_of(job) == [f"{job}.{attempts}"]

    def _vectors(self, job):
        rows = self.api.post("/embeddings/lookup", job=job, nodes=list(range(0, NODES, 25)))["embeddings"]
        return np.array([row["vector"] for row in rows])


@pytest.fixture(scope="module")
def victims(deployments):
    """On the shared services, so each test must leave its service running."""
    return cache(lambda name: Victim(deployments(name)))


@pytest.fixture(params=["local", "rq"])
def victim(victims, request):
    return victims(request.param)


@pytest.fixture
def shared(victims):
    return victims("rq")


@pytest.mark.parametrize("stage", ["starting", "computing", "saving"])
def test_a_killed_job_runs_again(victim, stage):
    job, process = victim.start_job(until_saving=stage == "saving")
    while stage == "computing" and not victim.api.get(f"/jobs/{job}")["progress"]:
        process.resume()  # only for a moment, or a fast machine would finish the job before its first heartbeat
        time.sleep(0.002)
        process.suspend()
        time.sleep(0.02)
    process.kill()
    victim.check(job, attempts=2)


def test_a_job_that_is_always_killed_fails_for_want_of_memory(victim):
    job = victim.api.submit(victim.large_graph, **ENDLESS)
    while (ended := victim.api.get(f"/jobs/{job}"))["status"] != "failed":
        kill(*victim.service.job_processes())
    assert "after 3 attempts" in ended["error"]
    assert "out of memory" in ended["error"]
    assert ended["error_code"] == "out_of_memory"
    assert victim.service.attempts_of(job) == []


def test_a_killed_worker_takes_its_job_with_it_and_another_runs_that(victim):
    job, process = victim.start_job()
    victim.service.worker_processes()[0].kill()
    process.resume()
    if victim.service.redis:
        victim.service.start_worker()
    victim.check(job, attempts=2)
    assert not process.is_running() or process.status() == psutil.STATUS_ZOMBIE


def test_results_and_unfinished_jobs_outlive_a_crash_of_everything(victim):
    running, _ = victim.start_job()
    queued = victim.api.submit(victim.graph, **JOB)
    victim.service.close()
    victim.service.start()
    for job, attempts in ((victim.first_job, 1), (running, 2), (queued, 1)):
        victim.check(job, attempts)


def test_cancelling_stops_a_running_kernel(victim):
    job = victim.api.submit(victim.large_graph, **ENDLESS)
    (process,) = eventually(victim.service.job_processes)
    eventually(lambda: (victim.api.get(f"/jobs/{job}")["progress"] or {}).get("stage") == "local factors")
    victim.api.post(f"/jobs/{job}/cancel")
    eventually(lambda: not process.is_running(), seconds=2)
    assert victim.api.get(f"/jobs/{job}")["status"] == "cancelled"


def test_sigterm_stops_cleanly_and_the_job_is_not_lost(victim):
    service = victim.service
    job, process = victim.start_job()
    separate_workers = service.worker_processes() if service.redis else []
    for parent in (service.server, *separate_workers):
        parent.terminate()
        assert parent.wait(15) == 0
    assert not process.is_running()
    service.close()
    service.start()
    victim.check(job, attempts=2)


def test_a_job_goes_on_while_the_api_is_dead(shared):
    job, process = shared.start_job()
    kill(shared.service.server)
    process.resume()
    shared.service.start_server()
    eventually(lambda: shared.api.http.get("/health"))
    shared.check(job, attempts=1)


def test_a_frozen_worker_that_wakes_up_does_not_publish_again(shared):
    job, process = shared.start_job()
    (frozen,) = shared.service.worker_processes()
    frozen.suspend()
    shared.service.start_worker()
    shared.check(job, attempts=2)
    process.resume()
    frozen.resume()
    eventually(lambda: not process.is_running())
    shared.check(job, attempts=2)
    frozen.terminate()
    frozen.wait(15)


def test_jobs_are_recorded_while_redis_is_down_and_run_when_it_is_back_empty(shared):
    running, process = shared.start_job()
    queued = shared.api.submit(shared.graph, **JOB)
    kill(shared.service.redis)
    assert "Redis" in refusal(shared.api.http.get("/ready"), 503)
    recorded = shared.api.submit(shared.graph, **JOB)
    process.resume()
    shared.check(running, attempts=1)
    shared.service.start_redis()
    for job in (queued, recorded):
        shared.check(job, attempts=1)
    eventually(lambda: shared.api.http.get("/ready").is_success)


def test_a_job_outlives_a_crash_of_postgresql(shared, postgres):
    job, process = shared.start_job()
    postgres.crash()
    try:
        process.resume()
        for reply in (shared.api.http.get("/ready", timeout=5), shared.api.try_job(shared.graph)):
            assert "database" in refusal(reply, 503, "unavailable")
        assert "honestone_catalogue_up 0.0" in shared.api.http.get("/metrics").text
        eventually(lambda: not process.is_running())
    finally:
        postgres.start()
    shared.check(job, attempts=1)


def test_an_upload_whose_parser_is_killed_fails_and_leaves_nothing(victims):
    victim = victims("local")
    reply = victim.api.http.post(
        "/graphs", files={"file": LARGE_EDGES + LARGE_EDGES[14:] * 20}, headers={"Prefer": "respond-async"}
    )
    assert (reply.status_code, reply.json()["status"]) == (202, "loading")
    (forker,) = [child for child in victim.service.server.children() if "forkserver" in " ".join(child.cmdline())]
    kill(*eventually(forker.children))
    graph = victim.api.get(reply.headers["location"], wait=60)
    assert (graph["status"], "out of memory" in graph["error"]) == ("failed", True)
    assert graph["error_code"] == "out_of_memory"
    eventually(lambda: not list(victim.service.data.glob(f"*/{graph['id']}")))
    assert "could not be read" in refusal(victim.api.try_job(graph["id"]), 409)


def test_files_that_no_attempt_holds_are_cleared(victims):
    victim = victims("local")
    stray = victim.service.data / "graphs" / victim.graph / f"{victim.first_job}.7"
    stray.mkdir()
    victim.check(victim.first_job, attempts=1)


@pytest.fixture
def small_disk(tmp_path):
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=12m", "tmpfs", tmp_path], capture_output=True).returncode:
        pytest.skip("mounting a small disk needs root")
    yield tmp_path
    subprocess.run(["umount", "--lazy", tmp_path], check=True)


def test_a_full_disk_fails_what_does_not_fit_and_nothing_else(small_disk, start_service):
    service = start_service(small_disk)
    api = service.api
    graph = api.upload(LARGE_EDGES)["id"]
    assert "No space left" in api.failure(graph)
    assert "disk is full" in refusal(api.try_upload(LARGE_EDGES * 10), 507, "disk_full")
    assert len(api.about("embeddings", "1", job=api.run(graph, dimensions=8))["vector"]) == 8
    assert [len(list(service.data.glob(pattern))) for pattern in ("graphs/*/job_*", "uploads/*")] == [1, 0]
