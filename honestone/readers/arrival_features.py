"""Read one node's features, as a request or a call gives them, into the columns that its graph has."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa

from honestone.data.features import Excerpt, Features
from honestone.data.graph import Graph
from honestone.errors import InputError
from honestone.readers.arrival import options_of
from honestone.readers.options import FeatureOptions
from honestone.readers.tables.feature_kinds import GAP_MARKERS
from honestone.readers.tables.features import read_columns
from honestone.readers.tables.numbers import FLOAT32_MAX
from honestone.readers.tables.table import MAX_CELL_SHOWN, Table

Cell: TypeAlias = bool | int | float | Decimal | str | None
Row: TypeAlias = Mapping[str, Cell | Sequence[Cell]] | Sequence[Cell]  # by name, or in the order of the columns

MAX_NAMES_SHOWN = 5
_WANTED = {"number": "a number", "flag": "true or false", "date": "a date, such as 2026-03-14"}
_PLAIN_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?")
_WORDS_THAT_MAY_BE_VALUES = ("none", "nil")


def read_feature_row(graph: Graph, node: int, row: Row | None, warnings: list[str]) -> Excerpt | None:
    """None if nothing changes. A feature that is not named keeps its value, which for a new node is empty."""
    features, is_new = graph.features, node == graph.node_count
    if features is None:
        if row:
            warnings.append("The graph has no features, so these were ignored.")
        return None
    if not (row or is_new):
        return None
    cells = _by_name(features, row or {}, warnings)
    if is_new and (missing := [name for name in features.names if name not in cells]):
        warnings.append(f"These features were not given, and count as empty: {_listed(missing)}.")

    old = None if is_new else features.excerpt(np.array([node]))
    values = np.full(len(features.names), np.nan, np.float32) if old is None else old.values[0]
    texts = {name: old.coded(name).text(0) if old else None for name in features.category_names}
    for name, cell in cells.items():
        if not isinstance(cell, Cell):
            raise InputError(
                f"The feature {name!r} is a {type(cell).__name__}. Give a number, text, a boolean or null."
            )
        if name in texts:
            texts[name] = _category(features, name, cell)
        elif name in features.position_of:
            values[features.position_of[name]] = _value(graph, features, name, cell)
    return features.row_of(values, texts, old)


def _by_name(features: Features, row: Row, warnings: list[str]) -> dict[str, Cell]:
    columns = features.table_columns or features.names
    if not isinstance(row, Mapping):
        if len(row) != len(columns):
            raise InputError(
                f"`features` lists {len(row):,} values, and the graph has {len(columns):,} columns. Give them by name."
            )
        row = dict(zip(columns, row, strict=True))

    cells: dict[str, Cell] = {}
    for name, cell in row.items():
        if isinstance(cell, Sequence) and not isinstance(cell, str):  # a table's column of vectors is spread so too
            cells |= {f"{name.strip()}_{axis}": value for axis, value in enumerate(cell)}
        else:
            cells[name.strip()] = cell
    strays = [name for name in cells if not features.has(name) and name not in features.left_out]
    if strays and len(strays) == len(cells):
        raise InputError(f"The graph has no feature {_listed(strays)}. Its features are {_listed(columns)}.")
    if strays:
        warnings.append(f"The graph has no such features, so these were ignored: {_listed(strays)}.")
    return {name: cell for name, cell in cells.items() if features.has(name)}


def _category(features: Features, name: str, cell: Cell) -> str | None:
    """Spelled as the graph has it, if it does."""
    if cell is None or cell != cell:
        return None
    text = str(cell).lower() if isinstance(cell, bool) else str(cell).strip()
    spellings = [text] if isinstance(cell, str) else [text, text.removesuffix(".0")]  # pandas makes floats of codes
    for spelling in spellings:
        if (code := features.code_of(name, spelling)) is not None:
            return features.categories_of(name)[code]
    return None if text.lower() in GAP_MARKERS and text.lower() not in _WORDS_THAT_MAY_BE_VALUES else text


def _value(graph: Graph, features: Features, name: str, cell: Cell) -> float:
    kind, value = features.kind_of(name), None
    if cell is None or cell != cell:
        return np.nan
    if isinstance(cell, str):
        value = _read_text(graph, name, cell.strip(), is_date=kind == "date")
    elif kind != "date":
        with suppress(OverflowError):
            value = float(cell)
    if value is None or abs(value) > FLOAT32_MAX or (kind == "flag" and value not in (0, 1) and not np.isnan(value)):
        raise InputError(f"The feature {name!r} takes {_WANTED[kind]}, and {str(cell)[:MAX_CELL_SHOWN]!r} is not that.")
    return value


def _read_text(graph: Graph, name: str, text: str, is_date: bool) -> float | None:
    """As a cell of the graph's table would be read. None if it is of another kind."""
    given: dict[str, Any] = {name: options_of(graph).get(name) for name in ("decimal", "date_order")}
    if _PLAIN_NUMBER.fullmatch(text) and given["decimal"] != "comma":  # the reader takes a millisecond for each cell
        return None if is_date else float(text)
    table = Table([name], [pa.chunked_array([[text]])], np.ones(1, int))
    with suppress(InputError):
        kinds, values = read_columns(table, [0], [], FeatureOptions(**given))
        if kinds[name] != "category" and (np.isnan(values.item()) or (kinds[name] == "date") == is_date):
            return float(values.item())
    return None


def _listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - MAX_NAMES_SHOWN:,} more" if len(names) > MAX_NAMES_SHOWN else ""
    return ", ".join(repr(name[:MAX_CELL_SHOWN]) for name in names[:MAX_NAMES_SHOWN]) + more
