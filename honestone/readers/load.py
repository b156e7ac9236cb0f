"""From an upload to a graph, with an account of what was inferred, dropped and ignored."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import IO, Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.errors import InputError
from honestone.graph import OUTWARD, Graph
from honestone.names import Names
from honestone.readers.edge_list import edge_purpose, edges_of
from honestone.readers.matrix_market import is_matrix_market, read_matrix_market
from honestone.readers.node_tables import open_node_table, read_features, read_labels, read_nodes
from honestone.readers.options import GraphOptions, ReadOptions
from honestone.readers.parsed import Parsed, no_ids
from honestone.readers.table import Table, read_table
from honestone.readers.text import plain_text


@dataclass(frozen=True)
class Loaded:
    graph: Graph
    report: dict[str, Any]


def load_file(stream: IO[bytes], filename: str, options: ReadOptions, **parts: IO[bytes]) -> Loaded:
    """`parts` are the optional tables: `nodes`, `features` and `labels`."""
    with plain_text(stream, options.encoding) as text:
        first_line = "".join(text.sample()[:1])
        is_matrix = is_matrix_market(first_line) or filename.lower().removesuffix(".gz").endswith(".mtx")
        kind = options.format or ("matrix-market" if is_matrix else "edge-list")
        if kind == "matrix-market":
            parsed = read_matrix_market(text, options)
        else:
            parsed = edges_of(read_table(text, options, edge_purpose(options)), options)
    parsed.read_as["format"] = kind

    tables = {}
    for part, table in parts.items():
        with _naming(part):
            tables[part] = open_node_table(table, options.encoding, least_columns=1 if part == "nodes" else 2)
    return assemble(parsed, options, tables, options.decimal)


def load_pairs(
    edges: Sequence[tuple[str, str]], nodes: Sequence[str] = (), options: GraphOptions | None = None
) -> Loaded:
    sources, targets = zip(*edges, strict=True) if edges else ((), ())
    columns = [pa.chunked_array([list(column)], pa.string()) for column in (sources, targets, nodes)]
    return assemble(
        Parsed(columns[0], columns[1], {"format": "pairs"}, nodes=columns[2]), options or GraphOptions(), {}
    )


def assemble(parsed: Parsed, options: GraphOptions, tables: Mapping[str, Table], decimal: str | None = None) -> Loaded:
    if len(parsed.sources) == 0:
        raise InputError("There are no edges. A graph needs at least one edge between two different nodes.")
    with _naming("nodes"):
        listed = read_nodes(tables["nodes"]) if "nodes" in tables else no_ids()
    ends = _typed(parsed.sources, options.source_type), _typed(parsed.targets, options.target_type)
    ids, (sources, targets, _, extra) = Names.encode(*ends, parsed.nodes, listed)
    graph = Graph.from_edges(ids, sources, targets, options.directed, parsed.weights)
    if graph.edge_count == 0:
        raise InputError("Every edge joins a node to itself. A graph needs an edge between two different nodes.")
    graph = _with_sides(graph, parsed.sides or options.sides)

    with _naming("features"):
        features = read_features(tables["features"], ids, decimal) if "features" in tables else None
    with _naming("labels"):
        labels = read_labels(tables["labels"], ids) if "labels" in tables else None

    warnings = [
        *parsed.warnings,
        *(f"In `{part}`: {text}" for part, table in tables.items() for text in table.warnings),
    ]
    if parsed.marked_directed and not options.directed:
        warnings.append("The file is marked as directed, and direction was ignored. Set `directed` to keep it.")
    if len(extra) and (unlisted := len(ids) - np.count_nonzero(np.bincount(extra))):
        warnings.append(f"{unlisted} nodes of the graph are not in `nodes`. They were kept.")
    loops = int(np.count_nonzero(sources == targets))
    distinct = graph.edge_count if graph.directions is None else int(np.count_nonzero(graph.directions & OUTWARD))
    report = {
        "nodes": graph.node_count,
        "edges": graph.edge_count,
        "directed": options.directed,
        "weighted": parsed.weights is not None,
        "node_types": graph.sides,
        "features": len(features.names) if features else 0,
        "labelled_nodes": len(labels.nodes) if labels else 0,
        "self_loops_dropped": loops,
        "duplicates_merged": len(sources) - loops - distinct,
        "read_as": parsed.read_as | {part: table.read_as for part, table in tables.items()},
        "warnings": warnings,
    }
    return Loaded(replace(graph, features=features, labels=labels), report)


def _typed(ids: pa.ChunkedArray, node_type: str | None) -> pa.ChunkedArray:
    return pc.utf8_replace_slice(ids, 0, 0, f"{node_type}:") if node_type else ids


def _with_sides(graph: Graph, sides: list[str]) -> Graph:
    if sides and sum(len(graph.of_type(side)) for side in sides) < graph.node_count:
        raise InputError(f"This graph's nodes have types, so each listed node begins `{sides[0]}:` or `{sides[1]}:`.")
    return replace(graph, sides=sides)


@contextmanager
def _naming(part: str) -> Iterator[None]:
    """Say which of an upload's files an error is about."""
    try:
        yield
    except InputError as error:
        raise InputError(f"In `{part}`: {error}") from None
