"""Generate the graph that a `Shape` describes."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pyarrow as pa

from benchmarks.generated import chung_lu, planted_partition, random_edges
from benchmarks.memory_grid import Shape
from honestone import read_graph
from honestone.data.events import DAY, Events
from honestone.data.features import Features
from honestone.data.graph import Graph, Labels
from honestone.tasks.stitching.generated_log import example_log
from tests.support.graphs import numbered

EDGES: dict[str, Callable[[int], np.ndarray]] = {
    "random": random_edges,
    "hubs": chung_lu,
    "clubs": lambda nodes: planted_partition(nodes, size=20),  # every motif is common
    "dense": lambda nodes: np.random.default_rng(0).integers(nodes, size=(100 * nodes, 2)),
    "tree": lambda nodes: np.column_stack(
        [np.arange(1, nodes), random_edges(nodes)[: nodes - 1, 0] % np.arange(1, nodes)]
    ),
}


def graph_of(shape: Shape) -> Graph:
    rng = np.random.default_rng(0)
    if shape.edges == "log":
        events, _ = example_log(shape.nodes)
        for column in range(shape.features):
            events = events.append_column(
                f"tag{column}", [np.char.add("t", rng.integers(500, size=len(events)).astype(str))]
            )
        return read_graph(events, session_column="session", user_column="user").graph
    edges = EDGES[shape.edges](shape.nodes).repeat(shape.events or 1, axis=0)
    weights = rng.integers(-2, 10, len(edges)).astype(float) if shape.weighted else None
    times = 1_700_000_000.0 + rng.integers(365 * DAY, size=len(edges))
    if shape.sides:
        table = pa.table({"user": edges[:, 0], "item": edges[:, 1], **({"time": times} if shape.events else {})})
        timing = {"time_column": "time"} if shape.events else {}
        return read_graph(table, source_type="user", target_type="item", **timing).graph
    graph = numbered(edges, shape.nodes, directed=shape.directed, weights=weights)
    if shape.events:
        graph = graph.with_events(Events.of(edges[:, 0], edges[:, 1], times, weights, shape.directed))
    return replace(graph, features=_features(shape, rng), labels=_labels(shape, rng))


def _features(shape: Shape, rng: np.random.Generator) -> Features | None:
    values = rng.standard_normal((shape.nodes, shape.features), np.float32)
    if shape.gaps:
        values[values > 1.5] = np.nan
    return Features([f"f{column}" for column in range(shape.features)], values) if shape.features else None


def _labels(shape: Shape, rng: np.random.Generator) -> Labels | None:
    if not shape.classes:
        return None
    nodes = np.sort(rng.choice(shape.nodes, int(shape.labelled * shape.nodes), replace=False)).astype(np.int32)
    values = (rng.permutation(len(nodes)) % shape.classes).astype(np.int32)
    if shape.several:
        values = rng.random((len(nodes), shape.classes)) < 0.1
    return Labels([f"c{number:04}" for number in range(shape.classes)], nodes, values)
