"""Tables as Excel workbooks, in which text stays text.

A spreadsheet program that opens a CSV file would run the id `=1+1` as a formula, and would turn `007` into 7.
"""

import tempfile
from collections.abc import Iterator
from itertools import count

import xlsxwriter

from honestone.data.tables import Table, flat_batches
from honestone.errors import InputError

MAX_ROWS = 2**20 - 1  # Excel's limit, less the header
MAX_CELLS = 5_000_000  # about half a minute's writing
OPTIONS = {"constant_memory": True, "default_date_format": "yyyy-mm-dd hh:mm:ss"}
READ_BYTES = 1 << 20


def xlsx(table: Table) -> Iterator[bytes]:
    """The bytes of a workbook, in pieces. A table that is too large is refused at once, before any is yielded."""
    rows = len(next(iter(table.values())))
    names = next(flat_batches(table)).schema.names
    if rows > MAX_ROWS or rows * len(names) > MAX_CELLS:
        raise InputError(
            f"The table has {rows:,} rows of {len(names)} cells, and a workbook is limited to {MAX_ROWS:,} rows and "
            f"{MAX_CELLS:,} cells. Take it as CSV or Parquet."
        )
    return _workbook_bytes(table, names)


def _workbook_bytes(table: Table, names: list[str]) -> Iterator[bytes]:
    with tempfile.TemporaryFile() as file:
        with xlsxwriter.Workbook(file, OPTIONS) as book:
            sheet, text_format = book.add_worksheet(), book.add_format({"num_format": "@"})
            # Without this handler, XlsxWriter would itself turn some strings into formulas and links.
            sheet.add_write_handler(
                str, lambda sheet, row, column, text, *_: sheet.write_string(row, column, text, text_format)
            )
            sheet.freeze_panes(1, 0)
            sheet.write_row(0, 0, names)
            row_numbers = count(1)
            for batch in flat_batches(table):
                for cells in zip(*(column.to_pylist() for column in batch.columns), strict=True):
                    sheet.write_row(next(row_numbers), 0, cells)
        file.seek(0)
        while piece := file.read(READ_BYTES):
            yield piece
