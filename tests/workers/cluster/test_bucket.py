"""A cluster whose machines share only a bucket."""

import numpy as np
import pytest

from honestone.runtime.parts import Output, fill_parts, map_parts
from honestone_app.errors import UnavailableError
from honestone_app.store.urls import portable_url
from honestone_workers.cluster.client import on_dask
from tests.support.graphs import random_edges
from tests.support.servers import eventually


def test_a_job_gives_the_same_vectors_and_leaves_no_scratch(dask, object_store, deploy):
    url = object_store.new_url()
    api = deploy(store_url=url, dask_scheduler=dask.address, lost_after_seconds=20).api
    graph = api.graph(random_edges(10_000))
    before = sum(dask.tasks_run().values())
    spread, alone = (api.run(graph, distributed=distributed, dimensions=16) for distributed in (True, False))
    assert sum(dask.tasks_run().values()) > before + 10
    assert api.table(spread, "embeddings") == api.table(alone, "embeddings")
    eventually(lambda: not any(key.startswith("scratch/") for key in object_store.sizes(url)))


def test_a_lost_segment_is_an_error_and_not_zeros(dask, object_store):
    url, length = object_store.new_url(), 100_000
    with on_dask(dask.address, portable_url(url), patience=60):
        (ones,) = fill_parts(lambda rows, out: out[rows].fill(1), length, 50_000, Output((length,), np.int64))
        assert ones.sum() == length
        segment, _ = max(object_store.sizes(url).items(), key=lambda entry: entry[1])
        object_store.filesystem.delete_file(f"{url.removeprefix('s3://')}/{segment}")
        with pytest.raises(UnavailableError, match="could not use the job's files"):
            map_parts(lambda rows: ones[rows].sum(), length, 50_000)


def test_a_store_that_refuses_is_a_reason_to_try_again(dask, object_store):
    missing_bucket = portable_url("s3://absent/scratch")
    with (
        pytest.raises(UnavailableError, match="The worker could not use the job's files"),
        on_dask(dask.address, missing_bucket, patience=60),
    ):
        map_parts(str, 2, 1)
