"""Large graphs of known shapes."""

import numpy as np

from tests.support.graphs import random_edges

__all__ = ["chung_lu", "planted_partition", "random_edges", "session_graph"]


def chung_lu(nodes: int, exponent: float = 2.2) -> np.ndarray:
    """Five edges a node, whose ends are drawn by power-law weights."""
    weights = np.arange(1, nodes + 1) ** (-1 / (exponent - 1))
    return np.random.default_rng(0).choice(nodes, (5 * nodes, 2), p=weights / weights.sum())


def planted_partition(nodes: int, size: int = 1000, inside: float = 0.9) -> np.ndarray:
    rng, edges = np.random.default_rng(1), random_edges(nodes)
    near = rng.random(len(edges)) < inside
    edges[near, 1] = edges[near, 0] // size * size + rng.integers(size, size=near.sum())
    return edges


def session_graph(nodes: int, edges: int) -> np.ndarray:
    """Sessions with four values each: an address and a cookie, which few share; a browser and a page, which many do."""
    rng, sessions = np.random.default_rng(0), edges // 4
    first, parts = sessions, []
    for share, popular in ((0.4, False), (0.57, False), (0.005, True), (0.025, True)):
        count = round(share * (nodes - sessions))
        values = rng.zipf(1.2, sessions) % count if popular else rng.integers(count, size=sessions)
        values[rng.choice(sessions, count, replace=False)] = np.arange(count)
        parts.append(np.column_stack([np.arange(sessions), first + values]).astype(np.int32))
        first += count
    return np.vstack(parts)
