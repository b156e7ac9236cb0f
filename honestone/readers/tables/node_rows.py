"""Find the header and the ids of a `features` or `labels` table.

Among columns of text, neither stands out by its look. So the graph's ids decide.
"""

from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.data.names import Names
from honestone.errors import InputError
from honestone.numerics.arrays import Ints
from honestone.readers.report import ReadAs
from honestone.readers.tables.node_tables import id_and_value_columns, infer_id_column
from honestone.readers.tables.table import Table
from honestone.readers.tables.vocabulary import find_id, is_number, surely_holds_ids, words


def with_header(table: Table, ids: Names) -> Table:
    """Take the first row as the header if it is about no node, and has only words that their columns do not repeat."""
    if table.names is not None or len(table.lines) < 2:
        return table
    first_row = [column[0].as_py() for column in table.columns]
    if not all(first_row[1:]) or any(map(is_number, first_row)) or ids.find(first_row[0]) is not None:
        return table
    below = [column[1:] for column in table.columns]
    if any(pc.any(pc.equal(column, cell)).as_py() for column, cell in zip(below, first_row, strict=True)):
        return table
    read_as = table.read_as | ReadAs(header=True, first_line=int(table.lines[1]))
    return replace(table, names=first_row, columns=below, lines=table.lines[1:], read_as=read_as)


def find_columns(table: Table, ids: Names) -> tuple[int, list[int]]:
    """The column of ids, and the others. If the one that is expected to hold them names no node, another may."""
    id_column, value_columns = id_and_value_columns(table)
    if _nodes_named(table, id_column, ids):
        return id_column, value_columns
    other = _other_id_column(table, id_column, ids)
    if other is None:
        return id_column, value_columns
    table.warnings.append(
        f"Ids were read from column {table.label(other)!r}, since {table.label(id_column)!r} names no node."
    )
    id_column, value_columns = id_and_value_columns(table, other)
    # Such as a database's own key. Beside the ids it tells nothing about a node.
    return id_column, [position for position in value_columns if not surely_holds_ids(table.label(position))]


def _other_id_column(table: Table, expected: int, ids: Names) -> int | None:
    """The first column or the index; or else the only column in which most rows name a node of their own."""
    first = infer_id_column(table, may_skip_row_numbers=False)
    if not surely_holds_ids(table.label(expected)) and _nodes_named(table, first, ids):
        return first
    candidates = [
        position
        for position in range(len(table.columns))
        # Any column of small whole numbers would name nodes that are numbered.
        if (not table.is_numeric(position) or words(table.label(position))[-1:] in (["id"], ["node"]))
        and _nodes_named(table, position, ids) > len(table.lines) / 2
    ]
    return candidates[0] if len(candidates) == 1 else None


def warn_of_nodes_without_rows(table: Table, id_column: int, ids: Names, nodes: Ints) -> None:
    """`nodes` are those that have a row."""
    missing_count = len(ids) - len(nodes)
    if missing_count == 0:
        return
    has_row = np.zeros(len(ids), bool)
    has_row[nodes] = True
    if table.names and table.read_as.header and find_id(table.names) is None:
        node_in_header = ids.find(table.names[id_column])
        if node_in_header is not None and not has_row[node_in_header]:
            raise InputError(
                f"The first row looks like a header, and is about node {ids[node_in_header]!r}. "
                "Put a row above it that names the columns, and call the column of ids `node`."
            )
    warning = (
        f"{missing_count} of the {len(ids)} nodes had no row, so their features are empty. "
        f"The first is {ids[int(has_row.argmin())]!r}."
    )
    if missing_count > len(nodes):
        warning += f" That is most of them, so the ids in column {table.label(id_column)!r} may not match the graph's."
    table.warnings.append(warning)


def _nodes_named(table: Table, position: int, ids: Names) -> int:
    return int(np.count_nonzero(pc.is_in(ids.to_arrow(), table.text(position).cast(pa.large_string()))))
