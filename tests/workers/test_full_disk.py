"""A real disk that fills up, under a service in this process."""

import pytest

from tests.support.client import refusal
from tests.support.servers import fill_disk, small_disk
from tests.support.victims import LARGE_EDGES


@pytest.fixture
def disk(tmp_path):
    with small_disk(tmp_path, "16m"):
        yield tmp_path


# The form's parser closes its file only as it is collected, which fails on a full disk.
@pytest.mark.filterwarnings("ignore:.*_TemporaryFileCloser:pytest.PytestUnraisableExceptionWarning")
def test_a_full_disk_fails_what_does_not_fit_and_nothing_else(disk, start_service):
    service = start_service(disk)
    api = service.api
    graph, path = api.upload(LARGE_EDGES)["id"], api.graph("a-b b-c")
    assert "No space left" in api.failure(graph, method="hone")
    assert "disk is full" in refusal(api.try_upload(LARGE_EDGES * 10), 507, "disk_full")
    assert len(api.about("embeddings", "1", job=api.run(graph, dimensions=8))["vector"]) == 8
    assert [len(list(service.data.glob(pattern))) for pattern in ("graphs/*/job_*", "uploads/*")] == [1, 0]

    fill_disk(disk)
    assert "disk is full" in refusal(api.try_upload("a,b\n"), 507, "disk_full")
    api.call("DELETE", f"/graphs/{graph}")
    assert api.finish(path)["summary"]["rank"] > 0
