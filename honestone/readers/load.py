"""From an upload to a graph, with an account of what was inferred, dropped and ignored."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO, Any

import numpy as np
import pyarrow as pa

from honestone.errors import InputError
from honestone.graph import Graph
from honestone.names import Names
from honestone.readers.edge_list import edge_purpose, edges_of
from honestone.readers.matrix_market import is_matrix_market, read_matrix_market
from honestone.readers.node_tables import read_nodes
from honestone.readers.options import ReadOptions
from honestone.readers.parsed import Parsed, no_ids
from honestone.readers.table import read_table
from honestone.readers.text import plain_text


@dataclass(frozen=True)
class Loaded:
    graph: Graph
    report: dict[str, Any]


def load_file(stream: IO[bytes], filename: str, options: ReadOptions, nodes: IO[bytes] | None = None) -> Loaded:
    with plain_text(stream, options.encoding) as text:
        first_line = "".join(text.sample()[:1])
        is_matrix = is_matrix_market(first_line) or filename.lower().removesuffix(".gz").endswith(".mtx")
        kind = options.format or ("matrix-market" if is_matrix else "edge-list")
        if kind == "matrix-market":
            parsed = read_matrix_market(text)
        else:
            parsed = edges_of(read_table(text, options, edge_purpose(options)), options)
    parsed.read_as["format"] = kind

    listed = no_ids()
    if nodes is not None:
        with _naming("nodes"):
            listed, warnings = read_nodes(nodes, options.encoding)
        parsed.warnings.extend(f"In `nodes`: {warning}" for warning in warnings)
    return _assemble(parsed, listed)


def load_pairs(edges: Sequence[tuple[str, str]], nodes: Sequence[str] = ()) -> Loaded:
    sources, targets = zip(*edges, strict=True) if edges else ((), ())
    columns = [pa.chunked_array([list(column)], pa.string()) for column in (sources, targets, nodes)]
    return _assemble(Parsed(columns[0], columns[1], {"format": "pairs"}, nodes=columns[2]), no_ids())


def _assemble(parsed: Parsed, listed: pa.ChunkedArray) -> Loaded:
    if len(parsed.sources) == 0:
        raise InputError("There are no edges. A graph needs at least one edge between two different nodes.")
    ids, (sources, targets, _, extra) = Names.encode(parsed.sources, parsed.targets, parsed.nodes, listed)
    graph = Graph.from_edges(ids, sources, targets)
    if graph.edge_count == 0:
        raise InputError("Every edge joins a node to itself. A graph needs an edge between two different nodes.")

    warnings = [*parsed.warnings]
    if parsed.marked_directed:
        warnings.append("The file is marked as directed, and direction was ignored.")
    if len(extra) and (unlisted := len(ids) - np.count_nonzero(np.bincount(extra))):
        warnings.append(f"{unlisted} nodes of the graph are not in `nodes`. They were kept.")
    loops = int(np.count_nonzero(sources == targets))
    report = {
        "nodes": graph.node_count,
        "edges": graph.edge_count,
        "directed": False,
        "weighted": False,
        "self_loops_dropped": loops,
        "duplicates_merged": len(sources) - loops - graph.edge_count,
        "read_as": parsed.read_as,
        "warnings": warnings,
    }
    return Loaded(graph, report)


@contextmanager
def _naming(part: str) -> Iterator[None]:
    """Say which of an upload's files an error is about."""
    try:
        yield
    except InputError as error:
        raise InputError(f"In `{part}`: {error}") from None
