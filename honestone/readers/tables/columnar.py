"""Typed columns, from Parquet or from memory, as a table."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet

from honestone.errors import InputError, NoRowsError
from honestone.readers.file_format import FileFormat, InputFile
from honestone.readers.report import ReadAs
from honestone.readers.tables.header import ExpectedColumns
from honestone.readers.tables.table import Table, trim


def read_parquet(file: InputFile, expected: ExpectedColumns) -> Table:
    source, batches, unpacked_bytes = file.source, [], 0
    try:
        parquet = pyarrow.parquet.ParquetFile(source.path)
        source.check_size(parquet.metadata.num_rows * parquet.metadata.num_columns)  # at least a byte a cell
        for batch in parquet.iter_batches():
            unpacked_bytes += batch.nbytes
            source.check_size(unpacked_bytes)
            batches.append(batch)
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"The Parquet file is cut off or damaged ({error}). Copy it again.") from None
    return from_arrow(pa.Table.from_batches(batches, parquet.schema_arrow), "parquet")


def from_arrow(arrow_table: pa.Table, format_name: str, spread_lists: bool = True) -> Table:
    """Numbers keep their type. A struct, or a column of equally long lists, becomes several columns."""
    if arrow_table.num_rows == 0 or arrow_table.num_columns == 0:
        raise NoRowsError("The table has no rows.")
    while any(map(pa.types.is_struct, arrow_table.schema.types)):
        arrow_table = arrow_table.flatten()
    names, parts = [], []
    for name, column in zip(arrow_table.column_names, arrow_table.columns, strict=True):
        name = "" if name.startswith("__index_level_") else name.strip()  # pandas' unnamed index
        if spread_lists and (width := _common_list_length(column)):
            names += [f"{name}_{index}" for index in range(width)]
            parts += [pc.list_element(column, index) for index in range(width)]
        else:
            names.append(name)
            parts.append(column)

    columns, nested, trimmed = [], {}, []
    for position, column in enumerate(parts):
        try:
            cells, was_padded = (column, False) if _holds_numbers(column.type) else trim(_as_text(column))
        except pa.ArrowException:  # nested or binary values, which matter only if the column is used
            cells, was_padded = pa.chunked_array([pa.repeat("", len(column))]), False
            nested[position] = column
        columns.append(cells)
        if was_padded:
            trimmed.append(position)
    rows = np.arange(1, len(arrow_table) + 1)
    return Table(names, columns, rows, ReadAs(format=format_name), nested=nested, trimmed=trimmed, line_noun="Row")


def _common_list_length(column: pa.ChunkedArray) -> int:
    """The length that all of a column's lists have, or 0 if it does not hold equally long lists."""
    if not hasattr(column.type, "value_field") or pa.types.is_struct(column.type.value_type):
        return 0
    if column.null_count and not _holds_numbers(column.type.value_type):  # only a vector may be missing
        return 0
    lengths = pc.min_max(pc.list_value_length(column)).as_py()
    return int(lengths["max"] or 0) if lengths["min"] == lengths["max"] else 0


def _holds_numbers(data_type: pa.DataType) -> bool:
    return bool(pa.types.is_integer(data_type) or pa.types.is_floating(data_type))


def _as_text(column: pa.ChunkedArray) -> pa.ChunkedArray:
    return column.cast(pa.string()).fill_null("")


PARQUET = FileFormat("parquet", read_table=read_parquet, is_binary=True)
