"""A sheet of an xlsx workbook. It is written out as CSV, so that titles and headers are found as in any table."""

import csv
import warnings
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from honestone.errors import InputError
from honestone.readers.file_format import FileFormat, InputFile
from honestone.readers.files.source import Source
from honestone.readers.files.text import Text
from honestone.readers.report import ReadAs
from honestone.readers.tables.header import ExpectedColumns
from honestone.readers.tables.table import Table
from honestone.readers.tables.text_table import read_text_table

if TYPE_CHECKING:
    from openpyxl import Workbook
    from openpyxl.cell.read_only import ReadOnlyCell
    from openpyxl.worksheet.worksheet import Worksheet

BYTES_PER_CELL = 8  # what a cell counts towards `max_whole_bytes`, even if it is empty


class Sheet(NamedTuple):
    name: str
    rows: list[list[str]]
    other_sheets: list[str]


def read_xlsx(file: InputFile, expected: ExpectedColumns) -> Table:
    sheet = _read_sheet(file.source, file.options.sheet)
    as_csv = file.options.model_copy(update={"separator": ","})
    others = ", ".join(map(repr, sheet.other_sheets)) if file.options.sheet is None else ""
    doubts = [f"Sheet {sheet.name!r} was read, and not {others}. Set `sheet` to choose."] if others else []
    try:
        table = read_text_table(_write_csv(sheet.rows, file.source), as_csv, expected)
    except InputError as error:
        raise type(error)(" ".join([str(error), *doubts])) from None
    table.warnings.extend(doubts)
    read_as = ReadAs(
        format=XLSX.name, sheet=sheet.name, header=table.read_as.header, first_line=table.read_as.first_line
    )
    return replace(table, read_as=read_as, line_noun="Row")


def _read_sheet(source: Source, requested: str | None) -> Sheet:
    import openpyxl  # slow to import, and few files need it

    try:
        with source.path.open("rb") as stream, warnings.catch_warnings(action="ignore"):
            return _choose_sheet(openpyxl.load_workbook(stream, read_only=True, data_only=True), requested, source)
    except InputError:
        raise
    except Exception as error:  # openpyxl raises errors of many types on a malformed file
        raise InputError(f"The xlsx file cannot be read ({error}). Save it again, or as CSV.") from None


def _choose_sheet(book: "Workbook", requested: str | None, source: Source) -> Sheet:
    """The requested sheet, or else the first that has values. Empty columns on its left are dropped."""
    names = [sheet.title for sheet in book.worksheets]
    candidates = [name for name in names if requested is None or name.lower() == requested.lower()]
    if not candidates:
        raise InputError(f"There is no sheet {requested!r}. The sheets are {', '.join(map(repr, names))}.")
    for name in candidates:
        rows = list(_rows(book[name], source))
        if any(rows):
            margin = min(_first_filled(row) for row in rows if row)
            return Sheet(name, [row[margin:] for row in rows], [other for other in names if other != name])
    raise InputError("The workbook has no cells with values.")


def _first_filled(row: list[str]) -> int:
    return next(position for position, cell in enumerate(row) if cell)


def _rows(sheet: "Worksheet", source: Source) -> Iterator[list[str]]:
    """Each row as text, without the empty cells at its end."""
    sheet.reset_dimensions()  # a sheet may claim billions of cells
    cell_count = 0
    for row in sheet.iter_rows():
        cell_count += len(row) + 1  # so that empty rows count too
        source.check_whole_size(XLSX.name, BYTES_PER_CELL * cell_count)
        cells = [_as_displayed(cell) for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        yield cells


def _as_displayed(cell: "ReadOnlyCell") -> str:
    """The value as the sheet shows it: the number 7 in the format `000` is `007`."""
    value = cell.value
    if type(value) in (int, float) and value == int(value):  # `isinstance` would let booleans in
        pads_with_zeros = set(cell.number_format) == {"0"}
        return str(int(value)).zfill(len(cell.number_format) if pads_with_zeros else 0)
    return "" if value is None else str(value).strip()


def _write_csv(rows: list[list[str]], source: Source) -> Text:
    width = max(map(len, rows))
    source.check_whole_size(XLSX.name, width * len(rows))
    text = Text(source.scratch / "sheet", "utf-8", source.compression)
    with text.path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(row + [""] * (width - len(row)) for row in rows)
    return text


XLSX = FileFormat("xlsx", read_table=read_xlsx, is_binary=True)
