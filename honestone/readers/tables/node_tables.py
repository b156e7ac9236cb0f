"""Tables with a row for each node: what `nodes`, `features` and `labels` have in common."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.data.names import Names
from honestone.errors import InputError
from honestone.numerics.arrays import Ints
from honestone.readers.tables.header import ExpectedColumns
from honestone.readers.tables.table import Table
from honestone.readers.tables.vocabulary import find_id

MAX_CLASSES = 1000

_NO_NAME = ("", "Unnamed: 0")  # pandas writes its index with no name, and reads that back as `Unnamed: 0`


def node_columns(part: str) -> ExpectedColumns:
    """A header has a column of ids. Only `nodes` and `like` may have no other column."""
    return ExpectedColumns(lambda cells: find_id(cells) is not None, min_columns=1 if part in ("nodes", "like") else 2)


def read_nodes(table: Table) -> pa.ChunkedArray:
    id_column, _ = id_and_value_columns(table)
    return table.ids(id_column)


def describe_row(table: Table, id_column: int, row: int) -> str:
    return f"node {str(table.columns[id_column][row])!r}"


def id_and_value_columns(table: Table, id_column: int | None = None) -> tuple[int, list[int]]:
    """The column of ids, and the others. An unnamed column is left out if it is empty or only numbers the rows."""
    if id_column is None:
        id_column = find_id(table.names or [])
    if id_column is None:
        id_column = infer_id_column(table)
    unnamed = _unnamed_columns(table)
    useless = {position for position in unnamed if table.counts_up(position) or not table.is_filled(position)}
    others = [position for position in range(len(table.columns)) if position != id_column and position not in useless]
    return id_column, others


def _unnamed_columns(table: Table) -> list[int]:
    return [position for position, name in enumerate(table.names or []) if name in _NO_NAME]


def infer_id_column(table: Table, may_skip_row_numbers: bool = True) -> int:
    """An unnamed column is pandas' index. It holds the ids, unless it counts the rows and a column of text follows."""
    unnamed = _unnamed_columns(table)
    if not unnamed:
        return 0
    index = unnamed[0]  # first in CSV, and last in Parquet
    begins_with_row_numbers = index == 0 and table.counts_up(0) and len(table.columns) > 1
    if may_skip_row_numbers and begins_with_row_numbers and not table.is_numeric(1):
        return 1
    return index if table.is_filled(index) else 0


def match_rows_to_nodes(table: Table, id_column: int, ids: Names) -> tuple[Ints, Ints]:
    """The table's rows that are about nodes of the graph, and those nodes, in the nodes' order."""
    row_ids = table.ids(id_column)
    if len(row_ids) == 0:
        raise InputError("Every row's id is empty or in `null_ids`.")
    node_of_row = pc.index_in(row_ids.cast(pa.large_string()), ids.to_arrow()).fill_null(-1).to_numpy()
    rows = np.flatnonzero(node_of_row >= 0)
    if len(rows) == 0:
        raise InputError(
            f"No id in column {table.label(id_column)!r} is a node of the graph. "
            f"The table begins with {row_ids[0].as_py()!r}, and the graph with {ids[0]!r}."
            + (" If they differ only as `1` does from `1.0`, set `numeric_ids`." if table.is_numeric(id_column) else "")
            + (" If another column holds the ids, call only that one `node`." if len(table.columns) > 2 else "")
        )
    if unknown_count := len(node_of_row) - len(rows):
        first_unknown = row_ids[int(node_of_row.argmin())].as_py()
        table.warnings.append(
            f"{unknown_count} rows were ignored, since their ids are not in the graph. The first is {first_unknown!r}."
        )
    rows = rows[np.argsort(node_of_row[rows], kind="stable")]
    is_repeat = np.zeros(len(node_of_row), bool)
    is_repeat[rows[1:]] = np.diff(node_of_row[rows]) == 0
    table.refuse(is_repeat, id_column, "names a node that already has a row. Keep one row for each node")
    return rows, node_of_row[rows]
