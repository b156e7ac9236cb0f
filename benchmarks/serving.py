"""Queries on 1M nodes, each beside a baseline: python -m benchmarks.serving [load]. Needs wrk."""

import io
import re
import statistics
import subprocess
import sys
import timeit
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import httpx
import numpy as np
import pyarrow.parquet as pq
from fastapi import FastAPI

from benchmarks.common import print_table
from benchmarks.generated import random_edges
from benchmarks.timing import csv_bytes, running_service, upload_edges
from tests.support.client import Api
from tests.support.servers import Deployment, eventually, free_port, kill

NODES = 1_000_000
Rows = Iterator[list[object]]

empty = FastAPI()


@empty.get("/")
async def nothing() -> None:
    return None


def per_second(url: str) -> float:
    printed = subprocess.run(["wrk", "-t1", "-c16", "-d2s", url], capture_output=True, text=True, check=True).stdout
    if "Non-2xx" in printed or "Socket errors" in printed:
        raise RuntimeError(printed)
    return float(re.findall(r"Requests/sec:\s*(\S+)", printed)[0])


def milliseconds(action: Callable[[], object], times: int = 5) -> float:
    return 1000 * statistics.median(timeit.repeat(action, number=1, repeat=times))


def throughput(service: Deployment, job: str) -> Rows:
    port, url = free_port(), f"{service.api.address}/embeddings/12345?job={job}"
    server = service.spawn(
        sys.executable, "-m", "uvicorn", "benchmarks.serving:empty", "--port", port, "--no-access-log"
    )
    eventually(lambda: httpx.get(f"http://127.0.0.1:{port}/", trust_env=False))
    bare, served = np.median([[per_second(f"http://127.0.0.1:{port}/"), per_second(url)] for _ in range(15)], axis=0)
    kill(server)
    yield ["`GET /embeddings/{node}`, a second", served, "an empty route", bare]


def under_load(service: Deployment, graph: str, job: str) -> Rows:
    """The rate is taken again and again for as long as the upload lasts, and the job must outlast that."""
    url, edges = f"{service.api.address}/embeddings/12345?job={job}", random_edges(NODES)
    content, idle, loaded = csv_bytes(source=edges[:, 0], target=edges[:, 1]), [per_second(url)], []
    for _ in range(2):
        with ThreadPoolExecutor() as pool:
            busy = service.api.submit(graph, method="hone", steps=16)
            uploading = pool.submit(service.api.upload, content)
            rates = [per_second(url)]
            while not uploading.done():
                rates.append(per_second(url))
        loaded += rates[:-1] or rates  # the last was partly without the upload
        if service.api.get(f"/jobs/{busy}")["status"] != "running":
            raise RuntimeError("The job did not last as long as the upload.")
        service.api.call("DELETE", f"/jobs/{busy}")
        service.api.call("DELETE", f"/graphs/{uploading.result()['id']}")
        eventually(lambda: not service.job_processes())
        idle += [per_second(url) for _ in range(2)]
    name = f"`GET /embeddings/{{node}}` during an upload and a job, a second; at worst {min(loaded):.0f}"
    yield [name, np.mean(loaded), "when idle", np.median(idle)]


def neighbours(api: Api, job: str) -> Rows:
    table = pq.read_table(io.BytesIO(api.http.get(f"/jobs/{job}/files/embeddings.parquet").content))
    ids, unit = table["node"], table["vector"].combine_chunks().flatten().to_numpy().reshape(len(table), -1)
    unit, served, scanned, recalls = unit / np.linalg.norm(unit, axis=1, keepdims=True), [], [], []
    for row in np.random.default_rng(0).integers(len(unit), size=200):
        served.append(milliseconds(lambda row=row: api.about("neighbours", ids[row], job=job), 1))
        scanned.append(milliseconds(lambda row=row: np.partition(unit @ unit[row], -11), 1))
        found, best = (api.about("neighbours", ids[row], job=job, exact=exact)["neighbours"] for exact in (False, True))
        recalls.append(np.mean([hit["score"] >= best[-1]["score"] for hit in found]))
    yield [
        f"`/neighbours`, ms, at recall {np.mean(recalls):.3f}",
        np.median(served),
        "a NumPy scan",
        np.median(scanned),
    ]


def scoring(api: Api, graph: str, job: str) -> Rows:
    links, pairs = api.run(graph, kind="links"), random_edges(NODES).reshape(2, -1).T[:10_000].tolist()
    by_model, by_cosine = (milliseconds(lambda by=by: api.scores(by, *pairs)) for by in (links, job))
    yield ["10,000 link probabilities, ms", by_model, "their cosines", by_cosine]


def queue_to_start(redis: bool) -> float:
    with running_service(redis=redis) as service:
        jobs = [service.api.finish(service.api.graph("a-b")) for _ in range(20)]
    waits = [datetime.fromisoformat(job["started_at"]) - datetime.fromisoformat(job["created_at"]) for job in jobs]
    return 1000 * max(waits).total_seconds()


def rows(only_under_load: bool) -> Rows:
    with running_service() as service:
        graph = upload_edges(service, random_edges(NODES))
        job = service.api.run(graph)
        yield from under_load(service, graph, job)
        if only_under_load:
            return
        yield from throughput(service, job)
        yield from neighbours(service.api, job)
        yield from scoring(service.api, graph, job)
    yield ["Queue to start, worst of 20, ms, through RQ", queue_to_start(True), "with no Redis", queue_to_start(False)]


if __name__ == "__main__":
    print_table(["Query", "Measured", "Baseline", "Measured"], rows(sys.argv[1:] == ["load"]), 1)
