"""Load a file, a table or a list of pairs as a graph, with a report of what was inferred, dropped and ignored."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pyarrow as pa

from honestone.data.events import Events
from honestone.data.graph import CHUNK_ENTRIES, Graph
from honestone.data.names import Names
from honestone.data.origin import Origin
from honestone.errors import InputError
from honestone.numerics.arrays import Ints, chunks
from honestone.readers.detect import edges_in_file, edges_in_table, format_of, table_in_file
from honestone.readers.file_format import FileFormat, InputFile
from honestone.readers.files.source import unpacked
from honestone.readers.formats.edge_list import edge_columns
from honestone.readers.id_checks import id_warnings
from honestone.readers.id_spelling import respelled_edges, respelled_tables
from honestone.readers.logs.analytics import export_with
from honestone.readers.logs.build import load_log
from honestone.readers.logs.columns import EDGE_LIST_OPTIONS, log_columns
from honestone.readers.look_alikes import look_alike_warnings
from honestone.readers.options import LOG_ONLY_OPTIONS, FeatureOptions, GraphOptions, ReadLimits, ReadOptions
from honestone.readers.parsed import PREVIEW_EDGES, Loaded, Parsed, iso_time, no_ids, recorded_options, typed
from honestone.readers.report import ReadAs
from honestone.readers.tables.attributes import read_attributes
from honestone.readers.tables.edge_times import read_edge_times
from honestone.readers.tables.features import read_features
from honestone.readers.tables.header import ExpectedColumns
from honestone.readers.tables.labels import read_labels
from honestone.readers.tables.node_tables import node_columns, read_nodes
from honestone.readers.tables.numbers import read_weights
from honestone.readers.tables.table import Table


@dataclass(frozen=True)
class Numbered:
    """The nodes of parsed edges, by their positions in `ids`."""

    ids: Names
    sources: Ints
    targets: Ints
    listed: Ints  # for each row of the `nodes` table
    all_listed: Ints  # those, and any that the file itself lists


def load_file(
    path: Path, options: ReadOptions, name: str | None = None, limits: ReadLimits | None = None, **parts: Path | Table
) -> Loaded:
    """`name` is the file's original name, if `path` is a copy. `parts` are `nodes`, `features` and `labels`."""
    limits = limits or ReadLimits()
    with unpacked(path, name or path.name, limits) as source:
        file = InputFile(source, options)
        file_format = format_of(file)
        if options.is_log or file_format.is_log:
            _refuse_node_tables(parts)
            return load_log(table_in_file(file, file_format, log_columns(options)), options)
        parsed = _edges_or_export(file, file_format, parts)
    if isinstance(parsed, Table):
        return load_log(parsed, options)
    return assemble(parsed, options, node_tables(parts, options.encoding, limits))


def load_table(table: Table, options: ReadOptions, parts: Mapping[str, Table]) -> Loaded:
    if options.is_log or (may_be_an_export(options, parts) and export_with(table.labels)):
        _refuse_node_tables(parts)
        return load_log(table, options)
    check_edge_options(options)
    return assemble(edges_in_table(table, options), options, parts)


def load_pairs(
    edges: Sequence[tuple[str, str]],
    nodes: Sequence[str] = (),
    options: GraphOptions | None = None,
    *,
    weights: Sequence[float] | None = None,
    times: Sequence[str] | None = None,
    time_format: str | None = None,
) -> Loaded:
    """`weights` and `times` have an item for each edge. A time is spelled as in a file."""

    def column(ids: Sequence[str]) -> pa.ChunkedArray:
        return pa.chunked_array([list(ids)], pa.string())

    sources, targets = zip(*edges, strict=True) if edges else ((), ())
    parsed = Parsed(column(sources), column(targets), ReadAs(format="pairs"), nodes=column(nodes))
    edge_numbers = np.arange(1, len(edges) + 1)
    if weights is not None:
        table = Table(["weight"], [pa.chunked_array([weights], pa.float64())], edge_numbers, line_noun="Edge")
        parsed = replace(parsed, weights=read_weights(table, 0, "point"))
    if times is not None:
        table = Table(["time"], [column(times)], edge_numbers, line_noun="Edge")
        parsed = parsed.with_times(read_edge_times(table, [0], time_format, "point"))
    elif time_format:
        raise InputError("`time_format` is given, and no edge has a `time`. Give each edge one, or leave it out.")
    return assemble(parsed, options or GraphOptions(), {})


