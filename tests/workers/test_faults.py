"""Real kills and freezes of real processes. Whatever happens, an accepted job ends, and publishes once."""

import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from tests.support.client import refusal
from tests.support.servers import BIN, eventually, frozen, kill
from tests.support.victims import ENDLESS, JOB, LARGE_EDGES

PROMPTLY = 15  # seconds that a client waits. What hangs would do so until the server thawed


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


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


def test_cancelling_stops_a_running_kernel(victim):
    job = victim.api.submit(victim.large_graph, **ENDLESS)
    victim.wait_for_stage(job, "local factors")
    (process,) = victim.service.job_processes()
    victim.api.post(f"/jobs/{job}/cancel")
    eventually(lambda: not process.is_running(), seconds=10)  # left alone, it would run several times as long
    assert victim.api.get(f"/jobs/{job}")["status"] == "cancelled"


def test_the_services_own_worker_is_replaced_when_it_is_killed(victims):
    victim = victims("local")
    job, process = victim.start_job()
    process.parent().kill()
    process.resume()
    victim.check(job, attempts=2)
    assert is_gone(process)


def test_another_worker_takes_over_from_one_that_is_frozen_or_killed(shared):
    job, process = shared.start_job()
    with frozen(process.parent()):
        shared.service.start_worker()
        shared.check(job, attempts=2)
    eventually(lambda: is_gone(process))
    shared.check(job, attempts=2)  # the first has woken up, and not published again

    job, process = shared.start_job()
    process.parent().kill()
    process.resume()
    shared.check(job, attempts=2)
    assert is_gone(process)


def test_jobs_go_on_while_the_api_is_dead_and_outlive_a_crash_of_everything(victim):
    service, (finished, process) = victim.service, victim.start_job()
    running, queued = victim.submit_alone(victim.graph, **JOB), victim.api.submit(victim.graph, **JOB)
    if service.redis:  # without it, the worker stops with the API
        kill(service.server)
    process.resume()
    running_attempts = 2 if victim.catch(running) else None
    service.close()
    service.start()
    for job, attempts in ((victim.first_job, 1), (finished, 1), (running, running_attempts), (queued, 1)):
        victim.check(job, attempts)


def test_jobs_are_recorded_while_redis_is_down_and_run_when_it_is_back_empty(shared):
    running, process = shared.start_job()
    kill(shared.service.redis)
    assert "Redis" in refusal(shared.api.http.get("/ready"), 503)
    process.resume()
    shared.check(running, attempts=1)
    recorded = shared.api.submit(shared.graph, **JOB)
    shared.service.start_redis()
    shared.check(recorded, attempts=1)
    shared.wait_until_ready()


def test_a_frozen_redis_holds_up_only_the_queue(shared):
    http = shared.api.http
    with frozen(shared.service.redis):
        assert "Redis" in refusal(http.get("/ready", timeout=PROMPTLY), 503)
        reply = http.post("/jobs", json={"graph": shared.graph, **JOB}, timeout=PROMPTLY)
        assert http.get(f"/neighbours/1?job={shared.first_job}", timeout=PROMPTLY).status_code == 200
    shared.check(reply.json()["id"], attempts=1)
    shared.wait_until_ready()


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


def test_a_frozen_postgresql_gives_503_but_known_queries_and_running_jobs_go_on(shared, postgres):
    def get(path):
        return shared.api.http.get(path, timeout=PROMPTLY)

    job, process = shared.start_job()
    answer = get(query := f"/neighbours/1?job={shared.first_job}").json()
    with postgres.frozen(), ThreadPoolExecutor(60) as clients:  # more than the API has threads
        process.resume()
        for reply in clients.map(get, ["/ready", "/graphs", "/neighbours/1?job=never-asked"] * 40):
            assert "database is not answering" in refusal(reply, 503, "unavailable")
        eventually(lambda: not process.is_running())
        assert (get(query).json(), get("/health").status_code) == (answer, 200)
    shared.wait_until_ready()
    shared.check(job, attempts=1)


def test_a_read_only_postgresql_gives_503_for_changes_alone(shared, postgres):
    def set_read_only(value):
        postgres.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = {value}")

    api, name = shared.api, shared.store.engine.url.database
    set_read_only("on")
    try:
        postgres.execute(f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'")
        for reply in (api.http.get("/ready"), api.try_job(shared.graph), api.http.delete(f"/jobs/{shared.first_job}")):
            assert "read-only" in refusal(reply, 503, "unavailable")
        shared.check(shared.first_job)
    finally:
        set_read_only("off")
    shared.wait_until_ready()
    shared.check(eventually(lambda: api.try_job(shared.graph, **JOB).json().get("id")))


def test_a_worker_with_the_wrong_folder_refuses_to_start(shared, tmp_path):
    worker = shared.service.spawn("env", f"HONESTONE_DATA={tmp_path / 'typo'}", BIN / "honestone-worker")
    assert worker.wait(60) == 1
    assert f"Error: The data folder {tmp_path / 'typo'} is missing" in shared.service.log.read_text()
    assert list(tmp_path.iterdir()) == []


def test_a_folder_that_vanishes_for_a_while_fails_no_job(victim):
    job, process = victim.start_job()
    queued = victim.api.submit(victim.graph, **JOB)
    away = (graphs := victim.service.data / "graphs").rename(victim.service.folder / "away")
    try:
        process.resume()
        eventually(lambda: victim.store.jobs.get(job).status == "queued")
        for reply in (victim.api.http.get("/ready"), victim.api.try_job(victim.graph), victim.api.try_upload("a,b")):
            assert "is missing" in refusal(reply, 503, "unavailable")
    finally:
        away.rename(graphs)
    victim.check(job, attempts=2)
    victim.check(queued, attempts=1)
    assert victim.store.jobs.get(job).lost_attempts == 0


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
