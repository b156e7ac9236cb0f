"""`/infer` with 10 edges on 1M nodes, beside `/neighbours` and each kind's own query: python -m benchmarks.infer"""

import argparse
import time
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from benchmarks.common import print_table
from benchmarks.generated import random_edges
from benchmarks.timing import csv_bytes, running_service
from tests.support.client import Api

QUERIES, WARM_UP, EDGES = 200, 20, 10
HUB, HUB_LINKS = 0, 100_000
START = 1_700_000_000
ROUTES = {
    "embed": "neighbours",
    "roles": "roles",
    "anomalies": "anomalies",
    "classify": "classes",
    "links": "links",
    "forecast": "links",
}


def upload(api: Api, nodes: int, timed: bool) -> str:
    """A random graph in which one node has 100,000 links, and one in a hundred has a label."""
    rng, edges = np.random.default_rng(0), random_edges(nodes)
    leaves = 1 + rng.permutation(nodes - 1)[:HUB_LINKS]
    edges[: len(leaves)] = np.column_stack([np.full_like(leaves, HUB), leaves])
    degrees = np.bincount(edges.ravel(), minlength=nodes)[::100]
    tables = {
        "nodes": csv_bytes(node=np.arange(nodes)),
        "labels": csv_bytes(node=np.arange(0, nodes, 100), label=(degrees > rng.poisson(10, len(degrees))).astype(int)),
    }
    times = {"time": START + rng.integers(365 * 86_400, size=len(edges))} if timed else {}
    content = csv_bytes(source=edges[:, 0], target=edges[:, 1], **times)
    return api.upload(content, tables=tables, **({"time_column": "time"} if timed else {}))["id"]


def run_jobs(api: Api, nodes: int, kinds: list[str]) -> dict[str, str]:
    graph = upload(api, nodes, timed=False)
    jobs = {kind: api.run(graph, kind=kind) for kind in dict.fromkeys(["embed", *kinds]) if kind != "forecast"}
    return jobs | ({"forecast": api.run(upload(api, nodes, timed=True), kind="links")} if "forecast" in kinds else {})


def milliseconds(request: Callable[[], object]) -> float:
    started = time.perf_counter()
    request()
    return 1000 * (time.perf_counter() - started)


def rows(api: Api, jobs: dict[str, str], nodes: int) -> Iterator[list[object]]:
    """The four requests take turns, about different nodes."""
    rng = np.random.default_rng(1)
    for kind, job in jobs.items():
        when, times = {"time": START + 365 * 86_400} if kind == "forecast" else {}, []
        for _ in range(WARM_UP + (QUERIES // 10 if kind == "links" else QUERIES)):
            ends = rng.integers(nodes, size=(2, EDGES))
            ends[1, 0] = HUB
            edges = [[{"source": "new", "target": end, **when} for end in row] for row in ends.tolist()]
            requests = [
                partial(api.about, "neighbours", rng.integers(nodes), job=jobs["embed"]),
                partial(api.about, ROUTES[kind], rng.integers(nodes), job=job),
                *(partial(api.post, "/infer", job=job, node="new", edges=listed) for listed in edges),
            ]
            times.append(list(map(milliseconds, requests)))
        neighbours, own_query, plain, with_hub = np.median(times[WARM_UP:], axis=0)
        yield [kind, neighbours, own_query, plain, with_hub, plain / neighbours, with_hub / neighbours]


HEADER = ["Job", "`/neighbours`, ms", "Own query", "`/infer`", "With the hub", "Ratio to `/neighbours`", "With the hub"]

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nodes", type=int, default=1_000_000)
    parser.add_argument("--kinds", nargs="+", choices=ROUTES, default=list(ROUTES))
    arguments = parser.parse_args()
    with running_service() as service:
        jobs = run_jobs(service.api, arguments.nodes, arguments.kinds)
        print_table(HEADER, rows(service.api, jobs, arguments.nodes), digits=1)
