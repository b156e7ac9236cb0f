"""A Parquet file as a table."""

from typing import IO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet

from honestone.errors import InputError
from honestone.readers.table import Table

MAGIC = b"PAR1"


def read_parquet(stream: IO[bytes]) -> Table:
    try:
        stored = pyarrow.parquet.read_table(stream)
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"The Parquet file is cut off or damaged ({error}). Copy it again.") from None
    return from_arrow(stored, "parquet")


def from_arrow(stored: pa.Table, kind: str) -> Table:
    """Numbers keep their type; a column of equally long lists becomes a column for each position."""
    if stored.num_rows == 0 or stored.num_columns == 0:
        raise InputError("The table has no rows.")
    names, columns = [], []
    for name, column in zip(stored.column_names, stored.columns, strict=True):
        name = "" if name.startswith("__index_level_") else name.strip()
        if width := _list_length(column):
            names += [f"{name}_{axis}" for axis in range(width)]
            columns += [_plain(pc.list_element(column, axis)) for axis in range(width)]
        else:
            names.append(name)
            columns.append(_plain(column))
    return Table(names, columns, np.arange(1, len(stored) + 1), [], {"format": kind}, [], unit="Row")


def _list_length(column: pa.ChunkedArray) -> int:
    if not hasattr(column.type, "value_field") or column.null_count:
        return 0
    lengths = pc.min_max(pc.list_value_length(column)).as_py()
    return int(lengths["max"]) if lengths["min"] == lengths["max"] else 0


def _plain(column: pa.ChunkedArray) -> pa.ChunkedArray:
    if pa.types.is_integer(column.type) or pa.types.is_floating(column.type):
        return column
    try:
        return pc.utf8_trim_whitespace(column.cast(pa.string()).fill_null(""))
    except pa.ArrowException:  # nested or binary values, which matter only if the column is used
        return pa.chunked_array([pa.repeat("", len(column))])
