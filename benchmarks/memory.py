"""Each job's peak anonymous memory against its estimate: python -m benchmarks.memory [PATTERN]

As in a worker, each job runs in a child forked from one warm process, on a graph that is mapped from its files.
"""

# ruff: noqa: E402
from honestone.runtime.machine import set_up_threads

set_up_threads()  # before NumPy and numba load

import argparse
import multiprocessing
import re
import resource
import sys
import tempfile
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from importlib import import_module
from pathlib import Path

import psutil

import honestone_workers.supervisor  # noqa: F401, so that this process weighs what a worker's does
from benchmarks.common import anonymous_bytes, print_table
from benchmarks.memory_grid import CASES, Case, Shape
from honestone.data.graph import Graph
from honestone.data.result import Result
from honestone.data.storage import read_folder, write_folder
from honestone.runtime.peak_memory import IDLE_BYTES
from honestone.runtime.spill import workspace
from honestone.tasks import KINDS
from honestone.tasks.task import Task
from honestone_workers.warming import warm_up

MAX_RATIO = 1.15
SAMPLE_SECONDS = 0.005
FORK = multiprocessing.get_context("fork")


@dataclass(frozen=True)
class Measured:
    estimate: float
    peak: int
    stage: str  # in which it peaked
    cpu_seconds: float

    @property
    def ratio(self) -> float:
        return self.peak / self.estimate


@dataclass(frozen=True)
class Bench:
    """Only a child makes a graph, or imports what that takes, so this process stays as small as a worker's."""

    root: Path
    measured: dict[str, Measured] = field(default_factory=dict)

    def graph(self, shape: Shape) -> Graph:
        if not (folder := self.root / str(shape)).exists():
            watch(lambda progress: write_folder(folder, import_module("benchmarks.memory_graphs").graph_of(shape)))
        return read_folder(folder, Graph)

    def result(self, case: Case) -> Result:
        self.measure(case)
        return read_folder(self.root / str(case), KINDS[case.kind].task_type.result_type, self.graph(case.shape).ids)

    def task(self, case: Case) -> Task:
        kind, graph, params = KINDS[case.kind], self.graph(case.shape), dict(case.params)
        like = [graph.ids[7 * node] for node in range(params.pop("like", 0))] or None
        options, method = kind.parse(params)
        earlier = {name: self.result(other) for name, other in case.earlier.items()}
        return kind.task_type(graph=graph, options=options, method=method, like=like, job_id="job", **earlier)

    def measure(self, case: Case) -> Measured:
        def attempt(progress: Callable[..., None]) -> None:
            with workspace(self.root, int(case.memory)):
                result = replace(task, progress=progress).run()
            progress("saving")
            write_folder(self.root / str(case), result, task.graph.ids)

        if str(case) not in self.measured:
            task = self.task(case)
            self.measured[str(case)] = Measured(IDLE_BYTES + task.peak_bytes(case.memory), *watch(attempt))
        return self.measured[str(case)]


def watch(work: Callable[[Callable[..., None]], None]) -> tuple[int, str, float]:
    """Run this in a child. Returns its peak anonymous bytes, its stage of progress just then, and its CPU seconds."""
    stage, started = FORK.Array("c", 64, lock=False), children_cpu_seconds()
    child = FORK.Process(target=work, args=[lambda name, *_, **__: setattr(stage, "value", name.encode())])
    child.start()
    process, peak = psutil.Process(child.pid), (0, "")
    while child.exitcode is None:
        peak = max(peak, (anonymous_bytes(process), stage.value.decode()))
        child.join(SAMPLE_SECONDS)
    if child.exitcode:
        raise RuntimeError(f"The child ended with status {child.exitcode}.")
    return *peak, children_cpu_seconds() - started


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def row(case: Case, run: Measured) -> list[object]:
    ratio = f"**{run.ratio:.2f}**" if run.ratio > MAX_RATIO else run.ratio
    return [case, round(run.estimate / 1e6), round(run.peak / 1e6), ratio, run.stage, round(run.cpu_seconds)]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pattern", nargs="?", default="", help="run only the cases whose names this is found in")
    pattern = parser.parse_args().pattern
    warnings.simplefilter("ignore", UserWarning)
    warm_up()
    with tempfile.TemporaryDirectory() as root:
        bench = Bench(Path(root))
        rows = (row(case, bench.measure(case)) for case in CASES if re.search(pattern, str(case)))
        print_table(["Job", "Estimated MB", "Peak MB", "Peak / estimate", "Fullest stage", "CPU seconds"], rows, 2)
    ratios = sorted(run.ratio for run in bench.measured.values())
    print(f"\n{len(ratios)} ratios: from {ratios[0]:.2f} to {ratios[-1]:.2f}, median {ratios[len(ratios) // 2]:.2f}.")
    sys.exit(bool(ratios[-1] > MAX_RATIO))
