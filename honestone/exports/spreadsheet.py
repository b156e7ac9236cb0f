"""Tables as Excel workbooks, in which text stays text.

A spreadsheet program that opens a CSV file would run the id `=1+1` as a formula, and would turn `007` into 7.

XlsxWriter makes a workbook with only the header, and the rows are put into its sheet as the archive is streamed. Given
the rows too, it would write each cell in Python, and could neither yield a byte nor be stopped before the last.
"""

import io
import re
import zipfile
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.data.tables import Table, flat_batches
from honestone.errors import InputError
from honestone.exports.pieces import TEXT_VALUES, drain, joined, lines, xml_escaped
from honestone.lazy import xlsxwriter

MAX_ROWS = 2**20 - 1  # Excel's limit, less the header
MAX_CELLS = 5_000_000  # which a spreadsheet program is slow to open already
MAX_CELL_CHARACTERS = 32_767
SHEET = "xl/worksheets/sheet1.xml"
TEXT_STYLE, DATE_STYLE = 1, 2  # XlsxWriter numbers the formats in the order of the cells that use them
EXCEL_EPOCH = np.datetime64("1899-12-30")
# These are written as `_x0001_`, so text that looks like that has its underscore written the same way.
UNWRITABLE = [*map(chr, range(9)), *map(chr, range(11, 32)), "\ufffe", "\uffff"]
LOOKS_ESCAPED = "(_x[0-9a-fA-F]{4}_)"


def xlsx(table: Table) -> Iterator[bytes]:
    """The bytes of a workbook, in pieces. A table that is too large is refused at once, before any is yielded."""
    rows = len(next(iter(table.values())))
    names = next(flat_batches(table, values=1)).schema.names
    if rows > MAX_ROWS or rows * len(names) > MAX_CELLS:
        raise InputError(
            f"The table has {rows:,} rows of {len(names)} cells, and a workbook is limited to {MAX_ROWS:,} rows and "
            f"{MAX_CELLS:,} cells. Take it as CSV or Parquet."
        )
    return _workbook(table, names, rows)


class _Stream(io.BytesIO):
    def tell(self) -> int:
        raise io.UnsupportedOperation  # so that `zipfile` never goes back to bytes that have been sent


def _workbook(table: Table, names: list[str], rows: int) -> Iterator[bytes]:
    parts, sink = _empty_workbook(names), _Stream()
    empty_sheet = parts.pop(SHEET).decode()
    header, footer = empty_sheet[: empty_sheet.index('<row r="2"')], empty_sheet[empty_sheet.index("</sheetData>") :]
    header = re.sub('(?<=<dimension ref=")[^"]*', xlsxwriter.utility.xl_range(0, 0, rows, len(names) - 1), header)
    with zipfile.ZipFile(sink, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
        with archive.open(SHEET, "w") as sheet:
            sheet.write(header.encode())
            first_row = 2
            for batch in flat_batches(table, TEXT_VALUES):
                sheet.write(_rows(batch, first_row))
                first_row += len(batch)
                yield drain(sink)
            sheet.write(footer.encode())
    yield drain(sink)


def _empty_workbook(names: list[str]) -> dict[str, bytes]:
    """The files in its archive. A blank cell in the second row gives it the format of dates."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet, text_format = book.add_worksheet(), book.add_format({"num_format": "@"})
        sheet.freeze_panes(1, 0)
        for column, name in enumerate(names):
            sheet.write_string(0, column, name, text_format)
        sheet.write_blank(1, 0, None, book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"}))
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _rows(batch: pa.RecordBatch, first_row: int) -> bytes:
    numbers = pa.array(np.arange(first_row, first_row + len(batch))).cast(pa.string())
    column_name = xlsxwriter.utility.xl_col_to_name
    cells = (
        joined(f'<c r="{column_name(position)}', numbers, '"', *_content(column), "</c>").fill_null("")
        for position, column in enumerate(batch.columns)
    )
    return lines('<row r="', numbers, '">', *cells, "</row>")


def _content(column: pa.Array) -> tuple[str, pa.Array, str]:
    """What follows a cell's address, as the markup before its value, the value, and the markup after."""
    if pa.types.is_string(column.type):
        return f' s="{TEXT_STYLE}" t="inlineStr"><is><t xml:space="preserve">', _escaped(column), "</t></is>"
    if pa.types.is_boolean(column.type):
        return ' t="b"><v>', column.cast(pa.int8()), "</v>"
    if pa.types.is_temporal(column.type):
        days = (column.to_numpy(zero_copy_only=False) - EXCEL_EPOCH) / np.timedelta64(1, "D")
        return f' s="{DATE_STYLE}"><v>', pa.array(days, from_pandas=True), "</v>"
    if pa.types.is_floating(column.type):
        column = pc.if_else(pc.is_finite(column), column, None)  # a cell cannot hold infinity
    return "><v>", column, "</v>"


def _escaped(texts: pa.Array) -> pa.Array:
    texts = pc.utf8_slice_codeunits(texts, 0, MAX_CELL_CHARACTERS)
    texts = pc.replace_substring_regex(texts, LOOKS_ESCAPED, r"_x005F\1")
    if pc.any(pc.match_substring_regex(texts, f"[{''.join(UNWRITABLE)}]")).as_py():
        for character in UNWRITABLE:
            texts = pc.replace_substring(texts, character, f"_x{ord(character):04X}_")
    return xml_escaped(texts)
