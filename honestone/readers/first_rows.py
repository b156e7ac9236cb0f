"""The first rows of a file, as `load_file` sees them before it decides what each column is for."""

from pathlib import Path

from pydantic import Field

from honestone.data.summary import Summary
from honestone.readers.detect import format_of, table_in_file
from honestone.readers.file_format import InputFile
from honestone.readers.files.source import unpacked
from honestone.readers.formats.edge_list import edge_columns
from honestone.readers.load import edges_or_export_columns, may_be_an_export
from honestone.readers.logs.columns import log_columns
from honestone.readers.options import ReadLimits, ReadOptions
from honestone.readers.tables.table import Table

ROWS = 8
MAX_COLUMNS = 200
MAX_CELL_CHARACTERS = 200


class FirstRows(Summary):
    columns: list[str] = Field(
        description=f"How an option names each of the first {MAX_COLUMNS} columns. Empty if the file is no table."
    )
    names: list[str] | None = Field(description="The header's cells; null if there is no header.")
    rows: list[list[str]] = Field(description=f"Each cell is cut to {MAX_CELL_CHARACTERS} characters.")


def first_rows(path: Path, options: ReadOptions, name: str, limits: ReadLimits) -> FirstRows:
    with unpacked(path, name, limits) as source:
        file = InputFile(source, options)
        file_format = format_of(file)
        if file_format.read_table is None:
            return FirstRows(columns=[], names=None, rows=[])
        if options.is_log or file_format.is_log:
            expected = log_columns(options)
        else:
            expected = edges_or_export_columns(options) if may_be_an_export(options, ()) else edge_columns(options)
        return _top_of(table_in_file(file, file_format, expected))


def _top_of(table: Table) -> FirstRows:
    labels = table.labels[:MAX_COLUMNS]
    top = Table(None, [column[:ROWS] for column in table.columns[:MAX_COLUMNS]], table.lines[:ROWS])
    cells = [[cell[:MAX_CELL_CHARACTERS] for cell in top.text(position).to_pylist()] for position in range(len(labels))]
    return FirstRows(
        # A name that comes twice means its first column, so the second goes by its number.
        columns=[label if labels.index(label) == at else str(at + 1) for at, label in enumerate(labels)],
        names=table.names and table.names[:MAX_COLUMNS],
        rows=[list(row) for row in zip(*cells, strict=True)],
    )
