"""Give the nested parts of a log columns of their own.

Pairs of a key and a value, such as GA4's `event_params`, give a column for each key. Any other list gives a column of
lists for each of its fields, such as `items.item_id`, so that one row can have several values of an attribute.
"""

import io
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.json

from honestone.data.names import Names
from honestone.numerics.arrays import Ints
from honestone.readers.files.text import MAX_LINE_BYTES
from honestone.readers.tables.arrow_types import plain_column
from honestone.readers.tables.table import Table

MAX_KEYS = 64  # of one list of pairs; the commonest are taken

# Matomo's CSV has `url (actionDetails 0)`, `url (actionDetails 1)` and so on; or else `actionDetails_0_url`.
_NUMBERED_NAMES = (
    re.compile(r"(?P<field>\w+) \((?P<list>\w+) \d+\)"),
    re.compile(r"(?P<list>actionDetails|pluginsIcons)_\d+_(?P<field>\w+)"),
)

NamedColumns = Iterator[tuple[str, pa.ChunkedArray]]


def unnest(table: Table, json_columns: Sequence[str] = ()) -> Table:
    """New columns come last. Those that they came from are left blank, and are in `nested`."""
    if table.names is None:
        return table
    names, columns, nested = list(table.names), list(table.columns), {}
    for position, name in enumerate(table.names):
        column = table.nested.get(position)
        if column is None and name in json_columns:
            column = _parse_json(name, table.text(position))
        if column is None:
            continue
        if not pa.types.is_nested(column.type):  # blobs
            nested[position] = column
        elif hasattr(column.type, "value_field") and not pa.types.is_nested(column.type.value_type):
            columns[position] = _as_lists(_as_text(pc.list_flatten(column)), rows_of_items(column), len(column))
        else:
            nested[position], columns[position] = column, pa.chunked_array([pa.repeat("", len(column))])
            for part_name, part in _parts(name, column):
                names.append(part_name)
                columns.append(part)
    return _fold_numbered_columns(replace(table, names=names, columns=columns, nested=nested))


def holds_lists(column: pa.ChunkedArray) -> bool:
    return bool(pa.types.is_large_list(column.type))


def rows_of_items(lists: pa.ChunkedArray) -> Ints:
    """The row of each item of the flattened lists."""
    return np.arange(len(lists)).repeat(pc.list_value_length(lists).fill_null(0).to_numpy())


def _parts(name: str, column: pa.ChunkedArray) -> NamedColumns:
    if pa.types.is_map(column.type):
        column = column.cast(pa.list_(pa.struct({"key": column.type.key_type, "value": column.type.item_type})))
    if pa.types.is_struct(column.type):
        for field, part in zip(column.type.names, column.flatten(), strict=True):
            yield from _parts(f"{name}.{field}", part)
    elif not hasattr(column.type, "value_field"):
        yield name, _as_text(column)
    else:
        items, rows = pc.list_flatten(column), rows_of_items(column)
        if pa.types.is_struct(items.type) and set(items.type.names) == {"key", "value"}:
            yield from _column_for_each_key(name, items, rows, len(column))
            return
        for part_name, part in _parts(name, items):
            if not holds_lists(part):  # lists within lists are passed over
                yield part_name, _as_lists(part, rows, len(column))


def _column_for_each_key(name: str, pairs: pa.ChunkedArray, rows: Ints, row_count: int) -> NamedColumns:
    keys, (key_of_pair,) = Names.encode(_as_text(pc.struct_field(pairs, "key")))
    values = pa.chunked_array([pa.repeat("", len(pairs))])
    for _, field in _parts(name, pc.struct_field(pairs, "value")):  # GA4 fills one of several typed fields
        if not holds_lists(field):
            values = pc.if_else(pc.equal(values, ""), field, values)
    for key in np.sort(np.argsort(-np.bincount(key_of_pair), kind="stable")[:MAX_KEYS]):
        chosen, pair_of_row = np.flatnonzero(key_of_pair == key), np.full(row_count, -1)
        pair_of_row[rows[chosen]] = chosen
        yield f"{name}.{keys[key]}", values.take(pa.array(pair_of_row, mask=pair_of_row < 0)).fill_null("")


def _as_text(column: pa.ChunkedArray) -> pa.ChunkedArray:
    cells = plain_column(column)
    if cells is None:
        return pa.chunked_array([pa.repeat("", len(column))])
    return pc.utf8_trim_whitespace(cells.cast(pa.string()).fill_null(""))


def _as_lists(items: pa.ChunkedArray, rows: Ints, row_count: int) -> pa.ChunkedArray:
    """`rows` has the row of each item, and is sorted."""
    offsets = np.searchsorted(rows, np.arange(row_count + 1))
    return pa.chunked_array([pa.LargeListArray.from_arrays(offsets, items.cast(pa.large_string()).combine_chunks())])


def _parse_json(name: str, cells: pa.ChunkedArray) -> pa.ChunkedArray | None:
    """None unless each filled cell is a JSON object or list, and all have one shape."""
    if not pc.all(pc.match_substring_regex(cells, r"^([{\[]|null$|$)")).as_py():
        return None
    cells = pc.if_else(pc.equal(cells, ""), "null", pc.replace_substring(cells, "\n", " "))
    lines = pc.binary_join_element_wise('{"cell":', cells, "}\n", "")
    try:
        text = io.BytesIO("".join(lines.to_pylist()).encode())
        column = pyarrow.json.read_json(text, pyarrow.json.ReadOptions(block_size=MAX_LINE_BYTES))["cell"]
    except pa.ArrowException:
        return None
    if pa.types.is_struct(column.type) and column.type.names == [name]:  # BigQuery's console repeats the name
        column = pc.struct_field(column, name)
    return column if len(column) == len(cells) else None


def _fold_numbered_columns(table: Table) -> Table:
    """Make one column of lists from the columns that differ only in the number of an item."""
    series: defaultdict[str, list[int]] = defaultdict(list)
    for position, label in enumerate(table.labels):
        for pattern in _NUMBERED_NAMES:
            if match := pattern.fullmatch(label):
                series[f"{match['list']}.{match['field']}"].append(position)
    if not series:
        return table

    folded = {position for positions in series.values() for position in positions}
    kept = [position for position in range(len(table.columns)) if position not in folded]
    columns, row_count = [table.columns[position] for position in kept], len(table.lines)
    for positions in series.values():
        cells = pa.chunked_array([chunk for position in positions for chunk in table.text(position).chunks])
        filled = np.flatnonzero(pc.not_equal(cells, "").to_numpy())
        filled = filled[np.argsort(filled % row_count, kind="stable")]
        columns.append(_as_lists(cells.take(filled), filled % row_count, row_count))
    return replace(
        table,
        names=[*map(table.label, kept), *series],
        columns=columns,
        nested={new: table.nested[old] for new, old in enumerate(kept) if old in table.nested},
        trimmed=[new for new, old in enumerate(kept) if old in table.trimmed],
    )
