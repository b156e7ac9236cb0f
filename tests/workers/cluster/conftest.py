from contextlib import closing

import pytest


@pytest.fixture(scope="package")
def shared_dask(tmp_path_factory):
    from tests.support.dask import Dask

    with closing(Dask(tmp_path_factory.mktemp("dask"))) as cluster:
        yield cluster


@pytest.fixture
def dask(shared_dask):
    """With whatever an earlier test killed started again."""
    return shared_dask.running()


@pytest.fixture
def on_dask(dask, tmp_path):
    """A block whose parts run on the cluster."""
    from honestone_workers.cluster.client import on_dask

    return lambda url=str(tmp_path / "scratch"): on_dask(dask.address, url, patience=60)
