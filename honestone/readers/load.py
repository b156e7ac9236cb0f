"""From an upload to a graph, with an account of what was inferred, dropped and ignored."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa

from honestone.data.graph import OUTWARD, Graph
from honestone.data.names import Names
from honestone.errors import InputError
from honestone.readers.detect import File, edges_in
from honestone.readers.files.source import unpacked
from honestone.readers.logs.build import load_log, log_purpose
from honestone.readers.look_alikes import look_alikes
from honestone.readers.options import GraphOptions, LogOptions, ReadLimits, ReadOptions
from honestone.readers.parsed import FIRST_EDGES, Loaded, Parsed, no_ids, typed
from honestone.readers.tables.node_tables import node_purpose, read_features, read_labels, read_nodes
from honestone.readers.tables.table import Table


def load_file(
    path: Path, options: ReadOptions, name: str | None = None, limits: ReadLimits | None = None, **parts: Path | Table
) -> Loaded:
    """`name` is the file's own, if `path` is a copy. `parts` are the tables `nodes`, `features` and `labels`."""
    limits = limits or ReadLimits()
    with unpacked(path, name or path.name, limits) as source:
        file = File(source, options)
        if _is_log(options, parts, file.format == "access-log"):
            return load_log(file.table(log_purpose(options)), options)
        parsed = file.edges()
    return assemble(parsed, options, node_tables(parts, options.encoding, limits), options.decimal)


def load_table(table: Table, options: ReadOptions, parts: Mapping[str, Table]) -> Loaded:
    if _is_log(options, parts):
        return load_log(table, options)
    return assemble(edges_in(table, options), options, parts, options.decimal)


def _is_log(options: ReadOptions, parts: Collection[str], by_format: bool = False) -> bool:
    """Refuses what is meant for the other of the two."""
    if options.is_log or by_format:
        if parts:
            raise InputError(f"A web log takes no `{next(iter(parts))}` table. Put its columns in the log.")
        return True
    if stray := [name for name in LogOptions.model_fields if getattr(options, name) is not None]:
        raise InputError(f"`{stray[0]}` is for web logs. Give `session_column` or `session_by` too, or leave it out.")
    return False


def node_tables(parts: Mapping[str, Path | Table], encoding: str | None, limits: ReadLimits) -> dict[str, Table]:
    def read(part: str, path: Path) -> Table:
        with _naming(part), unpacked(path, path.name, limits) as source:
            return File(source, ReadOptions(encoding=encoding)).table(node_purpose(1 if part == "nodes" else 2))

    return {part: given if isinstance(given, Table) else read(part, given) for part, given in parts.items()}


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
    untyped = ["", ""]
    types = [options.source_type, options.target_type] if options.source_type else parsed.sides or untyped
    ends = typed(parsed.sources, types[0]), typed(parsed.targets, types[1])
    # A matrix lists its rows and its columns apart. Other lists of nodes must give the types themselves.
    own = map(typed, (parsed.nodes, parsed.target_nodes), types if len(parsed.target_nodes) else untyped)
    ids, (sources, targets, _, _, extra) = Names.encode(*ends, *own, listed)
    graph = Graph.from_edges(ids, sources, targets, options.directed, parsed.weights)
    if graph.edge_count == 0:
        raise InputError("Every edge joins a node to itself. A graph needs an edge between two different nodes.")
    graph = _with_sides(graph, options.sides if options.source_type else parsed.sides)

    with _naming("features"):
        features = read_features(tables["features"], ids, decimal) if "features" in tables else None
    with _naming("labels"):
        labels = read_labels(tables["labels"], ids) if "labels" in tables else None

    warnings = [
        *parsed.warnings,
        *look_alikes(ids, "ids"),
        *(f"In `{part}`: {text}" for part, table in tables.items() for text in table.warnings),
    ]
    if parsed.marked_directed and not options.directed:
        warnings.append("The file is marked as directed, and direction was ignored. Set `directed` to keep it.")
    if len(extra) and (unlisted := len(ids) - np.count_nonzero(np.bincount(extra))):
        warnings.append(f"{unlisted} nodes of the graph are not in `nodes`. They were kept.")
    loops = int(np.count_nonzero(sources == targets))
    distinct = graph.edge_count if graph.directions is None else int(np.count_nonzero(graph.directions & OUTWARD))
    return Loaded.of(
        replace(graph, features=features, labels=labels),
        np.column_stack([sources[:FIRST_EDGES], targets[:FIRST_EDGES]]),
        read_as=parsed.read_as | {part: table.read_as for part, table in tables.items()},
        warnings=warnings,
        self_loops_dropped=loops,
        duplicates_merged=len(sources) - loops - distinct,
    )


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
        raise type(error)(f"In `{part}`: {error}") from None