def may_be_an_export(options: ReadOptions, parts: Collection[str]) -> bool:
    """An analytics export needs no option to be read as a log, and is read as edges if any option asks for that."""
    return not parts and not any(getattr(options, name) for name in EDGE_LIST_OPTIONS)


def edges_or_export_columns(options: ReadOptions) -> ExpectedColumns:
    edges = edge_columns(options)
    return replace(edges, is_header=lambda cells: edges.is_header(cells) or export_with(cells) is not None)


def _edges_or_export(file: InputFile, file_format: FileFormat, parts: Collection[str]) -> Parsed | Table:
    """A table has to be read before its columns can show it to be an export."""
    options = file.options
    if file_format.read_edges or not may_be_an_export(options, parts):
        check_edge_options(options)
        return edges_in_file(file, file_format)
    table = table_in_file(file, file_format, edges_or_export_columns(options))
    if export_with(table.labels):
        return table
    check_edge_options(options)
    return edges_in_table(table, options)


def _refuse_node_tables(parts: Collection[str]) -> None:
    if parts:
        raise InputError(f"A web log takes no `{next(iter(parts))}` table. Put its columns in the log.")


def check_time_options(options: ReadOptions) -> None:
    if options.time_format and not options.time_column:
        raise InputError("`time_format` says how to read the `time_column`. Give that too, or leave it out.")


def check_feature_options(options: FeatureOptions) -> None:
    """For an upload with no `features`."""
    if options.category_columns or options.date_order:
        raise InputError("`category_columns` and `date_order` are for a `features` table. Give one, or leave them out.")


def check_edge_options(options: ReadOptions) -> None:
    check_time_options(options)
    for name in LOG_ONLY_OPTIONS:
        if getattr(options, name) is not None:
            raise InputError(f"`{name}` is for web logs. Give `session_column` or `session_by` too, or leave it out.")


def node_tables(parts: Mapping[str, Path | Table], encoding: str | None, limits: ReadLimits) -> dict[str, Table]:
    """Read those of the parts that are still files."""

    def read(part: str, path: Path) -> Table:
        with errors_about(part), unpacked(path, path.name, limits) as source:
            file = InputFile(source, ReadOptions(encoding=encoding), is_graph=False)
            return table_in_file(file, format_of(file), node_columns(part))

    return {part: table if isinstance(table, Table) else read(part, table) for part, table in parts.items()}


def assemble(parsed: Parsed, options: GraphOptions, tables: Mapping[str, Table]) -> Loaded:
    """Build the graph from parsed edges and the tables about its nodes."""
    parsed, tables = respelled_edges(parsed, options), respelled_tables(tables, options, parsed.sides)
    check_has_edges(len(parsed.sources))
    numbered = number_nodes(parsed, options, listed_in(tables))
    graph = _build_graph(numbered.ids, numbered.sources, numbered.targets, parsed, options.directed)
    return completed(graph, numbered, parsed, options, tables)


def check_has_edges(row_count: int) -> None:
    if row_count == 0:
        raise InputError("There are no edges. A graph needs at least one edge between two different nodes.")


def listed_in(tables: Mapping[str, Table]) -> pa.ChunkedArray:
    with errors_about("nodes"):
        return read_nodes(tables["nodes"]) if "nodes" in tables else no_ids()


