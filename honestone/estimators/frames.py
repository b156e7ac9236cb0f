"""Data frames, arrays and lists as the tables that the readers take."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

import networkx as nx
import numpy as np
import pandas as pd
import pyarrow as pa
import scipy.sparse as sp

from honestone.errors import InputError
from honestone.readers.logs.analytics import export_with
from honestone.readers.tables.columnar import from_arrow
from honestone.readers.tables.table import Table
from honestone.readers.tables.vocabulary import find_id, surely_holds_ids

MAX_TUPLE_LENGTH = 4  # source, target, weight and time


def is_matrix(source: Any, timed: bool = False) -> bool:
    """A dense array with two or three columns is taken to list edges, unless it is square. With times, four do too."""
    if isinstance(source, np.ndarray) and source.ndim == 2:
        if timed:
            return bool(source.shape[1] > MAX_TUPLE_LENGTH)
        if source.shape[0] == source.shape[1] <= 3:
            raise InputError("So small a square array may list edges or be a matrix. Give a list, or a sparse matrix.")
        if len(source) == 2 and source.dtype.kind in "iu" and source.shape[1] > 3 and source.max() > 1:
            raise InputError(
                "An array of two rows may be an `edge_index`. Give its transpose, or if it is none, a sparse matrix."
            )
        return bool(source.shape[1] > 3)
    return bool(sp.issparse(source))


def edge_table(source: Any, time_column: str | None = None) -> Table:
    if isinstance(source, pd.DataFrame):
        if isinstance(source.columns, pd.RangeIndex):
            return replace(_from_pandas(source), names=None)
        if export_with(list(map(str, source.columns))):
            return _from_pandas(source.reset_index() if any(source.index.names) else source, keep_records=True)
        is_adjacency = len(source) == len(source.columns) and set(source.index) == set(source.columns)
        index_matters = is_adjacency or any(source.index.names)
        return _from_pandas(source.reset_index(allow_duplicates=True) if index_matters else source)
    if hasattr(source, "__arrow_c_stream__"):
        return from_arrow(pa.table(source), "table")
    if isinstance(source, list | tuple | np.ndarray) and (edges := pd.DataFrame(source)).shape[1] > 1:
        has_field_names = not isinstance(edges.columns, pd.RangeIndex)  # as dicts and named tuples have
        if has_field_names and (time_column or edges.shape[1] > 3):
            return _from_pandas(edges)
        if time_column and edges.shape[1] == 3 and all(isinstance(item, dict) for item in edges[2]):
            attributes = pd.DataFrame(list(edges[2]))  # as NetworkX's `edges(data=True)` gives them
            return _from_pandas(attributes.assign(source=edges[0], target=edges[1]))
        if edges.shape[1] <= MAX_TUPLE_LENGTH:
            return _from_pandas(edges.set_axis(_tuple_names(edges.shape[1], time_column), axis="columns"))
    raise InputError(
        f"This {type(source).__name__} cannot be read as a graph. Give a path, a table, a list of pairs, "
        "a SciPy matrix or a NetworkX graph."
    )


def _tuple_names(length: int, time_column: str | None) -> list[str]:
    """The time comes last, unless `time_column` gives its place by number."""
    names = ["source", "target", "weight"]
    if length == MAX_TUPLE_LENGTH or (time_column and length > 2):
        names.insert(int(time_column) - 1 if time_column and time_column.isdecimal() else length - 1, "time")
    return names[:length]


def node_table(part: str, table: Any, source: Any) -> Path | Table:
    if isinstance(table, str | PathLike):
        return Path(table)
    if _is_arrow_with_ids(table):
        return from_arrow(pa.table(table), "table")
    if part == "nodes" and not isinstance(table, pd.DataFrame) and not _is_by_column(table):
        return _from_pandas(pd.DataFrame({"node": list(table)}))
    if isinstance(table, Mapping):
        table = _from_mapping(table)
    if not isinstance(table, pd.DataFrame | pd.Series):
        table = _by_position(part, table, source)
    frame = pd.DataFrame(table)
    id_column = find_id(list(map(str, frame.columns)))
    if id_column is not None:
        # Beside an index of ids, a column that is called only `name` is a feature.
        index_holds_ids = frame.index.name or not pd.api.types.is_integer_dtype(frame.index)
        if part != "features" or not index_holds_ids or surely_holds_ids(str(frame.columns[id_column])):
            return _from_pandas(frame, spread_vectors=part == "features")
    if isinstance(frame.index, pd.RangeIndex) and not frame.index.name and isinstance(frame.columns[0], str):
        raise InputError(
            f"It is unclear where `{part}` has its ids. Call that column `node`, or give the index a name."
        )
    # Copying gathers the columns. Without it, pandas warns about a wide frame that was read from Parquet.
    return _from_pandas(frame.copy().reset_index(names="node"), spread_vectors=part == "features")


def _is_arrow_with_ids(table: Any) -> bool:
    """Arrow's own tables, and others such as Polars' if they have a column of ids."""
    is_foreign = hasattr(table, "__arrow_c_stream__") and not isinstance(table, pd.DataFrame | pd.Series)
    return isinstance(table, pa.Table) or (is_foreign and find_id(list(getattr(table, "columns", []))) is not None)


def _is_by_column(table: Any) -> bool:
    """Whether this is a dictionary of columns, one of which holds ids."""
    items = table.items() if isinstance(table, Mapping) else ()
    return any(surely_holds_ids(str(key)) and pd.api.types.is_list_like(value) for key, value in items)


def _from_mapping(mapping: Mapping[Any, Any]) -> pd.DataFrame:
    """Either columns by their names, one of which is `node`; or for each node a value, a list or a dictionary."""
    if _is_by_column(mapping):
        return pd.DataFrame(mapping)
    return pd.DataFrame(list(mapping.values()), pd.Index(list(mapping), tupleize_cols=False))


def _by_position(part: str, values: Any, source: Any) -> pd.DataFrame:
    """Bare rows belong to a matrix's rows, or to a NetworkX graph's nodes."""
    values = values.toarray() if hasattr(values, "toarray") else np.asarray(values)
    nodes = list(source) if isinstance(source, nx.Graph) else range(source.shape[0]) if is_matrix(source) else []
    if len(values) != len(nodes):
        raise InputError(f"`{part}` needs ids, or a row for each node of a matrix or NetworkX graph. Give a table.")
    return pd.DataFrame(values, pd.Index(nodes, tupleize_cols=False))


def _from_pandas(frame: pd.DataFrame, spread_vectors: bool = False, keep_records: bool = False) -> Table:
    def to_arrow(column: pd.Series) -> pa.Array:
        if keep_records and column.dtype == object:
            with suppress(pa.ArrowException, OverflowError):
                return pa.array(column, from_pandas=True)
        return pa.array(column if spread_vectors and _holds_vectors(column) else _plain(column), from_pandas=True)

    columns = [to_arrow(column) for _, column in frame.items()]
    table = from_arrow(pa.table(columns, names=list(map(str, frame.columns))), "table")
    categorical = [str(name) for name, dtype in frame.dtypes.items() if isinstance(dtype, pd.CategoricalDtype)]
    return replace(table, categorical=categorical)


def _holds_vectors(column: pd.Series) -> bool:
    """Whether each filled cell is a list of numbers, and all are equally long."""
    if column.dtype != object or not (cells := column.dropna().tolist()) or not pd.api.types.is_list_like(cells[0]):
        return False
    try:
        matrix = np.array(cells)
    except ValueError:
        return False
    return matrix.ndim == 2 and matrix.dtype.kind in "iuf"


def _plain(column: pd.Series) -> pd.Series:
    """Arrow refuses sparse columns, and columns of objects that mix numbers and text."""
    if isinstance(column.dtype, pd.SparseDtype):
        column = pd.Series(column.to_numpy())
    column = column.astype(object) if isinstance(column.dtype, pd.CategoricalDtype) else column
    column = column.infer_objects()
    if isinstance(column.dtype, pd.PeriodDtype):  # Arrow would keep only the periods' serial numbers
        column = column.dt.start_time
    if isinstance(column.dtype, pd.IntervalDtype) or column.dtype.kind == "c":  # `pd.cut` gives intervals
        column = column.astype(object)
    if column.dtype == object and pd.api.types.infer_dtype(column) in ("bytes", "decimal"):  # as Parquet gives them
        with suppress(pa.ArrowException, TypeError):
            return pd.Series(pd.arrays.ArrowExtensionArray(pa.array(column, from_pandas=True)))
    return column.map(str, na_action="ignore") if column.dtype == object else column
