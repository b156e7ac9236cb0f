"""A newcomer's first minutes, each beside a baseline from the same run: python -m benchmarks.first_run [PART ...]

`commands` times the command line against importing NumPy, SciPy, numba and pyarrow. `clone` times `make run` in a fresh
clone of each revision, with no downloads kept, until the first uploaded file's job has succeeded.
"""

import argparse
import compileall
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import psutil

from benchmarks.common import print_table
from tests.support.client import Api
from tests.support.servers import BIN, environment_without_settings, eventually, free_port, kill

ROOT = Path(__file__).parents[1]
FIRST_RELEASE = "486e8bf"
IMPORTS = [sys.executable, "-c", "import numpy, scipy, numba, pyarrow"]
REPEATS = 5
Rows = Iterator[list[object]]


def seconds(command: list[object], **environment: str) -> float:
    started = time.perf_counter()
    subprocess.run(list(map(str, command)), env=os.environ | environment, check=True, capture_output=True)
    return time.perf_counter() - started


def commands(graph: Path, folder: Path) -> Rows:
    for package in ("honestone", "app"):
        compileall.compile_dir(ROOT / package, quiet=1)  # as installing does

    def command(kind: str) -> list[object]:
        return [BIN / "honestone", kind, graph, "-o", folder / "out.csv"]

    def row(name: str, pairs: list[tuple[float, float]]) -> list[object]:
        measured, baseline = map(statistics.median, zip(*pairs, strict=True))
        return [name, measured, baseline, measured / baseline]

    empty_caches = (tempfile.mkdtemp(dir=folder) for _ in range(REPEATS))
    firsts = [(seconds(command("embed"), NUMBA_CACHE_DIR=cache), seconds(IMPORTS)) for cache in empty_caches]
    yield row("`embed`, with no kernel compiled", firsts)
    for kind in ("embed", "roles", "links"):
        seconds(command(kind))  # compiles whatever it needs
        yield row(f"`{kind}`, later", [(seconds(command(kind)), seconds(IMPORTS)) for _ in range(REPEATS)])


def first_job(revision: str, graph: Path, folder: Path) -> list[float]:
    """The seconds until the service answers, until the file is uploaded, and until its job has succeeded."""
    clone, port = folder / "clone", free_port()
    subprocess.run(["git", "clone", "--quiet", ROOT, clone], check=True)
    subprocess.run(["git", "-C", clone, "checkout", "--quiet", revision], check=True)
    environment = environment_without_settings() | {
        "HONESTONE_PORT": str(port),
        "PIP_CACHE_DIR": str(folder / "pip"),
        "PYTHON": str(Path(sys.base_prefix) / "bin" / "python3"),
        "UV_CACHE_DIR": str(folder / "uv"),
    }
    for name in ("NUMBA_CACHE_DIR", "PYTHONPATH"):
        environment.pop(name, None)
    api = Api(f"http://127.0.0.1:{port}")
    api.http.timeout = 600

    started, moments = time.perf_counter(), []
    with (folder / "log").open("w") as log:
        make = psutil.Popen(["make", "run"], cwd=clone, env=environment, stdout=log, stderr=log)
    try:
        eventually(lambda: make.poll() is not None or api.http.get("/health"), 600)
        if make.poll() is not None:
            raise RuntimeError((folder / "log").read_text())
        moments.append(time.perf_counter())
        uploaded = api.upload(graph.read_bytes())["id"]
        moments.append(time.perf_counter())
        api.run(uploaded)
        moments.append(time.perf_counter())
    finally:
        kill(make)
    return [moment - started for moment in moments]


def clones(revisions: list[str], graph: Path, folder: Path) -> Rows:
    baseline = None
    for revision in revisions:
        moments = first_job(revision, graph, Path(tempfile.mkdtemp(dir=folder)))
        baseline = baseline or moments[-1]
        yield [revision, *moments, moments[-1] / baseline]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["commands", "clone"], metavar="commands|clone")
    parser.add_argument("--graph", type=Path, default=ROOT / "examples" / "edges.csv")
    parser.add_argument("--revisions", nargs="+", default=[FIRST_RELEASE, "HEAD"], help="the first is the baseline")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if "commands" in arguments.parts:
            header = ["Command", "Seconds", "The import's seconds", "Ratio"]
            print_table(header, commands(arguments.graph, Path(scratch)), 2)
        if "clone" in arguments.parts:
            header = ["Revision", "Answers, s", "Uploaded, s", "First job done, s", "Ratio"]
            print_table(header, clones(arguments.revisions, arguments.graph, Path(scratch)), 2)
