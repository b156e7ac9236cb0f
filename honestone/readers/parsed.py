"""What readers give: edges by name, then a graph, each with an account of how it was read."""

from dataclasses import dataclass, field
from typing import Any, Self

import pyarrow as pa
import pyarrow.compute as pc

from honestone.data.graph import Graph
from honestone.data.weblog import SESSION
from honestone.numerics.arrays import Floats, Ints

FIRST_EDGES = 10


def no_ids() -> pa.ChunkedArray:
    return pa.chunked_array([], pa.string())


@dataclass(frozen=True)
class Parsed:
    sources: pa.ChunkedArray
    targets: pa.ChunkedArray
    read_as: dict[str, Any]
    warnings: list[str] = field(default_factory=list)
    nodes: pa.ChunkedArray = field(default_factory=no_ids)  # listed by the file, with or without edges
    target_nodes: pa.ChunkedArray = field(default_factory=no_ids)  # a matrix's columns, as `nodes` are its rows
    weights: Floats | None = None
    sides: list[str] = field(default_factory=list)  # the types that the two ends have if the user gives none
    marked_directed: bool = False


def numbered(numbers: Ints) -> pa.ChunkedArray:
    return pa.chunked_array([numbers]).cast(pa.string())


def typed(ids: pa.ChunkedArray, node_type: str | None) -> pa.ChunkedArray:
    return pc.utf8_replace_slice(ids, 0, 0, f"{node_type}:") if node_type else ids


@dataclass(frozen=True)
class Loaded:
    graph: Graph
    report: dict[str, Any]
    first_edges: list[tuple[str, str]]  # in the file's order

    @classmethod
    def of(cls, graph: Graph, first_edges: Ints, **account: Any) -> Self:
        report = {
            "nodes": graph.node_count,
            "edges": graph.edge_count,
            "directed": graph.directions is not None,
            "weighted": graph.weights is not None,
            "node_types": [SESSION, *graph.log.attributes] if graph.log else graph.sides,
            "sessions": len(graph.log.ids) if graph.log else None,
            "features": len(graph.features.names) if graph.features else 0,
            "labelled_nodes": len(graph.labels.nodes) if graph.labels else 0,
        }
        return cls(graph, report | account, [(graph.ids[source], graph.ids[target]) for source, target in first_edges])
