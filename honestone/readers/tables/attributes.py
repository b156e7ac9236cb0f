"""The further columns of the `nodes` table, as attributes: text or numbers that queries can filter by.

No model reads them, so no fault in them refuses an upload. A column that is in doubt stays text, with a warning.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.data.attributes import FLAG_WORDS, Attribute, Attributes
from honestone.data.names import Names
from honestone.data.tables import Coded
from honestone.errors import InputError
from honestone.numerics.arrays import Floats, Ints
from honestone.readers.tables.feature_kinds import filled_sample, infer_kind, is_one_of, with_null_gaps
from honestone.readers.tables.node_tables import id_and_value_columns
from honestone.readers.tables.numbers import are_numbers, infer_decimal, parse_numbers
from honestone.readers.tables.table import MAX_CELL_SHOWN, Table

MAX_EXACT_INTEGER = 2**53 - 1  # in float64

_CODE = r"^(0\d|\+\d{7})"  # such as the zip code `02134`, or a telephone number


def read_attributes(table: Table, node_of_row: Ints, node_count: int, decimal: str | None = None) -> Attributes:
    """A node that is listed twice takes its last row, and one that is not listed has no values."""
    id_column, positions = id_and_value_columns(table)
    if not positions:
        return {}
    row_of_node = np.full(node_count, -1)
    np.maximum.at(row_of_node, node_of_row, np.arange(len(node_of_row)))
    if len(earlier_rows := np.flatnonzero(row_of_node[node_of_row] != np.arange(len(node_of_row)))):
        table.warnings.append(
            f"{len(earlier_rows)} rows were ignored, since a later row is about the same node. "
            f"The first is about {table.text(id_column)[int(earlier_rows[0])].as_py()!r}."
        )
    if table.names is None:
        table.warnings.append(
            "No header was found, so the attributes are named by their columns' numbers. "
            "To name them, begin with a row that calls the column of ids `node`."
        )

    attributes: Attributes = {}
    for position in positions:
        name = table.label(position)
        if name in attributes:
            table.warnings.append(f"Two columns are called {name!r}, and the second was ignored.")
        elif position in table.nested:
            table.warnings.append(f"Column {name!r} was ignored, since it holds neither text nor numbers.")
        else:
            attributes[name] = _read_column(table, position, row_of_node, decimal)
    return attributes


def _read_column(table: Table, position: int, row_of_node: Ints, decimal: str | None) -> Attribute:
    cells = table.text(position)
    numbers = _as_numbers(table, position, with_null_gaps(cells), decimal)
    if numbers is not None:
        return np.where(row_of_node < 0, np.nan, numbers[row_of_node])
    return as_text(cells.take(pa.array(row_of_node, mask=row_of_node < 0)).fill_null(""))


def as_text(cells: pa.ChunkedArray) -> Coded:
    """Only an empty cell is a gap, since `NA` may be Namibia."""
    if is_one_of(pc.unique(cells), ("", *FLAG_WORDS)).all():  # pandas writes `True`, and a spreadsheet `TRUE`
        cells = pc.ascii_lower(cells)
    names, (codes,) = Names.encode(cells)
    if names[0] == "":
        return Coded(codes - 1, Names(names.text, names.offsets[1:]))
    return Coded(codes, names)


def _as_numbers(table: Table, position: int, cells: pa.ChunkedArray, decimal: str | None) -> Floats | None:
    """None if the column is text. `cells` has null for each gap."""
    name = table.label(position)
    if cells.null_count == len(cells) or name in table.categorical:
        return None
    kind = infer_kind(cells)
    if kind != "number" and not (kind == "flag" and are_numbers(filled_sample(cells)).all()):
        return None
    if pc.any(pc.match_substring_regex(cells, _CODE)).as_py():
        return None
    try:
        is_typed = not pa.types.is_string(table.columns[position].type)
        numbers = parse_numbers(cells, "point" if is_typed else decimal or infer_decimal(table, [position]))
    except InputError as error:
        table.warnings.append(f"{error} The column was read as text.")
        return None

    is_stray = np.isnan(numbers) & np.asarray(cells.is_valid())
    if is_stray.any():
        stray = cells[int(is_stray.argmax())].as_py()[:MAX_CELL_SHOWN]
        table.warnings.append(f"Column {name!r} was read as text, since it has {stray!r} among its numbers.")
        return None
    would_lose_digits = pc.ascii_is_decimal(cells.filter(abs(numbers) > MAX_EXACT_INTEGER))
    return None if pc.any(would_lose_digits).as_py() else numbers
