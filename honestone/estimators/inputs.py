"""Whatever holds a user's graph, read by the same rules as an upload."""

import warnings
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, Self

import networkx as nx
import numpy as np
import pandas as pd
import pyarrow as pa
import scipy.sparse as sp

from honestone.data.graph import Graph
from honestone.data.result import Result
from honestone.data.tables import flat_batches
from honestone.errors import InputError, OptionError
from honestone.estimators.changes import changes_to
from honestone.estimators.frames import edge_table, is_matrix, node_table
from honestone.estimators.ids import UserIds
from honestone.numerics.arrays import Flags
from honestone.readers.formats.matrices import sparse_edges
from honestone.readers.formats.network import from_networkx, network_edges
from honestone.readers.large import load_own_file
from honestone.readers.load import assemble, check_time_options, load_table, node_tables
from honestone.readers.options import NO_LIMITS, NODE_TABLES, ReadOptions
from honestone.readers.parsed import Loaded, numbered, typed
from honestone.readers.report import ReadAs
from honestone.readers.tables.node_tables import id_and_value_columns
from honestone.readers.tables.table import Table
from honestone.readers.versions.changes import refuse_without_parent
from honestone.readers.versions.load import load_version
from honestone.runtime.progress import silent
from honestone.search.filters import Filter

Parts = dict[str, Path | Table]
Where = str | Iterable[str]  # one condition, or several that must all hold


@dataclass(frozen=True, eq=False, repr=False)
class GraphInput:
    """What `read_graph` gives. Only `nodes` and `report` are public."""

    graph: Graph
    report: dict[str, Any]
    node_ids: UserIds
    session_ids: UserIds | None = None

    @classmethod
    def of(cls, loaded: Loaded, integers: bool = False) -> Self:
        """With the graph's own ids, or with the integers that they spell."""
        graph = loaded.graph
        sessions = UserIds.of(graph.log.ids, integers) if graph.log else None
        return cls(graph, loaded.report.model_dump(), UserIds.of(graph.ids, integers), sessions)

    @property
    def nodes(self) -> pd.Index:
        """The user's ids, in the order of every result's rows."""
        return self.node_ids.index

    def __repr__(self) -> str:
        return f"<graph of {self.report['nodes']:,} nodes and {self.report['edges']:,} edges>"

    def allowed_by(self, where: Where, exclude: Iterable[Hashable]) -> Flags | None:
        """The nodes that pass a query's filter, or None if it has none. What may be a slip raises a warning."""
        passing = Filter.of(self.graph, as_conditions(where), as_ids(exclude))
        for warning in passing.warnings:
            warnings.warn(warning, stacklevel=3)
        return passing.allowed

    def frame(self, result: Result, name: str) -> pd.DataFrame:
        """One of a result's tables, with the user's ids. Rows about nodes follow the order of `nodes`."""
        table = result.tables[name]
        frame: pd.DataFrame = pa.Table.from_batches(flat_batches(table)).to_pandas()
        ids = self.session_ids if "session" in table else self.node_ids
        for column in ("session", "other_session") if "session" in table else ("node", "source", "target"):
            if ids and column in table:
                frame[column] = ids.at(result.column(name, column))
        if next(iter(table)) == "node":
            return frame.take(self.node_ids.sorter(result.column(name, "node"))).reset_index(drop=True)
        return frame


def as_conditions(where: Where) -> list[str]:
    conditions = list(where) if isinstance(where, Iterable) and not isinstance(where, str) else [where]
    if not all(isinstance(condition, str) for condition in conditions):
        raise OptionError('`where` is a condition as text, such as "age>=70", or a list of them.')
    return conditions


def as_ids(nodes: Iterable[Hashable]) -> list[str]:
    """One id, or several."""
    return list(map(str, nodes if isinstance(nodes, Iterable) and not isinstance(nodes, str) else [nodes]))


