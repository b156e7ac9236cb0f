"""A version with 1% new edges, beside one upload of the outcome: python -m benchmarks.versions"""

import statistics
import time
from collections.abc import Iterator
from typing import Any

import numpy as np

from benchmarks.common import print_table
from benchmarks.generated import random_edges
from benchmarks.timing import csv_bytes, running_service
from tests.support.client import Api

NODES = 1_000_000
RUNS = 5
START, DAY, DAYS = 1_700_000_000, 86_400, 100


def upload(api: Api, content: bytes, **fields: Any) -> tuple[float, tuple[int, ...]]:
    """The seconds from the request to its 201, and the graph's size."""
    started = time.perf_counter()
    graph = api.upload(content, **fields)
    seconds = time.perf_counter() - started
    api.call("DELETE", f"/graphs/{graph['id']}")
    return seconds, (graph["nodes"], graph["edges"], graph["events"])


def rows(api: Api) -> Iterator[list[object]]:
    rng = np.random.default_rng(0)
    old = random_edges(NODES)
    new = rng.integers(NODES + NODES // 100, size=(len(old) // 100, 2))  # about 1,000 of their nodes are new too
    times = START + np.append(rng.integers(DAYS * DAY, size=len(old)), DAYS * DAY + rng.integers(DAY, size=len(new)))
    edges, is_new = np.concatenate([old, new]), times >= START + DAYS * DAY

    def content(kept: np.ndarray, timed: bool) -> bytes:
        return csv_bytes(source=edges[kept, 0], target=edges[kept, 1], **({"time": times[kept]} if timed else {}))

    for name, timed, since in (("No times", False, 0), ("Events", True, 0), ("Events, less the first 1%", True, DAY)):
        options = {"time_column": "time"} if timed else {}
        parent = api.upload(content(~is_new, timed), **options)["id"]
        changes = {"parent": parent} | ({"since": START + since} if since else {})
        outcome, added = content(times >= START + since, timed), content(is_new, timed)
        runs = [(upload(api, outcome, **options), upload(api, added, **changes)) for _ in range(RUNS)]
        if any(whole[1] != version[1] for whole, version in runs):
            raise RuntimeError(f"The version differs from the whole upload: {runs}")
        whole, version = (statistics.median(seconds for seconds, _ in each) for each in zip(*runs, strict=True))
        yield [name, whole, version, version / whole]


if __name__ == "__main__":
    with running_service() as service:
        print_table(["Graph", "Whole upload, s", "Version, s", "Ratio"], rows(service.api), 2)
