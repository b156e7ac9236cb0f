"""The one table reader, for edges and for anything keyed by node."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.errors import InputError
from honestone.numerics.arrays import Flags, Ints
from honestone.readers.files.text import Text
from honestone.readers.options import SEPARATORS, TableOptions
from honestone.readers.tables.delimited import read_rows
from honestone.readers.tables.header import Purpose
from honestone.readers.tables.layout import infer_layout
from honestone.readers.tables.vocabulary import is_number, words

MAX_ID_BYTES = 2048
SAMPLE_ROWS = 1000


@dataclass(frozen=True)
class Table:
    names: list[str] | None
    columns: list[pa.ChunkedArray]
    lines: Ints  # of each row, for messages
    comments: list[str]
    read_as: dict[str, Any]
    warnings: list[str]
    unit: str = "Line"  # what `lines` counts

    def label(self, position: int) -> str:
        """A column's name, or failing that its number, as an option would give it."""
        return (self.names and self.names[position]) or str(position + 1)

    def listing(self) -> str:
        return ", ".join(repr(self.label(position)) for position in range(min(len(self.columns), 50)))

    def find(self, wanted: str) -> int:
        """The column that a user means by a name, in any letter case or spacing, or by its number."""
        names = self.names or []
        if wanted in names:
            return names.index(wanted)
        spelled = ["".join(words(name)) for name in names]
        if words(wanted) and spelled.count("".join(words(wanted))) == 1:
            return spelled.index("".join(words(wanted)))
        if wanted in map(str, range(1, len(self.columns) + 1)):
            return int(wanted) - 1
        raise InputError(f"There is no column {wanted!r}. The columns are {self.listing()}.")

    def text(self, position: int) -> pa.ChunkedArray:
        column = self.columns[position]
        if pa.types.is_floating(column.type):  # pandas makes floats of whole numbers when one is missing
            column = pc.if_else(pc.is_nan(column), None, column)
            with suppress(pa.ArrowInvalid):
                column = column.cast(pa.int64())
        return column.cast(pa.string()).fill_null("")

    def sample(self, position: int) -> list[str]:
        return [cell or "" for cell in self.columns[position][:SAMPLE_ROWS].cast(pa.string()).to_pylist()]

    def is_filled(self, position: int) -> bool:
        return bool(pc.any(pc.not_equal(self.text(position), "")).as_py())

    def is_numeric(self, position: int) -> bool:
        return all(is_number(cell) for cell in self.sample(position) if cell)

    def counts_up(self, position: int) -> bool:
        cells = self.sample(position)
        return any(cells == [str(start + row) for row in range(len(cells))] for start in (0, 1))

    def ids(self, position: int) -> pa.ChunkedArray:
        column = self.text(position)
        lengths = pc.binary_length(column).to_numpy()
        self.refuse(lengths == 0, position, "is empty, and should name a node. Fill it in or remove the row")
        self.refuse(lengths > MAX_ID_BYTES, position, f"is longer than {MAX_ID_BYTES} bytes, the limit for an id")
        if any(b"\n" in piece.buffers()[2].to_pybytes() for piece in column.chunks if len(piece)):
            broken = pc.match_substring(column, "\n").to_numpy()
            self.refuse(broken, position, "runs over several lines. Look for a quote that is not closed")
        return column

    def refuse(self, faulty: Flags, position: int, fault: str, whose: Callable[[int], str] | None = None) -> None:
        """Raise for the first row that is marked, if any is."""
        if faulty.any():
            row = int(faulty.argmax())
            value = str(self.columns[position][row])
            shown = f" ({value[:40]!r})" if value else ""
            about = f", {whose(row)}" if whose else ""
            raise InputError(f"{self.unit} {self.lines[row]}{about}, column {self.label(position)!r}{shown} {fault}.")


def read_table(text: Text, options: TableOptions, purpose: Purpose) -> Table:
    text.check_lines()
    layout = infer_layout(text.sample(options.skip_lines or 0), options, purpose)
    if layout.width < purpose.least_columns:
        raise InputError(
            f"Line {layout.skip + 1} has one column, and at least {purpose.least_columns} are needed. "
            "If the columns are set apart by an unusual character, give it as `separator`."
        )
    columns, lines = read_rows(text, layout.separator, layout.width, layout.skip)
    warnings = layout.warnings
    if layout.names and layout.width > 1 and (repeated := _rows_equal_to(layout.names, columns)).any():
        warnings.append(f"The header comes again on line {lines[repeated][0]}. Such rows were skipped.")
        columns, lines = [column.filter(~repeated) for column in columns], lines[~repeated]

    separator_names = {character: name for name, character in SEPARATORS.items()}
    read_as = text.read_as | {
        "separator": separator_names.get(layout.separator, layout.separator),
        "header": layout.names is not None,
        "first_line": layout.skip + 1,
    }
    return Table(layout.names, columns, lines, layout.comments, read_as, warnings)


def _rows_equal_to(cells: list[str], columns: list[pa.ChunkedArray]) -> Flags:
    equal = np.ones(len(columns[0]), bool)
    for cell, column in zip(cells, columns, strict=True):
        if equal.any():
            equal &= pc.equal(column, cell).to_numpy()
    return equal