def read_graph(source: Any = None, /, **options: Any) -> GraphInput:
    """Read a path, a pandas or Arrow table, a list of tuples, a SciPy matrix or a NetworkX graph.

    Whatever is ignored or in doubt raises a `UserWarning`.

    Parameters
    ----------
    source
        The graph, or a web log. A tuple is `(source, target)`, and may go on with a `weight`, a `time`, or both.
    **options
        Those of an upload, such as `directed`, `time_column`, `session_column`, or a table of `features`.
        With `parent`, an earlier result of this function, the graph is a version of that: `source` has the new edges,
        if any, the pairs in `remove` go, and so do the events before the time `since`.

    Returns
    -------
    graph
        For any estimator's `fit`. Its `nodes` are the ids, and its `report` says how it was read.

    Examples
    --------
    >>> graph = read_graph([(10, 2), (2, 3), (3, 2)])
    >>> graph.nodes.tolist(), graph.report["duplicates_merged"]
    ([2, 3, 10], 1)
    >>> read_graph([(3, 4)], parent=graph, remove=[(2, 10)]).nodes.tolist()
    [2, 3, 4]
    """
    if isinstance(source, GraphInput):
        if options:
            raise InputError(f"This graph has been read already. Give `{next(iter(options))}` to `read_graph`.")
        return source
    tables = {part: table for part in NODE_TABLES if (table := options.pop(part, None)) is not None}
    parent, remove, since = (options.pop(name, None) for name in ("parent", "remove", "since"))
    if parent is None:
        refuse_without_parent(remove=remove, since=since)
        parts = {part: node_table(part, table, source) for part, table in tables.items()}
        graph = _read(source, ReadOptions(**options), parts)
    elif isinstance(parent, GraphInput):
        version = load_version(parent.graph, changes_to(parent.graph, source, remove, since, tables, options))
        graph = GraphInput(version.graph, version.report.model_dump(), parent.node_ids.extended_to(version.graph.ids))
    else:
        raise InputError("`parent` is a graph that `read_graph` gave. Read it first.")
    for warning in graph.report["warnings"]:
        warnings.warn(warning, stacklevel=2)
    return graph


def read_ids(part: str, source: Any) -> list[str] | None:
    """Ids from a list, or from a file or table that has no other column. A column of labels must not be ignored."""
    if source is None:
        return None
    if not isinstance(source, str | PathLike | pd.DataFrame | pa.Table):
        if not isinstance(source, Iterable):
            raise InputError(f"`{part}` is a list of ids. Give a single id as [{source!r}].")
        ids = pd.Series(list(source), dtype=object).infer_objects().dropna().convert_dtypes()  # 1.0 beside a gap is 1
        if isinstance(source, Mapping) or pd.api.types.is_bool_dtype(ids) or (len(ids) > 2 and {*ids} <= {0, 1}):
            raise InputError(f"`{part}` is a list of ids, and takes no flags or labels. Pick out the nodes first.")
        return [str(node).strip() for node in ids]
    if isinstance(source, str | PathLike) and not Path(source).exists():
        raise InputError(f"`{part}` names the file {source}, which does not exist. Give a single id in a list.")
    table = node_tables({part: node_table(part, source, None)}, None, NO_LIMITS)[part]
    id_column, others = id_and_value_columns(table)
    if others:
        raise InputError(
            f"`{part}` must have only a column of ids, and it also has {table.label(others[0])!r}. "
            "Keep just the rows of the nodes that you mean, and just their ids."
        )
    return table.ids(id_column).to_pylist()  # type: ignore[no-any-return]


def _read(source: Any, options: ReadOptions, parts: Parts) -> GraphInput:
    if isinstance(source, str | PathLike):
        return GraphInput.of(load_own_file(Path(source), options, None, silent, **parts))
    if not (isinstance(source, nx.Graph) or is_matrix(source, timed=bool(options.time_column))):
        return _read_table(edge_table(source, options.time_column), options, parts)
    if options.is_log:
        raise InputError("A web log is a file or a table of events.")
    check_time_options(options)
    tables = node_tables(parts, options.encoding, NO_LIMITS)
    if isinstance(source, nx.Graph):
        options = options.model_copy(update={"id_attribute": options.id_attribute or "id"})
        loaded = assemble(network_edges(from_networkx(source), options, ReadAs(format="networkx")), options, tables)
        return GraphInput(loaded.graph, loaded.report.model_dump(), UserIds.listed(loaded.graph.ids, list(source)))

    loaded = assemble(sparse_edges(sp.coo_array(source), options, ReadAs(format="matrix")), options, tables)
    if not loaded.graph.sides or sum(source.shape) != loaded.graph.node_count:
        return GraphInput.of(loaded, integers=True)
    sides = zip(source.shape, loaded.graph.sides, strict=True)
    rows_then_columns = [typed(numbered(np.arange(size)), side).combine_chunks() for size, side in sides]
    order = np.concatenate([loaded.graph.ids.find_all(side) for side in rows_then_columns])
    return GraphInput(loaded.graph, loaded.report.model_dump(), UserIds.of(loaded.graph.ids, order=order))


def _read_table(table: Table, options: ReadOptions, parts: Parts) -> GraphInput:
    loaded = load_table(table, options, node_tables(parts, options.encoding, NO_LIMITS))
    read_as = loaded.report.read_as
    id_columns = [read_as.source_column, read_as.target_column]
    if read_as.columns:
        id_columns = [name for name, column in read_as.columns.items() if column.became == "session"]
    integer_columns = {
        name for name, column in zip(table.labels, table.columns, strict=True) if pa.types.is_integer(column.type)
    }
    return GraphInput.of(loaded, integers=bool(id_columns) and integer_columns.issuperset(id_columns))
