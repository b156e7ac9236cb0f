"""Jobs on two one-thread Dask workers, beside one two-thread job: python -m benchmarks.cluster [EDGES NODES]

Everything runs on this machine, so it shows memory and overhead, and not what more machines would gain.
"""

import argparse
import shutil
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from benchmarks.common import anonymous_bytes, print_table
from benchmarks.importing import ASYNC, watched, write_parts
from benchmarks.timing import measure, running_service
from honestone.runtime.machine import memory_bytes
from tests.support.dask import Dask
from tests.support.servers import Deployment

JOBS = {
    "motifs": {"kind": "motifs"},
    "hone-role": {"method": "hone-role"},
    "roles": {"kind": "roles"},
    "hone": {"method": "hone"},
    "anomalies": {"kind": "anomalies"},
}
HEADER = ["Job", "Where", "Seconds", "Ratio", "Job's GB", "Estimate", "Dask worker's GB", "Disk GB", "Stored GB"]
HEADER += ["Tasks", "Workers' CPU seconds", "Seconds by stage"]


@dataclass
class Usage:
    worker_bytes: int = 0
    disk_bytes: int = 0
    tasks: int = 0
    cpu_seconds: float = 0


@contextmanager
def usage_of(dask: Dask, folder: Path) -> Iterator[Usage]:
    """The peaks and the totals within the block."""
    usage, ended, workers = Usage(), threading.Event(), list(dask.workers.values())

    def totals() -> tuple[int, float]:
        return sum(dask.tasks_run().values()), sum(sum(worker.cpu_times()[:2]) for worker in workers)

    def watch() -> None:
        while not ended.wait(0.05):
            usage.worker_bytes = max(usage.worker_bytes, *map(anonymous_bytes, workers))
            usage.disk_bytes = max(usage.disk_bytes, shutil.disk_usage(folder).used - used_before)

    used_before, (tasks_before, cpu_before) = shutil.disk_usage(folder).used, totals()
    threading.Thread(target=watch, daemon=True).start()
    try:
        yield usage
    finally:
        ended.set()
    tasks, cpu_seconds = totals()
    usage.tasks, usage.cpu_seconds = tasks - tasks_before, cpu_seconds - cpu_before


def imported(service: Deployment, folder: Path, edges: int, nodes: int) -> str:
    parts, started = write_parts(folder, edges, nodes), time.perf_counter()
    graph = service.api.call("POST", "/graphs", json={"uri": parts.as_uri()}, headers=ASYNC)
    *_, peak, _ = watched(service, graph)
    shutil.rmtree(parts)
    print(f"Imported {edges:,} edges in {time.perf_counter() - started:.0f} s, with {peak:.1f} GB.", flush=True)
    return graph["id"]


def rows(service: Deployment, dask: Dask, graph: str, jobs: list[str], places: list[str]) -> Iterator[list[object]]:
    for name in jobs:
        seconds = {}
        for place in places:
            params = JOBS[name] | {"distributed": place == "cluster"}
            if not (estimate := service.api.post("/jobs/estimate", graph=graph, **params))["fits"]:
                yield [name, place, "Refused", "", "", estimate["memory_bytes"] / 1e9]
                continue
            with usage_of(dask, service.folder) as usage:
                run = measure(service, graph, **params)
            seconds[place], stored = run.seconds, service.api.get(f"/jobs/{run.job['id']}")["stored_bytes"]
            ratio = f"{run.seconds / seconds['alone']:.2f}" if "alone" in seconds else ""
            sizes = [size / 1e9 for size in (usage.worker_bytes, usage.disk_bytes, stored)]
            work = [usage.tasks, usage.cpu_seconds, run.stages]
            yield [name, place, run.seconds, ratio, run.gigabytes, run.estimate, *sizes, *work]
            service.api.call("DELETE", f"/jobs/{run.job['id']}")
            shutil.rmtree(service.data / "graphs" / graph / "counts", ignore_errors=True)  # which the next would reuse


def main(edges: int, nodes: int, jobs: list[str], places: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder, closing(Dask(Path(folder))) as dask:
        settings = {"dask_scheduler": dask.running().address, "import_prefixes": Path(folder).as_uri()}
        with running_service(threads=2, max_job_bytes=int(0.8 * memory_bytes()), **settings) as service:
            warming = imported(service, Path(folder) / "small", 500_000, 100_000)
            list(rows(service, dask, warming, jobs, ["cluster"]))  # the workers load their kernels
            graph = imported(service, Path(folder) / "large", edges, nodes)
            print_table(HEADER, rows(service, dask, graph, jobs, places), digits=1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("edges", type=float, nargs="?", default=100e6)
    parser.add_argument("nodes", type=float, nargs="?", default=10e6)
    parser.add_argument("--jobs", nargs="+", choices=JOBS, default=["motifs", "hone-role"])
    parser.add_argument("--places", nargs="+", choices=["alone", "cluster"], default=["alone", "cluster"])
    asked = parser.parse_args()
    main(int(asked.edges), int(asked.nodes), asked.jobs, asked.places)
