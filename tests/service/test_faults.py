"""Real kills of real processes."""

import pytest

from tests.client import as_csv
from tests.graphs import random_edges
from tests.servers import eventually

either_loop = pytest.mark.parametrize("redis", [False, True], ids=["local", "rq"])


@either_loop
def test_results_and_unfinished_jobs_outlive_a_crash_of_everything(deploy, redis):
    service = deploy(redis=redis)
    api = service.api
    graph = api.upload(as_csv(random_edges(50_000)))["id"]
    api.call("PUT", "/aliases/kept", json={"job": api.run(graph, method="hone", steps=3)})
    before = api.about("embeddings", "1", job="kept")["vector"]
    running, queued = api.submit(graph, method="hone", steps=3), api.submit(graph)
    eventually(service.job_processes)

    service.close()
    service.start()
    assert [api.wait(job)["status"] for job in (running, queued)] == ["succeeded", "succeeded"]
    assert api.about("embeddings", "1", job="kept")["vector"] == before
    assert api.about("embeddings", "1", job=running)["vector"] == before
