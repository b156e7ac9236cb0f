"""A service in real processes, with jobs that a test can catch and harm."""

import time
from contextlib import suppress

import numpy as np
import psutil
import pytest

from honestone.data.storage import MANIFEST
from honestone_app.service import Service
from honestone_app.settings import Settings
from honestone_app.store import TenantStore
from tests.support.catalogues import add_job
from tests.support.client import as_csv
from tests.support.graphs import random_edges
from tests.support.servers import eventually

NODES = 8_000
WORKER_BYTES = 8 * 10**9
JOB = {"method": "hone", "steps": 2}  # a third of a second or so, which is long enough to be caught
ENDLESS = {"method": "hone", "steps": 16, "local_dimensions": 32}
LARGE_EDGES = as_csv(random_edges(30_000))


class Victim:
    """A service with two graphs, and the vectors that an undisturbed job gave."""

    def __init__(self, service):
        self.service, self.api = service, service.api
        urls = {name: service.environment.get(f"HONESTONE_{name.upper()}") for name in ("database_url", "redis_url")}
        self.settings = {**urls, "data": service.data}
        self._backstage = Service(Settings(**self.settings))
        self.store = self._backstage.store
        self.graph = self.api.upload(as_csv(random_edges(NODES)))["id"]
        self.large_graph = self.api.upload(LARGE_EDGES)["id"]
        self.first_job = self.api.run(self.graph, **JOB)
        self._expected = self._vectors(self.first_job)

    def submit_alone(self, graph, tenant="default", **params):
        """A job that is recorded as needing the whole worker, so that it runs beside no other."""
        job = add_job(TenantStore(self.store, tenant), graph=graph, memory=WORKER_BYTES, **params)
        if self._backstage.delivery:
            self._backstage.delivery.wake(1)
        return job.id

    def wait_for_stage(self, job, stage):
        eventually(lambda: (self.api.get(f"/jobs/{job}")["progress"] or {}).get("stage") == stage)

    def start_job(self, until_saving=False):
        """The job and its process, which is stopped, so that the job cannot end before it is harmed.

        On a busy machine a job may get past the moment unseen, and then another is tried.
        """
        for _ in range(10):
            job = self.submit_alone(self.graph, **JOB)
            if process := self.catch(job, until_saving):
                return job, process
            self.api.wait(job)
        pytest.fail("no job was caught in time")

    def catch(self, job, until_saving=False):
        """Stop the job's process, and return it. None means that the job got past the moment."""
        eventually(lambda: self.store.jobs.get(job).status != "queued")  # an earlier job's process is gone by then
        eventually(lambda: self._processes_of(job) or self._is_saved(job))
        for process in self._processes_of(job):
            with suppress(psutil.NoSuchProcess):
                while until_saving and not self._folder_of(job).exists():
                    time.sleep(0.001)
                process.suspend()
                if not self._is_saved(job):
                    return process
                process.resume()
        return None

    def _processes_of(self, job):
        """The children of the worker that has claimed it. Another worker may have children too."""
        claimant = self.store.jobs.get(job).worker or ""
        with suppress(psutil.NoSuchProcess):
            return [child for child in self.service.job_processes() if f":{child.ppid()}:" in claimant]
        return []

    def _is_saved(self, job):
        return (self._folder_of(job) / MANIFEST).exists()

    def _folder_of(self, job):
        return self.service.data / "graphs" / self.graph / f"{job}.1"

    def check(self, job, attempts=None, api=None):
        ended = (api or self.api).wait(job)
        assert ended["status"] == "succeeded", ended
        assert np.array_equal(self._vectors(job, api), self._expected)
        eventually(lambda: len(self.service.attempts_of(job)) == 1)
        assert attempts is None or self.service.attempts_of(job) == [f"{job}.{attempts}"]

    def wait_until_ready(self):
        eventually(lambda: self.api.http.get("/ready").is_success)

    def _vectors(self, job, api=None):
        rows = (api or self.api).post("/embeddings/lookup", job=job, nodes=list(range(0, NODES, 25)))["embeddings"]
        return np.array([row["vector"] for row in rows])
