"""Filtered queries on 1M nodes, beside unfiltered ones: python -m benchmarks.filters [--links]"""

import argparse
import time
from collections.abc import Iterator

import numpy as np

from benchmarks.common import print_table
from benchmarks.generated import random_edges
from benchmarks.timing import csv_bytes, running_service
from tests.support.client import Api

QUERIES = 100
FILTERS = {
    "10%, by text": {"where": "shop=shop-3"},
    "10%, by number": {"where": "price<100"},
    "1%": {"where": "price<10"},
    "0.1%": {"where": "price<1"},
    "0.1%, by two conditions": {"where": ["shop=shop-3", "price<10"]},
    "8%, all of high degree": {"where": "degree>=15"},  # these lie together, and far from most queries
    "All but 100 ids": {"exclude": list(range(100))},
}


def upload(api: Api, nodes: int, timed: bool = False) -> str:
    rng, edges = np.random.default_rng(0), random_edges(nodes)
    attributes = csv_bytes(
        node=np.arange(nodes),
        shop=np.char.add("shop-", rng.integers(10, size=nodes).astype(str)),
        price=rng.integers(100_000, size=nodes) / 100,
        degree=np.bincount(edges.ravel(), minlength=nodes),
    )
    times = {"time": 1_700_000_000 + rng.integers(365 * 86_400, size=len(edges))} if timed else {}
    content, fields = (
        csv_bytes(source=edges[:, 0], target=edges[:, 1], **times),
        {"time_column": "time"} if timed else {},
    )
    return api.upload(content, tables={"nodes": attributes}, **fields)["id"]


def timed_query(api: Api, route: str, node: int, **params: object) -> tuple[float, list[float]]:
    """The milliseconds that it took, and its scores."""
    started = time.perf_counter()
    hits = api.about(route, node, **params)[route]
    return 1000 * (time.perf_counter() - started), [hit["score"] for hit in hits]


def rows(api: Api, route: str, job: str, nodes: int) -> Iterator[list[object]]:
    """Filtered and unfiltered queries take turns, about different nodes. Only neighbours have an exact search."""
    asked = np.random.default_rng(1).integers(nodes, size=(QUERIES, 2))
    for name, params in FILTERS.items():
        plain, filtered, found = [], [], []
        for node, other in asked:
            plain.append(timed_query(api, route, other, job=job)[0])
            milliseconds, scores = timed_query(api, route, node, job=job, **params)
            filtered.append(milliseconds)
            found.append(scores)
        recall: object = ""
        if route == "neighbours":
            best = [timed_query(api, route, node, job=job, exact=True, **params)[1] for node in asked[:, 0]]
            recall = np.mean([score >= true[-1] for scores, true in zip(found, best, strict=True) for score in scores])
        yield [name, np.median(filtered), np.median(plain), np.median(filtered) / np.median(plain), recall]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nodes", type=int, default=1_000_000)
    parser.add_argument("--links", action="store_true", help="also time missing links and a forecast")
    arguments = parser.parse_args()
    with running_service() as service:
        api, nodes = service.api, arguments.nodes
        graph, columns = upload(api, nodes), ["ms", "Unfiltered", "Ratio", "Recall@10"]
        print_table(
            ["`/neighbours`, with a filter that passes", *columns], rows(api, "neighbours", api.run(graph), nodes)
        )
        if arguments.links:
            print_table(["Missing links", *columns], rows(api, "links", api.run(graph, kind="links"), nodes))
            forecast = api.run(upload(api, nodes, timed=True), kind="links")
            print_table(["A forecast", *columns], rows(api, "links", forecast, nodes))
