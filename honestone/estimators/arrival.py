"""One node's edges and features, from whatever holds them in memory."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any

import numpy as np
import pandas as pd

from honestone.data.graph import Graph
from honestone.errors import InputError
from honestone.readers.arrival import Edge, check_edge_count, options_of
from honestone.readers.arrival_features import Row


def edges_of(source: Any, graph: Graph) -> list[Edge]:
    """Tuples, mappings or a data frame. Their fields are named as those of `Edge` are, or as the graph's columns."""
    if isinstance(source, str) or not isinstance(source, Iterable):
        raise InputError("`edges` is a list of pairs, or a data frame.")
    if isinstance(source, pd.DataFrame):
        check_edge_count(len(source))
        is_named = not isinstance(source.columns, pd.RangeIndex)
        source = source.to_dict("records") if is_named else source.itertuples(index=False)
    rows = list(source)
    check_edge_count(len(rows))
    return [_edge(row, number, graph) for number, row in enumerate(rows, 1)]


def features_of(source: Any) -> Row | None:
    """A mapping, a series, a data frame of one row, or a list in the order of the graph's columns."""
    if isinstance(source, pd.DataFrame) and len(source) == 1:
        (source,) = source.to_dict("records")
    if isinstance(source, Mapping | pd.Series):
        return {str(name): _plain(cell) for name, cell in source.items()}
    if isinstance(source, list | tuple | np.ndarray):
        return list(map(_plain, source))
    if source is not None:
        raise InputError("`features` is one node's: a dictionary, a series, or a list in the order of the columns.")
    return None


def _edge(row: Any, number: int, graph: Graph) -> Edge:
    if isinstance(row, Mapping):
        columns = {name: options_of(graph).get(f"{name}_column") for name in Edge._fields}
        row = [row.get(name, row.get(column)) for name, column in columns.items()]
    cells = list(map(_plain, row)) if pd.api.types.is_list_like(row) else []
    if len(cells) == 3 and graph.events is not None:  # as in `read_graph`, the time comes last
        cells.insert(2, None)
    if not 2 <= len(cells) <= len(Edge._fields) or None in cells[:2]:
        raise InputError(f"Edge {number} needs a `source` and a `target`, and may go on with a `weight` and a `time`.")
    source, target, weight, time = [*cells, None, None][: len(Edge._fields)]
    try:
        weight = None if weight is None else float(weight)
    except (TypeError, ValueError):
        raise InputError(f"The weight of edge {number} is {weight!r}, which is not a number.") from None
    return Edge(_id(source), _id(target), weight, None if time is None else str(time).strip())


def _id(value: Any) -> str:
    """An array with weights holds its ids as floats."""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()


def _plain(value: Any) -> Any:
    """As JSON would have it."""
    if isinstance(value, list | np.ndarray):
        return list(map(_plain, value))
    if pd.api.types.is_scalar(value) and pd.isna(value):
        return None
    if isinstance(value, date | np.datetime64):
        return pd.Timestamp(value).isoformat()
    return value.item() if isinstance(value, np.generic) else value