def completed(
    graph: Graph, numbered: Numbered, parsed: Parsed, options: GraphOptions, tables: Mapping[str, Table]
) -> Loaded:
    """Add the tables about its nodes to a graph that has its edges, and report. The ids in `parsed` are not read."""
    ids, sources, targets, listed_nodes = numbered.ids, numbered.sources, numbered.targets, numbered.listed
    if graph.edge_count == 0:
        raise InputError("Every edge joins a node to itself. A graph needs an edge between two different nodes.")
    graph = with_sides(graph, options.sides if options.source_type else parsed.sides)

    tables_read_as = {part: table.read_as for part, table in tables.items()}
    feature_options = options if isinstance(options, FeatureOptions) else FeatureOptions()
    if "nodes" in tables:
        attributes = read_attributes(tables["nodes"], listed_nodes, len(ids), feature_options.decimal)
        graph = replace(graph, attributes=attributes)
    features = None
    if "features" in tables:
        with errors_about("features"):
            features, tables_read_as["features"] = read_features(tables["features"], ids, feature_options)
    else:
        check_feature_options(feature_options)
    with errors_about("labels"):
        labels = read_labels(tables["labels"], ids) if "labels" in tables else None

    warnings = [*parsed.warnings, *look_alike_warnings(ids, "ids"), *id_warnings(ids, options.types or parsed.sides)]
    for part, table in tables.items():
        warnings += [f"In `{part}`: {warning}" for warning in table.warnings]
    if parsed.marked_directed and not options.directed:
        warnings.append("The file is marked as directed, and direction was ignored. Set `directed` to keep it.")
    if graph.events and graph.events.span == 0:
        warnings.append(
            f"Every event has the same time, {iso_time(graph.events.times[0])}, so the times tell nothing. "
            "Check `time_column` and `time_format`."
        )
    if len(listed_nodes) and (unlisted := len(ids) - np.count_nonzero(np.bincount(listed_nodes))):
        warnings.append(f"{unlisted} nodes of the graph are not in `nodes`. They were kept.")

    origin = _origin(graph, parsed, numbered, options)
    return Loaded.of(
        replace(graph, features=features, labels=labels, origin=origin),
        np.column_stack([sources[:PREVIEW_EDGES], targets[:PREVIEW_EDGES]]),
        read_as=parsed.read_as | ReadAs.model_validate(tables_read_as),
        warnings=warnings,
        self_loops_dropped=len(origin.loop_nodes),
        duplicates_merged=origin.duplicates_merged,
    )


def _origin(graph: Graph, parsed: Parsed, numbered: Numbered, options: GraphOptions) -> Origin:
    implied = dict(zip(("source_type", "target_type"), graph.sides, strict=False))
    if parsed.weights is not None:
        implied["weight_column"] = "weight"  # unless it has a name
    batches = chunks(len(numbered.sources), CHUNK_ENTRIES)
    loops = np.concatenate([at.start + np.flatnonzero(numbered.sources[at] == numbered.targets[at]) for at in batches])
    return Origin(
        options=implied | recorded_options(options, parsed.read_as),
        time_format=parsed.read_as.time_format,
        listed_nodes=np.flatnonzero(np.bincount(numbered.all_listed)).astype(np.int32),
        loop_nodes=numbered.sources[loops],
        loop_times=np.zeros(len(loops)) if parsed.times is None else parsed.times[loops],
        duplicates_merged=len(numbered.sources) - len(loops) - graph.arc_count,
    )


def _build_graph(ids: Names, sources: Ints, targets: Ints, parsed: Parsed, directed: bool) -> Graph:
    if parsed.times is None:
        return Graph.from_edges(ids, sources, targets, directed, parsed.weights)
    events = Events.of(sources, targets, parsed.times, parsed.weights, directed)
    return replace(Graph.from_edges(ids, events.sources, events.targets, directed, events.weights), events=events)


def number_nodes(parsed: Parsed, options: GraphOptions, listed_ids: pa.ChunkedArray) -> Numbered:
    source_type, target_type = options.source_type, options.target_type
    if not source_type and parsed.sides:
        source_type, target_type = parsed.sides
    # A matrix lists its rows apart from its columns, so their types are known. Other lists must spell the types out.
    is_matrix = len(parsed.target_nodes) > 0
    ids, (sources, targets, *listed_by_file, listed_nodes) = Names.encode(
        typed(parsed.sources, source_type),
        typed(parsed.targets, target_type),
        typed(parsed.nodes, source_type if is_matrix else None),
        typed(parsed.target_nodes, target_type if is_matrix else None),
        listed_ids,
    )
    return Numbered(ids, sources, targets, listed_nodes, np.concatenate([*listed_by_file, listed_nodes]))


def with_sides(graph: Graph, sides: list[str]) -> Graph:
    if sides and sum(len(graph.of_type(side)) for side in sides) < graph.node_count:
        raise InputError(f"This graph's nodes have types, so each listed node begins `{sides[0]}:` or `{sides[1]}:`.")
    return replace(graph, sides=sides)


@contextmanager
def errors_about(part: str) -> Iterator[None]:
    """Say which of an upload's files an error is about."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"In `{part}`: {error}") from None
