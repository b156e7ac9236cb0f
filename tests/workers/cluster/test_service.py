"""`distributed` jobs through HTTP, and their faults."""

import itertools
from contextlib import closing

import pytest

from tests.support.client import as_csv, refusal
from tests.support.servers import Deployment, eventually, kill

FIVE_CLIQUE = list(itertools.combinations("abcde", 2))
ITS_GRAPHLETS = {"edge": 10, "triangle": 10, "clique": 5} | dict.fromkeys(
    ("wedge", "path", "star", "cycle", "paw", "diamond"), 0
)
WORKER_BYTES = 300_000_000  # little more than an idle job takes


@pytest.fixture(scope="module")
def served(shared_dask, tmp_path_factory):
    settings = {"dask_scheduler": shared_dask.address, "dask_timeout_seconds": 3, "lost_after_seconds": 20}
    with closing(Deployment(tmp_path_factory.mktemp("served"), **settings).start()) as service:
        yield service


def scratch_files(service):
    return [path for path in service.data.glob("scratch/**/*") if path.is_file()]


def attempts_at(job, service):
    return sum("Job started" in line and job in line for line in service.log.read_text().splitlines())


def submit_motifs(api):
    return api.submit(api.graph(FIVE_CLIQUE), kind="motifs", distributed=True)


def test_without_a_cluster_it_is_refused(api):
    reply = api.try_job(api.graph(FIVE_CLIQUE), distributed=True)
    assert "HONESTONE_DASK_SCHEDULER is not set" in refusal(reply, 422)


def test_by_default_only_a_job_that_would_not_fit_goes_to_the_cluster(start_service, dask):
    api = start_service(dask_scheduler=dask.address, max_job_bytes=WORKER_BYTES).api
    small = api.graph(FIVE_CLIQUE)
    large = api.upload(as_csv((left, right) for left in range(20) for right in range(20, 20_020)))["id"]

    def estimate(graph, **params):
        found = api.post("/jobs/estimate", graph=graph, kind="motifs", **params)
        return found["distributed"], found["fits"]

    assert [estimate(small), estimate(small, distributed=True)] == [(False, True), (True, True)]
    assert [estimate(large), estimate(large, distributed=False)] == [(True, True), (False, False)]
    assert api.post("/jobs", graph=large, kind="motifs")["params"]["distributed"] is True


def test_a_model_does_not_hand_on_where_it_ran(served, dask):
    api, graph = served.api, served.api.graph([*FIVE_CLIQUE, ("e", "f"), ("f", "g")])
    fitted = api.finish(graph, distributed=True)
    assert sum(before := dask.tasks_run().values()) > 0
    applied = api.finish(graph, model=fitted["id"])
    assert "distributed" not in applied["params"]
    assert sum(dask.tasks_run().values()) == sum(before)
    assert api.table(applied["id"], "embeddings") == api.table(fitted["id"], "embeddings")
    eventually(lambda: scratch_files(served) == [])


def test_cancelling_takes_the_tasks_back(served, dask):
    with dask.holding_tasks(lambda: submit_motifs(served.api)) as job:
        assert eventually(lambda: served.api.get(f"/jobs/{job}")["progress"])["stage"] == "counting motifs"
        assert served.api.post(f"/jobs/{job}/cancel")["status"] == "cancelled"
        eventually(lambda: not dask.busy_workers())
    eventually(lambda: scratch_files(served) == [])


def test_killing_a_worker_changes_no_answer(served, dask):
    with dask.holding_tasks(lambda: submit_motifs(served.api)) as job:
        dask.kill_worker("worker-0")
    finished = served.api.wait(job)
    assert (finished["summary"]["graphlets"], attempts_at(job, served)) == (ITS_GRAPHLETS, 1)


def test_a_lost_scheduler_means_retries_and_then_a_clear_failure(served, dask):
    with dask.holding_tasks(lambda: submit_motifs(served.api)) as job:
        kill(dask.scheduler)
    finished = served.api.wait(job)
    assert (finished["status"], attempts_at(job, served)) == ("failed", 3)
    assert "The Dask scheduler is not answering" in finished["error"]
    assert served.attempts_of(job) == []
    eventually(lambda: scratch_files(served) == [])
