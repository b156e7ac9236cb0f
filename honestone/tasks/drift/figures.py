"""A graph's size and shape, in figures that a user can picture. Models read these, and never a node's id."""

from typing import TypeAlias

import numpy as np

from honestone.data.events import DAY
from honestone.data.graph import INWARD, OUTWARD, Graph
from honestone.data.profile import Figures
from honestone.embeddings.hone.traits import HISTORY_LENGTH, Clock
from honestone.numerics.arrays import Array, Ints
from honestone.tasks.drift.samples import SAMPLE_SIZE, entries_between, sample

HUB_SHARE, MIN_HUBS = 0.01, 10  # of the nodes, those with most links

AmountsAndShares: TypeAlias = tuple[dict[str, float], dict[str, float]]


def figures_of(graph: Graph) -> Figures:
    parts = [_shape(graph), _directions(graph), _weights(graph), _times(graph)]
    return Figures(
        amounts={name: value for amounts, _ in parts for name, value in amounts.items()},
        shares={name: value for _, shares in parts for name, value in shares.items()},
        size=graph.node_count,
    )


def _shape(graph: Graph) -> AmountsAndShares:
    degrees = graph.degrees
    hubs = min(max(MIN_HUBS, round(HUB_SHARE * len(degrees))), len(degrees))
    hub_degrees = np.partition(degrees, -hubs)[-hubs:]
    amounts = {
        "nodes": graph.node_count,
        **{f"nodes of type {side}": len(graph.of_type(side)) for side in graph.sides},
        "links per node": degrees.mean(),
        "links of a typical hub": _typical(hub_degrees[hub_degrees > 0]),
    }
    shares = {"nodes with one link or none": float(np.mean(degrees <= 1)), "clustering": _clustering(graph, degrees)}
    return amounts, shares


def _clustering(graph: Graph, degrees: Ints) -> float:
    """The chance that two of a node's neighbours are linked."""
    rng, centres = np.random.default_rng(0), np.flatnonzero(degrees > 1)
    if len(centres) == 0:
        return 0
    centres = rng.choice(centres, SAMPLE_SIZE)
    first = rng.integers(degrees[centres])
    second = (first + rng.integers(1, degrees[centres])) % degrees[centres]
    one, other = graph.indices[graph.indptr[centres] + [first, second]]
    return float(np.mean(entries_between(graph, one, other) >= 0))


def _directions(graph: Graph) -> AmountsAndShares:
    if graph.directions is None:
        return {}, {}
    of_nodes = np.bitwise_or.reduceat(graph.directions, graph.indptr[:-1][graph.degrees > 0])
    shares = {
        "links that go both ways": np.mean(graph.directions == (INWARD | OUTWARD)),
        "nodes that only send": np.mean(of_nodes == OUTWARD),
        "nodes that only receive": np.mean(of_nodes == INWARD),
    }
    return {}, shares


def _weights(graph: Graph) -> AmountsAndShares:
    if graph.weights is None:
        return {}, {}
    weights = graph.weights[sample(len(graph.weights))]
    weights = weights[weights != 0]  # as an arc's is, from its target
    if len(weights) == 0:
        return {"typical weight": 0}, {}
    return {"typical weight": _typical(abs(weights))}, {"negative weights": np.mean(weights < 0)}


def _times(graph: Graph) -> AmountsAndShares:
    if graph.events is None or not graph.has_history:
        return {}, {}
    days = Clock.of(graph.events).tick * HISTORY_LENGTH / DAY
    return {"events per link": len(graph.events) / graph.edge_count, "days of history": days}, {}


def _typical(values: Array) -> float:
    """The geometric mean. A few huge values would sway the mean, and the median of small counts jumps."""
    return float(np.exp(np.log(values, dtype=np.float64).mean()))
