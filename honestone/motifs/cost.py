"""Foresee the time that counting a graph's motifs will take, from a sample of its edges.

Exact counting visits wedges and triangles. Where hubs are densely linked to each other, those far outnumber the edges.
"""

from dataclasses import dataclass

import numpy as np

from honestone.data.graph import Graph
from honestone.kernels.pairs import are_linked
from honestone.numerics.arrays import Floats, Ints

SAMPLED_EDGES = 4000
ADVISED_DEGREE = 16
# Advice is given if it would divide the time by this much, and save this many seconds.
MIN_SPEED_UP, MIN_SAVED_SECONDS = 2, 1

# On one core of a 2.6 GHz Xeon. `benchmarks/hone_options.py` prints the forecast beside the measured time.
EDGE_SECONDS = 200e-9
WEDGE_SECONDS = 12e-9
TRIANGLE_SECONDS = 40e-9
ESTIMATED_EDGE_SECONDS = 500e-9
SAMPLED_NEIGHBOUR_SECONDS = 110e-9


@dataclass(frozen=True)
class CountingCost:
    seconds: float  # of CPU
    advice: str | None


def counting_cost(graph: Graph, max_sampled_degree: int | None = None, *, can_estimate: bool) -> CountingCost:
    """`can_estimate` says whether the job has the option `max_sampled_degree`."""
    sample = _EdgeSample.of(graph)
    seconds, exact, estimated = map(sample.seconds, (max_sampled_degree, None, ADVISED_DEGREE))
    quickest = min(exact, estimated)
    if seconds < MIN_SPEED_UP * quickest or seconds < quickest + MIN_SAVED_SECONDS:
        return CountingCost(seconds, None)

    cost = f"Counting the motifs will take about {seconds:,.0f} s of CPU"
    if exact <= estimated:
        return CountingCost(seconds, f"{cost}. Leave out `max_sampled_degree`: exact counts are quicker on this graph.")
    remedy = f"`max_sampled_degree` at {ADVISED_DEGREE} estimates them in about {estimated:,.0f} s"
    if not can_estimate:
        remedy = f"This job needs exact counts. In a `motifs` job, or an `embed` job with `hone`, {remedy}"
    return CountingCost(seconds, f"{cost}, since the graph's hubs are densely linked. {remedy}.")


@dataclass(frozen=True)
class _EdgeSample:
    edge_count: int  # of the whole graph
    lower_degrees: Ints
    higher_degrees: Ints
    exact_seconds: Floats  # an unbiased estimate of each edge's share of the visits

    @classmethod
    def of(cls, graph: Graph) -> "_EdgeSample":
        """Reads only the sampled rows, so it is quick on a graph that is mapped from its file."""

        def degrees(nodes: Ints) -> Ints:
            return graph.indptr[nodes + 1] - graph.indptr[nodes]

        def rank(nodes: Ints) -> Ints:
            return degrees(nodes) * graph.node_count + nodes

        rng = np.random.default_rng(0)
        entries = rng.integers(len(graph.indices), size=SAMPLED_EDGES)
        one, other = np.searchsorted(graph.indptr, entries, side="right") - 1, graph.indices[entries]
        lower, higher = np.where(rank(one) < rank(other), [one, other], [other, one])

        # One neighbour of the lower end stands for them all.
        third = graph.indices[graph.indptr[lower] + rng.integers(degrees(lower))]
        is_wedge = rank(third) < rank(higher)  # the kernel meets a wedge from its highest node
        is_triangle = are_linked(graph.indptr, graph.indices, np.column_stack([third, higher]).astype(np.int32))
        seconds = degrees(lower) * (WEDGE_SECONDS * is_wedge + TRIANGLE_SECONDS * is_triangle / 3)
        return cls(graph.edge_count, degrees(lower), degrees(higher), seconds)

    def seconds(self, max_sampled_degree: int | None) -> float:
        by_edge = self.exact_seconds
        if max_sampled_degree:
            estimating = ESTIMATED_EDGE_SECONDS + SAMPLED_NEIGHBOUR_SECONDS * max_sampled_degree
            by_edge = by_edge * (self.lower_degrees <= max_sampled_degree)
            by_edge += estimating * (self.higher_degrees > max_sampled_degree)
        return float(self.edge_count * (EDGE_SECONDS + by_edge.mean()))
