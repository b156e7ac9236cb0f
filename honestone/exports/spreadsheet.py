"""A workbook whose text stays text. A spreadsheet that opens CSV would run `=1+1`, and make 7 of `007`."""

import tempfile
from collections.abc import Iterator
from functools import partial
from itertools import count

import xlsxwriter

from honestone.data.tables import Table, flat_batches
from honestone.errors import InputError

MOST_ROWS = 2**20 - 1
MOST_CELLS = 5_000_000  # about half a minute's writing
OPTIONS = {"constant_memory": True, "default_date_format": "yyyy-mm-dd hh:mm:ss"}


def xlsx(table: Table) -> Iterator[bytes]:
    rows, names = len(next(iter(table.values()))), next(flat_batches(table)).schema.names
    if rows > MOST_ROWS or rows * len(names) > MOST_CELLS:
        raise InputError(
            f"The table has {rows:,} rows of {len(names)} cells, and a workbook is limited to {MOST_ROWS:,} rows and "
            f"{MOST_CELLS:,} cells. Take it as CSV or Parquet."
        )
    return _written(table, names)


def _written(table: Table, names: list[str]) -> Iterator[bytes]:
    with tempfile.TemporaryFile() as file:
        with xlsxwriter.Workbook(file, OPTIONS) as book:
            sheet, as_text, numbers = book.add_worksheet(), book.add_format({"num_format": "@"}), count(1)
            sheet.add_write_handler(
                str, lambda sheet, row, column, text, *_: sheet.write_string(row, column, text, as_text)
            )
            sheet.freeze_panes(1, 0)
            sheet.write_row(0, 0, names)
            for batch in flat_batches(table):
                for cells in zip(*(column.to_pylist() for column in batch.columns), strict=True):
                    sheet.write_row(next(numbers), 0, cells)
        file.seek(0)
        yield from iter(partial(file.read, 1 << 20), b"")
