"""How a worker shares out its memory. The processes are real, but each only holds memory until it is told to end."""

import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from honestone_app.settings import Settings
from honestone_app.store import TenantStore
from honestone_workers import choosing, local_loop, running, supervisor
from honestone_workers.messages import Succeeded
from tests.support.catalogues import add_graph, add_job
from tests.support.servers import eventually

pytestmark = pytest.mark.filterwarnings("ignore:.*fork")
on_sqlite = pytest.mark.parametrize("address", ["sqlite"], indirect=True)
MB, GB = 10**6, 10**9


class Bench:
    def __init__(self, store, pool):
        self.store, self._pool, self.workers = store, pool, []

    def start_worker(self, memory):
        self.workers.append(supervisor.Supervisor(Settings(max_job_bytes=memory), self.store))
        self._pool.submit(local_loop.work, self.workers[-1])

    def add(self, memory, holds=0, ends=False, tenant=None):
        """A tenant needs a graph that is named after it."""
        store = TenantStore(self.store, tenant) if tenant else self.store
        return add_job(store, graph=tenant or "graph", memory=memory, holds=holds, ends=ends).id

    def wait_for(self, status, *jobs):
        eventually(lambda: all(self.store.jobs.get(job).status == status for job in jobs), 20)

    def statuses_after_a_while(self, *jobs, watching):
        """Once the worker has had a few chances to start them."""
        beats = self.store.jobs.get(watching).beats
        eventually(lambda: self.store.jobs.get(watching).beats > beats + 2)
        return [self.store.jobs.get(job).status for job in jobs]


def hold_memory(job, settings, report):
    held = b"x" * job.params["holds"]
    time.sleep(0 if job.params["ends"] else 60)
    return Succeeded({"held": len(held)}, [], {})


@pytest.fixture
def bench(store, monkeypatch):
    monkeypatch.setattr(running, "prepare", lambda job, store, memory: job)
    monkeypatch.setattr(running, "attempt", hold_memory)
    monkeypatch.setattr(choosing, "LONG_JOB_SECONDS", 0)
    monkeypatch.setattr(supervisor, "HEARTBEAT_SECONDS", 0.01)
    with ThreadPoolExecutor() as pool:
        yield (bench := Bench(store, pool))
        for worker in bench.workers:
            worker.stop()


@pytest.fixture
def idle_bytes(bench):
    """What a process that is forked from this one holds at once."""
    memory = psutil.Process().memory_info()
    return memory.rss - memory.shared


def test_a_job_is_left_for_a_worker_that_has_the_memory(bench):
    large, small = bench.add(30 * GB), bench.add(10 * GB, ends=True)
    bench.start_worker(20 * GB)
    bench.wait_for("succeeded", small)
    assert bench.store.jobs.get(large).attempt == 0
    bench.start_worker(30 * GB)
    bench.wait_for("running", large)


@on_sqlite
def test_small_jobs_go_ahead_but_never_starve_a_large_one(bench, monkeypatch):
    monkeypatch.setattr(choosing, "SMALL_JOB_BYTES", 20 * GB)
    first, whole, middling = bench.add(50 * GB), bench.add(100 * GB), bench.add(30 * GB)
    small, its_twin = bench.add(20 * GB), bench.add(20 * GB)
    bench.start_worker(100 * GB)
    bench.wait_for("running", first, small)
    bench.wait_for("succeeded", bench.add(10 * GB, ends=True))  # the third place was kept for a smaller job
    assert bench.statuses_after_a_while(whole, middling, its_twin, watching=first) == ["queued"] * 3

    bench.store.jobs.cancel(first)
    bench.statuses_after_a_while(watching=small)
    late = bench.add(1 * GB, ends=True)
    assert bench.statuses_after_a_while(whole, late, watching=small) == ["queued"] * 2
    bench.store.jobs.cancel(small)
    bench.wait_for("running", whole)
    assert bench.statuses_after_a_while(late, watching=whole) == ["queued"]  # no memory is left for it


@on_sqlite
def test_tenants_take_turns_at_going_ahead_too(bench):
    for tenant in ("north", "south"):
        add_graph(bench.store, tenant, tenant=tenant)
    bench.add(50 * GB, tenant="north")
    tiny = [bench.add(500 * MB, ends=True, tenant="north") for _ in range(3)]
    small = bench.add(900 * MB, ends=True, tenant="south")
    bench.start_worker(100 * GB)
    bench.wait_for("succeeded", *tiny, small)
    assert sorted([*tiny, small], key=lambda job: bench.store.jobs.get(job).started_at) == [tiny[0], small, *tiny[1:]]


@on_sqlite
def test_a_job_that_passes_its_limit_is_stopped_with_that_reason(bench, idle_bytes):
    bench.start_worker(idle_bytes + 60 * MB)
    greedy, modest = bench.add(0, holds=120 * MB), bench.add(idle_bytes + 60 * MB, holds=10 * MB)
    bench.wait_for("failed", greedy)
    job = bench.store.jobs.get(greedy)
    assert (job.error_code, job.attempt) == ("out_of_memory", 1)
    assert f"passed its memory limit of {(idle_bytes + 60 * MB) / GB:.2f} GB" in job.error
    assert bench.statuses_after_a_while(modest, watching=modest) == ["running"]


@on_sqlite
def test_a_job_that_outgrows_its_worker_is_left_for_a_larger_one(bench, idle_bytes):
    bench.store.workers.report("larger", 100 * GB)
    bench.start_worker(limit := idle_bytes + 60 * MB)
    greedy = bench.add(0, holds=120 * MB)
    eventually(lambda: bench.store.jobs.get(greedy).memory > limit, 20)
    job = bench.store.jobs.get(greedy)
    assert (job.status, job.attempt, job.lost_attempts) == ("queued", 1, 0)


@on_sqlite
def test_when_two_jobs_outgrow_a_worker_together_the_small_one_gives_way(bench, idle_bytes):
    bench.start_worker(2 * idle_bytes + 60 * MB)
    first, beside = bench.add(0), bench.add(0, holds=120 * MB)
    eventually(lambda: bench.store.jobs.get(beside).memory, 20)
    assert bench.statuses_after_a_while(first, beside, watching=first) == ["running", "queued"]
    bench.store.jobs.cancel(first)
    bench.wait_for("running", beside)
    assert (bench.store.jobs.get(beside).attempt, bench.store.jobs.get(beside).lost_attempts) == (2, 0)
