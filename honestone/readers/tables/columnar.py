"""Typed columns, from Parquet or from memory, as a table."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet

from honestone.errors import InputError, NoRowsError
from honestone.readers.file_format import FileFormat, InputFile
from honestone.readers.files.parts import Part, partition_columns
from honestone.readers.files.source import Source
from honestone.readers.report import ReadAs
from honestone.readers.tables.arrow_types import is_number_type, plain_column
from honestone.readers.tables.header import ExpectedColumns
from honestone.readers.tables.table import Table, trim


def read_parquet(file: InputFile, expected: ExpectedColumns) -> Table:
    table = from_arrow(parquet_rows(file.source), PARQUET.name)
    return replace(table, read_as=table.read_as | file.source.read_as)


def parquet_rows(source: Source) -> pa.Table:
    """The rows of all the file's parts, with the columns that their folders stand for."""
    parts, unpacked_bytes = source.parts or (Part(source.name, source.path),), 0
    tables: list[pa.Table] = []
    partitions = partition_columns(source.parts)
    for number, part in enumerate(parts):
        table = _read_part(part, source, unpacked_bytes)
        for name, values in partitions.items():
            if name not in table.column_names:
                table = table.append_column(name, pa.repeat(values[number], len(table)))
        if tables and set(table.column_names) != set(tables[0].column_names):
            raise InputError(
                f"{part.name!r} has the columns {table.column_names}, and {parts[0].name!r} has "
                f"{tables[0].column_names}. Give parts that have the same columns."
            )
        unpacked_bytes += table.nbytes
        tables.append(table)
    try:
        return pa.concat_tables(tables, promote_options="permissive") if len(tables) > 1 else tables[0]
    except pa.ArrowException as error:
        raise InputError(f"A column's type differs from one part to another ({error}). Write them alike.") from None


def _read_part(part: Part, source: Source, unpacked_bytes: int) -> pa.Table:
    """`unpacked_bytes` counts the parts before it."""
    batches = []
    try:
        with pyarrow.parquet.ParquetFile(part.path) as parquet:
            source.check_size(parquet.metadata.num_rows * parquet.metadata.num_columns)  # at least a byte a cell
            for batch in parquet.iter_batches():
                unpacked_bytes += batch.nbytes
                source.check_size(unpacked_bytes)
                batches.append(batch)
            return pa.Table.from_batches(batches, parquet.schema_arrow)
    except (pa.ArrowException, OSError) as error:
        subject = f"The part {part.name!r}" if source.parts else "The Parquet file"
        raise InputError(f"{subject} is cut off or damaged ({error}). Copy it again.") from None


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
        cells, was_padded = plain_column(column), False
        if cells is None:  # which matters only if the column is used
            cells, nested[position] = pa.chunked_array([pa.repeat("", len(column))]), column
        elif not is_number_type(cells.type):
            cells, was_padded = trim(cells)
        columns.append(cells)
        if was_padded:
            trimmed.append(position)
    rows = np.arange(1, len(arrow_table) + 1)
    return Table(names, columns, rows, ReadAs(format=format_name), nested=nested, trimmed=trimmed, line_noun="Row")


def _common_list_length(column: pa.ChunkedArray) -> int:
    """The length that all of a column's lists have, or 0 if it does not hold equally long lists."""
    if not hasattr(column.type, "value_field") or pa.types.is_struct(column.type.value_type):
        return 0
    if column.null_count and not is_number_type(column.type.value_type):  # only a vector may be missing
        return 0
    lengths = pc.min_max(pc.list_value_length(column)).as_py()
    return int(lengths["max"] or 0) if lengths["min"] == lengths["max"] else 0


PARQUET = FileFormat("parquet", read_table=read_parquet, is_binary=True)
