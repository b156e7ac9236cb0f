"""Every test here runs on SQLite with the local loop, and on PostgreSQL with the RQ loop."""

import numpy as np
import pytest

from tests.support.catalogues import add_graph
from tests.support.client import refusal
from tests.support.servers import eventually
from tests.support.victims import ENDLESS, LARGE_EDGES


@pytest.fixture
def api(victim):
    return victim.api


@pytest.fixture
def slow_job(victim):
    """A job that has the whole worker, and would for most of a minute."""
    job = victim.submit_alone(victim.large_graph, **ENDLESS)
    victim.wait_for_stage(job, "local factors")
    yield job
    victim.api.http.delete(f"/jobs/{job}")


def test_a_job_from_submission_to_result(api):
    graph = api.graph("a-b b-c")
    reply = api.try_job(graph, method="hone", steps=3)
    assert (reply.status_code, reply.json()["status"]) == (202, "queued")
    job = api.get(reply.headers["location"], wait=60)
    assert (job["status"], job["kind"], job["error"], job["summary"]["rank"]) == ("succeeded", "embed", None, 2)
    assert job["params"].items() >= {"steps": 3, "variant": "P", "dimensions": 128, "seed": 0}.items()
    assert list(job["timings"]) == ["counting motifs", "local factors", "global factor", "saving"]
    assert job["created_at"] <= job["started_at"] <= job["ended_at"]
    assert api.get("/jobs", graph=graph)["items"] == [job]
    vector = api.about("embeddings", "a", graph=graph)["vector"]
    assert (len(vector), np.count_nonzero(vector[2:])) == (128, 0)


def test_a_failed_job_says_why_and_harms_no_other(api):
    graph = api.graph("a-b b-c")
    doomed, sound = api.submit(graph, method="hone", motifs=["clique"]), api.submit(graph)
    assert api.wait(sound)["status"] == "succeeded"
    assert api.wait(doomed)["status"] == "failed"
    assert "Choose other motifs" in refusal(api.http.get(f"/embeddings/a?job={doomed}"), 409)


def test_waiting_ends_on_time_and_queries_say_unfinished(api, slow_job):
    job = api.get(f"/jobs/{slow_job}", wait=0.2)
    assert (job["status"], job["files"]) == ("running", {})
    for path in (f"/embeddings/1?job={slow_job}", f"/neighbours/1?graph={job['graph']}"):
        assert "still running" in refusal(api.http.get(path), 409)
    assert "still running" in refusal(api.http.put("/aliases/early", json={"job": slow_job}), 409)


@pytest.mark.parametrize("how", ["cancel", "delete the job", "delete the graph"])
def test_stopping_a_job_frees_the_worker(api, victim, how):
    graph = api.upload(LARGE_EDGES)["id"] if how == "delete the graph" else victim.large_graph
    slow_job, waiting = victim.submit_alone(graph, **ENDLESS), api.submit(api.graph("a-b"))
    victim.wait_for_stage(slow_job, "local factors")
    if how == "cancel":
        assert api.post(f"/jobs/{slow_job}/cancel")["status"] == "cancelled"
    else:
        api.call("DELETE", f"/jobs/{slow_job}" if how == "delete the job" else f"/graphs/{graph}")
    assert api.get(f"/jobs/{waiting}", wait=10)["status"] == "succeeded"


def test_a_small_job_runs_beside_a_large_one(api, victim):
    large = api.submit(victim.large_graph, **ENDLESS)
    next_large, small = victim.submit_alone(victim.large_graph, **ENDLESS), api.submit(api.graph("a-b"))
    estimate = api.post("/jobs/estimate", graph=victim.large_graph, **ENDLESS)
    assert victim.store.jobs.get(large).memory == estimate["memory_bytes"]
    assert api.wait(small)["status"] == "succeeded"
    assert [api.get(f"/jobs/{job}")["status"] for job in (large, next_large)] == ["running", "queued"]
    for job in (next_large, large):
        api.call("DELETE", f"/jobs/{job}")


def test_tenants_take_turns(api, victim, slow_job):
    graphs = {"default": api.graph("a-b"), "north": "northern", "south": "southern"}
    for tenant in ("north", "south"):
        add_graph(victim.store, graphs[tenant], tenant=tenant)
    submitted = ["default"] * 2 + ["north"] * 3 + ["south"]
    jobs = [victim.submit_alone(graphs[tenant], tenant) for tenant in submitted]
    api.post(f"/jobs/{slow_job}/cancel")
    eventually(lambda: all(victim.store.jobs.get(job).status == "succeeded" for job in jobs))
    started = sorted(map(victim.store.jobs.get, jobs), key=lambda job: job.started_at)
    assert [job.tenant for job in started] == ["north", "south", "default", "north", "default", "north"]
    for graph in graphs.values():
        victim.store.graphs.delete(graph)


def test_a_job_cancelled_while_queued_never_starts(api, slow_job):
    graph = api.graph("a-b")
    cancelled = api.submit(graph)
    api.post(f"/jobs/{cancelled}/cancel")
    api.post(f"/jobs/{slow_job}/cancel")
    finished = api.run(graph)
    assert api.get(f"/jobs/{cancelled}")["started_at"] is None
    assert "already succeeded" in refusal(api.http.post(f"/jobs/{finished}/cancel"), 409)


def test_a_model_deleted_before_its_turn_fails_the_job_clearly(api, request):
    graph = api.graph("a-b")
    model = api.run(graph)
    blocker = request.getfixturevalue("slow_job")
    job = api.submit(graph, model=model)
    api.call("DELETE", f"/jobs/{model}")
    api.post(f"/jobs/{blocker}/cancel")
    assert "was deleted before it could start" in api.wait(job)["error"]


def test_a_retried_post_makes_nothing_new(api):
    http, retry = api.http, {"Idempotency-Key": "first"}
    graphs = [http.post("/graphs", files={"file": b"a,b\nb,c\n"}, headers=retry).json() for _ in range(2)]
    jobs = [http.post("/jobs", json={"graph": graphs[0]["id"]}, headers=retry).json()["id"] for _ in range(2)]
    assert (graphs[0], jobs[0]) == (graphs[1], jobs[1])
    assert "different request" in refusal(http.post("/graphs", files={"file": b"a,b\nb,d\n"}, headers=retry), 422)
    assert "different request" in refusal(
        http.post("/jobs", json={"graph": graphs[0]["id"], "seed": 1}, headers=retry), 422
    )


def test_an_upload_need_not_be_waited_for(api):
    def upload(content):
        reply = api.http.post("/graphs", files={"file": content}, headers={"Prefer": "respond-async"})
        assert (reply.status_code, reply.json()["status"], reply.json()["nodes"]) == (202, "loading", None)
        return api.get(reply.headers["location"], wait=60)

    good, bad = upload(b"a,b\nb,c\n"), upload(b"a,b\nb\nc,d\n")
    assert (good["status"], good["nodes"], bad["status"]) == ("ready", 3, "failed")
    assert "Line 2" in bad["error"]
