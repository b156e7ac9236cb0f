"""Time whole jobs on a real service, against a yardstick taken in the same run."""

import io
import os
import statistics
import subprocess
import tempfile
import time
import timeit
import venv
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import psutil
import pyarrow as pa
import pyarrow.csv
import scipy.sparse as sp

from benchmarks.common import anonymous_bytes
from tests.support.servers import Deployment

PEERS = Path(__file__).with_name("peers")


@dataclass(frozen=True)
class Measured:
    job: dict[str, Any]
    seconds: float  # from POST to succeeded
    gigabytes: float  # the job's peak anonymous memory
    estimate: float  # of that, from `POST /jobs/estimate`

    @property
    def stages(self) -> str:
        return ", ".join(f"{stage} {seconds:.1f}" for stage, seconds in self.job["timings"].items())


def yardstick(edges: np.ndarray) -> float:
    """The seconds that SciPy takes to multiply the graph by 128 float32 columns."""
    nodes = edges.max() + 1
    half = sp.csr_matrix((np.ones(len(edges), np.float32), edges.T.astype(np.int32)), shape=(nodes, nodes))
    adjacency, block = half + half.T, np.ones((nodes, 128), np.float32)
    return statistics.median(timeit.repeat(lambda: adjacency @ block, number=1, repeat=5))


@contextmanager
def running_service(threads: int | None = None, **options: Any) -> Iterator[Deployment]:
    with tempfile.TemporaryDirectory() as folder:
        service = Deployment(Path(folder), **{"lost_after_seconds": 300} | options)
        service.environment |= {"NUMBA_NUM_THREADS": str(threads)} if threads else {}
        service.api.http.timeout = 3600
        try:
            yield service.start()
        finally:
            service.close()


def csv_bytes(**columns: object) -> bytes:
    sink = io.BytesIO()
    pyarrow.csv.write_csv(pa.table(columns), sink)
    return sink.getvalue()


def upload_edges(service: Deployment, edges: np.ndarray) -> str:
    return service.api.upload(csv_bytes(source=edges[:, 0], target=edges[:, 1]))["id"]


def upload_events(service: Deployment, edges: np.ndarray, **fields: object) -> str:
    """Each edge is an event at a random time in one year."""
    times = 1_700_000_000 + np.random.default_rng(0).integers(365 * 86_400, size=len(edges))
    content = csv_bytes(source=edges[:, 0], target=edges[:, 1], time=times)
    return service.api.upload(content, time_column="time", **fields)["id"]


def measure(service: Deployment, graph: str, **params: object) -> Measured:
    estimate = service.api.post("/jobs/estimate", graph=graph, **params)["memory_bytes"]
    with ThreadPoolExecutor() as pool:
        started, peak, watched = time.perf_counter(), 0, []
        ending = pool.submit(service.api.get, f"/jobs/{service.api.submit(graph, **params)}", wait=3600)
        while wait([ending], 0.02).not_done:
            watched = watched or service.job_processes()
            peak = max([peak, *map(anonymous_bytes, watched)])
    if (job := ending.result())["status"] != "succeeded":
        raise RuntimeError(job["error"])
    return Measured(job, time.perf_counter() - started, peak / 1e9, estimate / 1e9)


def run_script(python: Path | str, *arguments: object) -> tuple[float, float]:
    """The seconds that a script prints last, and its peak gigabytes."""
    process, peak = psutil.Popen([python, *map(str, arguments)], stdout=subprocess.PIPE, text=True), 0
    with ThreadPoolExecutor() as pool:
        printing = pool.submit(process.communicate)
        while wait([printing], 0.01).not_done:
            peak = max(peak, anonymous_bytes(process))
    if process.returncode:
        raise RuntimeError(f"{arguments} ended with status {process.returncode}")
    return float(printing.result()[0].split()[-1]), peak / 1e9


def peers_python() -> Path:
    """The peers have an environment of their own, which is made on first use."""
    folder = Path(os.environ.get("PEERS_ENVIRONMENT", ".venv-peers"))
    if not folder.exists():
        venv.create(folder, with_pip=True)
        subprocess.run([folder / "bin/pip", "install", "-qr", PEERS / "requirements.txt"], check=True)
    return folder / "bin/python"
