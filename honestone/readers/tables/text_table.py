"""Read delimited text, such as CSV, as a table: infer its layout, then read its rows."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.errors import NoRowsError
from honestone.numerics.arrays import Flags
from honestone.readers.files.escapes import double_escaped_quotes
from honestone.readers.files.text import Text
from honestone.readers.options import SEPARATORS, TableOptions
from honestone.readers.report import ReadAs
from honestone.readers.tables.delimited import RowWidthError, read_rows
from honestone.readers.tables.header import ExpectedColumns
from honestone.readers.tables.layout import infer_layout
from honestone.readers.tables.part_rows import (
    expected_in_parts,
    part_headers,
    refuse_later_headers,
    with_partition_columns,
)
from honestone.readers.tables.rulers import without_rulers
from honestone.readers.tables.table import Table

_SEPARATOR_NAMES = {character: name for name, character in SEPARATORS.items()}


def read_text_table(text: Text, options: TableOptions, expected: ExpectedColumns) -> Table:
    [table] = text_pieces(text, options, expected, piece_bytes=None)
    return table


def text_pieces(
    text: Text, options: TableOptions, expected: ExpectedColumns, piece_bytes: int | None
) -> Iterator[Table]:
    """The table, cut after about each `piece_bytes` of its text. Only the first piece has the layout's warnings."""
    text.check_line_length()
    double_escaped_quotes(text, options.separator)
    sample = text.sample(options.skip_lines or 0)
    expected = expected_in_parts(expected, text, sample)
    layout = infer_layout(sample, options, expected)
    if layout.width < expected.min_columns:
        remedy = " If the columns are set apart by an unusual character, give it as `separator`."
        raise RowWidthError(
            f"Line {layout.skip + 1} has one column, and at least {expected.min_columns} are needed."
            + ("" if options.separator else remedy)
        )
    if layout.is_ruled:
        text.rewrite(without_rulers)
    read_as = text.read_as | ReadAs(
        separator=_SEPARATOR_NAMES.get(layout.separator, layout.separator),
        header=layout.names is not None,
        first_line=layout.skip + 1,
    )
    warnings, has_rows = layout.warnings, False
    for rows in read_rows(text, layout.separator, layout.width, layout.skip, piece_bytes):
        rows = replace(rows, names=layout.names, read_as=read_as, warnings=[*warnings], comments=layout.comments)
        if layout.names:
            rows = _without_repeated_headers(rows, text, expected)
        elif options.header is None and len(text.starts) > 1:
            refuse_later_headers(rows, text, expected)
        if len(rows.lines):
            warnings, has_rows = [], True
            yield with_partition_columns(rows, text)
    if not has_rows:
        raise NoRowsError("The file has a header and no rows below it.")


def _without_repeated_headers(rows: Table, text: Text, expected: ExpectedColumns) -> Table:
    """Each of a folder's parts may have the header, and so may files that were joined end to end."""
    is_header = _rows_equal_to(rows.names or [], rows.columns)
    heads_a_part = part_headers(rows, is_header, text, expected)
    if len(rows.columns) == 1:  # a lone cell may be an id
        is_header = heads_a_part
    if len(unexpected := rows.lines[is_header & ~heads_a_part]):
        rows.warnings.append(f"The header comes again on line {unexpected[0]}. Such rows were skipped.")
    return rows.of_rows(~is_header) if is_header.any() else rows


def _rows_equal_to(cells: list[str], columns: list[pa.ChunkedArray]) -> Flags:
    equal = np.ones(len(columns[0]), bool)
    for cell, column in zip(cells, columns, strict=True):
        if equal.any():
            equal &= pc.equal(column, cell).to_numpy()
    return equal
