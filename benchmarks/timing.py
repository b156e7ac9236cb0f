"""Time whole jobs on a real service, against a yardstick taken in the same run."""

import io
import statistics
import tempfile
import time
import timeit
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import psutil
import pyarrow as pa
import pyarrow.csv
import scipy.sparse as sp

from tests.servers import Deployment


@dataclass(frozen=True)
class Measured:
    job: dict[str, Any]
    seconds: float  # from POST to succeeded
    gigabytes: float  # the job's peak anonymous memory


def yardstick(edges: np.ndarray) -> float:
    """The seconds that SciPy takes to multiply the graph by 128 float32 columns."""
    nodes = edges.max() + 1
    half = sp.csr_matrix((np.ones(len(edges), np.float32), edges.T.astype(np.int32)), shape=(nodes, nodes))
    adjacency, block = half + half.T, np.ones((nodes, 128), np.float32)
    return statistics.median(timeit.repeat(lambda: adjacency @ block, number=1, repeat=5))


@contextmanager
def running_service() -> Iterator[Deployment]:
    with tempfile.TemporaryDirectory() as folder:
        service = Deployment(Path(folder), lost_after_seconds=60).start()
        try:
            yield service
        finally:
            service.close()


def csv_bytes(**columns: object) -> bytes:
    sink = io.BytesIO()
    pyarrow.csv.write_csv(pa.table(columns), sink)
    return sink.getvalue()


def upload_edges(service: Deployment, edges: np.ndarray) -> str:
    return service.api.upload(csv_bytes(source=edges[:, 0], target=edges[:, 1]))["id"]


def measure(service: Deployment, graph: str, **params: object) -> Measured:
    started, peak = time.perf_counter(), 0
    job, watched = {"id": service.api.submit(graph, **params), "status": "queued"}, []
    while job["status"] in ("queued", "running"):
        watched = watched or service.job_processes()
        for _ in range(10):
            with suppress(psutil.NoSuchProcess):
                peak = max([peak, *(memory.rss - memory.shared for memory in map(psutil.Process.memory_info, watched))])
            time.sleep(0.01)
        job = service.api.get(f"/jobs/{job['id']}")
    if job["status"] != "succeeded":
        raise RuntimeError(job["error"])
    return Measured(job, time.perf_counter() - started, peak / 1e9)
