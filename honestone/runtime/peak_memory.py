"""A job's peak memory, foreseen from its graph's size.

Each formula adds up the arrays that are alive at the job's fullest stages, in bytes for each node and each edge.
`benchmarks/speed.py` prints the estimate beside the measured peak.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from honestone.data.graph import Graph
from honestone.kernels.pairs import are_linked

IDLE_BYTES = 250_000_000
SPILL_SHARE = 1 / 3  # of the memory, past which `hone` keeps its factors on disk
ALWAYS_DENSE = {"edge", "wedge", "path", "path_end", "path_center", "star"}  # in any graph that is not a few cliques


def factor_bytes(rows: float, steps: int, local_dimensions: int, diffusion: bool) -> float:
    """For `hone`'s motif graphs, with this many rows among them."""
    return 4 * rows * (steps * _in_lanes(local_dimensions) + 48 * diffusion)


def peak_bytes(graph: Graph, kind: str, params: dict[str, Any], available: int | None) -> int:
    size = _Size(graph, {"method": "hone-role", "dimensions": 128} | params, available or float("inf"))
    nodes, edges, census = graph.node_count, graph.edge_count, size.census
    embedding = 0 if params.get("embedding") else size.embedding()
    counted = replace(size, is_counted=True)
    stages: dict[str, list[float]] = {
        "embed": [embedding, 1.6 * size.vectors],
        "motifs": [census + 130 * edges + 200 * nodes],
        "roles": [embedding, census + 300 * nodes + size.vectors * (not params.get("embedding"))],
        "links": [census + 40 * edges + 100 * nodes + counted.embedding(), 2 * size.vectors + 500 * nodes],
        "classify": [embedding, size.vectors + 300 * nodes + 4000 * min(nodes, 200_000)],
        "stitch": [embedding + 100 * edges, 2700 * len(graph.log.ids) if graph.log else 0],
    }
    return int(IDLE_BYTES + max(stages[kind]))


@dataclass(frozen=True)
class _Size:
    graph: Graph
    params: dict[str, Any]
    available: float
    is_counted: bool = False  # by a caller, which then holds the counts throughout

    @property
    def census(self) -> int:
        return 0 if self.is_counted else 128 * self.graph.edge_count + 70 * self.graph.node_count

    @property
    def vectors(self) -> int:
        return 4 * self.graph.node_count * int(self.params["dimensions"])

    def embedding(self) -> float:
        nodes, edges, features = self.graph.node_count, self.graph.edge_count, self.graph.features
        width = len(features.names) if features and self.params.get("use_features") else 0
        if self.params["method"] == "hone":
            return self._hone()
        if self.params["method"] == "graphstone":
            return (2300 + 16 * min(width, 256)) * nodes + 16 * edges + self.vectors * (2 + 3 * bool(width))
        panels = 4 * 4 * _in_lanes(16 + min(width, 32)) * nodes
        return max(self.census + 100 * nodes + 16 * edges + panels, panels + self.vectors)

    def _hone(self) -> float:
        nodes, edges, own = self.graph.node_count, self.graph.edge_count, self.params
        if edges == 0:
            return 0
        dense = len(ALWAYS_DENSE & {*own["motifs"]})
        motifs = dense + (len(own["motifs"]) - dense) * _share_in_triangles(self.graph)
        factors = factor_bytes(motifs * nodes, own["steps"], own["local_dimensions"], own["diffusion"])
        attributes = 300  # the orbits' sums and three panels, of which spilling leaves one
        if factors > SPILL_SHARE * self.available:
            factors, attributes = 0, 170
        counting = self.census + (4 * motifs + 10) * edges + attributes * nodes * own["diffusion"]
        factoring = (32 + 16 * own["steps"]) * edges + (12 * _in_lanes(own["local_dimensions"]) + 50) * nodes
        return float(max(counting, factoring + factors, factors + self.vectors + 20 * nodes))


def _share_in_triangles(graph: Graph, sampled: int = 500, tries: int = 40) -> float:
    """The other motifs are about as widespread as triangles are."""
    rng = np.random.default_rng(0)
    nodes = rng.integers(graph.node_count, size=sampled).repeat(tries)[:, None]
    starts, stops = graph.indptr[nodes], graph.indptr[nodes + 1]
    pairs = graph.indices.take(starts + rng.integers(np.maximum(stops - starts, 1), size=(len(nodes), 2)), mode="clip")
    return float(are_linked(graph.indptr, graph.indices, pairs).reshape(sampled, tries).any(axis=1).mean())


def _in_lanes(columns: int) -> int:
    return -(-columns // 16) * 16
