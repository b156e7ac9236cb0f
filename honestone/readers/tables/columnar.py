"""Typed columns, from Parquet or from memory, as a table."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet

from honestone.errors import InputError
from honestone.readers.files.source import Source
from honestone.readers.tables.table import Table


def read_parquet(source: Source) -> Table:
    try:
        file, batches, size = pyarrow.parquet.ParquetFile(source.path), [], 0
        source.check_size(file.metadata.num_rows * file.metadata.num_columns)
        for batch in file.iter_batches():
            size += batch.nbytes
            source.check_size(size)
            batches.append(batch)
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"The Parquet file is cut off or damaged ({error}). Copy it again.") from None
    return from_arrow(pa.Table.from_batches(batches, file.schema_arrow), "parquet")


def from_arrow(stored: pa.Table, kind: str) -> Table:
    """Numbers keep their type; a column of equally long lists becomes a column for each position."""
    if stored.num_rows == 0 or stored.num_columns == 0:
        raise InputError("The table has no rows.")
    while any(map(pa.types.is_struct, stored.schema.types)):
        stored = stored.flatten()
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
