"""Read delimited text, such as CSV, as a table: infer its layout, then read its rows."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.numerics.arrays import Flags
from honestone.readers.files.text import Text
from honestone.readers.options import SEPARATORS, TableOptions
from honestone.readers.report import ReadAs
from honestone.readers.tables.delimited import RowWidthError, read_rows
from honestone.readers.tables.header import ExpectedColumns
from honestone.readers.tables.layout import infer_layout
from honestone.readers.tables.rulers import without_rulers
from honestone.readers.tables.table import Table

_SEPARATOR_NAMES = {character: name for name, character in SEPARATORS.items()}


def read_text_table(text: Text, options: TableOptions, expected: ExpectedColumns) -> Table:
    text.check_line_length()
    layout = infer_layout(text.sample(options.skip_lines or 0), options, expected)
    if layout.width < expected.min_columns:
        remedy = " If the columns are set apart by an unusual character, give it as `separator`."
        raise RowWidthError(
            f"Line {layout.skip + 1} has one column, and at least {expected.min_columns} are needed."
            + ("" if options.separator else remedy)
        )
    if layout.is_ruled:
        text.rewrite(without_rulers)
    rows = read_rows(text, layout.separator, layout.width, layout.skip)
    columns, lines = rows.columns, rows.lines

    warnings = [*layout.warnings]
    if layout.names and layout.width > 1:  # files that were joined end to end repeat their header
        is_header = _rows_equal_to(layout.names, columns)
        if is_header.any():
            warnings.append(f"The header comes again on line {lines[is_header][0]}. Such rows were skipped.")
            columns, lines = [column.filter(~is_header) for column in columns], lines[~is_header]

    read_as = text.read_as | ReadAs(
        separator=_SEPARATOR_NAMES.get(layout.separator, layout.separator),
        header=layout.names is not None,
        first_line=layout.skip + 1,
    )
    return Table(layout.names, columns, lines, read_as, warnings, layout.comments, trimmed=rows.trimmed)


def _rows_equal_to(cells: list[str], columns: list[pa.ChunkedArray]) -> Flags:
    equal = np.ones(len(columns[0]), bool)
    for cell, column in zip(cells, columns, strict=True):
        if equal.any():
            equal &= pc.equal(column, cell).to_numpy()
    return equal
