"""Samples of a fixed size, so that a profile reads little of a large graph."""

import numpy as np

from honestone.data.graph import Graph
from honestone.numerics.arrays import Ints

SAMPLE_SIZE = 2048  # a share then has a standard error of one point


def sample(count: int) -> Ints:
    """Positions below `count`, in order: all of them, if they are few."""
    return np.sort(np.random.default_rng(0).choice(count, min(count, SAMPLE_SIZE), replace=False))


def entries_between(graph: Graph, nodes: Ints, others: Ints) -> Ints:
    """The entry that links each pair, or -1. The binary searches of the rows advance together."""
    low, span = graph.indptr[nodes], graph.indptr[nodes + 1] - graph.indptr[nodes]
    while (half := span // 2).any():
        low += half * (graph.indices.take(low + half, mode="clip") <= others)
        span -= half
    return np.where((span > 0) & (graph.indices.take(low, mode="clip") == others), low, -1)
