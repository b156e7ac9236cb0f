"""A sheet of an xlsx workbook. It is written out as CSV, so that titles and headers are found as in any table."""

import csv
import warnings
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import openpyxl

from honestone.errors import InputError
from honestone.readers.files.source import Source
from honestone.readers.files.text import Text
from honestone.readers.options import TableOptions
from honestone.readers.tables.header import Purpose
from honestone.readers.tables.table import Table, read_table


def read_sheet(source: Source, options: TableOptions, purpose: Purpose) -> Table:
    try:
        with source.path.open("rb") as file, warnings.catch_warnings(action="ignore"):
            name, others, rows = _chosen_sheet(
                openpyxl.load_workbook(file, read_only=True, data_only=True), options, source
            )
    except InputError:
        raise
    except Exception as error:  # openpyxl has no error of its own
        raise InputError(f"The xlsx file cannot be read ({error}). Save it again, or as CSV.") from None
    width = max(map(len, rows))
    source.check_whole_size("xlsx", width * len(rows))
    text = Text(source.scratch / "sheet", "utf-8", source.compression)
    with text.path.open("w", encoding="utf-8", newline="") as sheet:
        csv.writer(sheet, lineterminator="\n").writerows(row + [""] * (width - len(row)) for row in rows)
    table = read_table(text, options.model_copy(update={"separator": ","}), purpose)
    read_as = {"format": "xlsx", "sheet": name} | {key: table.read_as[key] for key in ("header", "first_line")}
    if others and options.sheet is None:
        table.warnings.append(
            f"Sheet {name!r} was read, and not {', '.join(map(repr, others))}. Set `sheet` to choose."
        )
    return replace(table, read_as=read_as, unit="Row")


def _chosen_sheet(book: Any, options: TableOptions, source: Source) -> tuple[str, list[str], list[list[str]]]:
    names = [sheet.title for sheet in book.worksheets]
    wanted = [name for name in names if options.sheet is None or name.lower() == options.sheet.lower()]
    if not wanted:
        raise InputError(f"There is no sheet {options.sheet!r}. The sheets are {', '.join(map(repr, names))}.")
    for name in wanted:
        if any(rows := list(_rows(book[name], source))):
            margin = min(next(at for at, cell in enumerate(row) if cell) for row in rows if row)
            return name, [other for other in names if other != name], [row[margin:] for row in rows]
    raise InputError("The workbook has no cells with values.")


def _rows(sheet: Any, source: Source) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # a sheet may claim billions of cells
    cells = 0
    for row in sheet.iter_rows():
        cells += len(row) + 1
        source.check_whole_size("xlsx", 8 * cells)
        shown = [_shown(cell) for cell in row]
        while shown and not shown[-1]:
            shown.pop()
        yield shown


def _shown(cell: Any) -> str:
    """The value as the sheet shows it: the number 7 in the format `000` is `007`."""
    value = cell.value
    if type(value) in (int, float) and value == int(value):
        return str(int(value)).zfill(len(cell.number_format) if set(cell.number_format) == {"0"} else 0)
    return "" if value is None else str(value).strip()
