"""Typed columns, from Parquet or from memory, as a table."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.errors import NoRowsError
from honestone.readers.file_format import FileFormat, InputFile
from honestone.readers.files.source import Source
from honestone.readers.report import ReadAs
from honestone.readers.tables.arrow_types import is_number_type, plain_column
from honestone.readers.tables.header import ExpectedColumns
from honestone.readers.tables.parquet_parts import ParquetParts
from honestone.readers.tables.table import Table, trim


def read_parquet(file: InputFile, expected: ExpectedColumns) -> Table:
    [table] = parquet_pieces(file.source, piece_bytes=None)
    return table


def parquet_pieces(source: Source, piece_bytes: int | None) -> Iterator[Table]:
    """The table, cut after about each `piece_bytes` of its unpacked columns."""
    parts, rows_above = ParquetParts(source), 0
    for rows in parts.pieces(piece_bytes):
        table = from_arrow(rows, PARQUET.name)
        yield replace(
            table,
            lines=table.lines + rows_above,
            read_as=table.read_as | source.read_as,
            describe_row=partial(parts.describe_row, rows_above) if len(source.parts) > 1 else None,
        )
        rows_above += len(rows)


def parquet_rows(source: Source) -> pa.Table:
    """The rows of all the file's parts, with the columns that their folders stand for."""
    [rows] = ParquetParts(source).pieces(piece_bytes=None)
    return rows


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
