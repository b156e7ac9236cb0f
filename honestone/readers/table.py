"""The one table reader, for edges and for anything keyed by node."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.arrays import Flags, Ints
from honestone.errors import InputError
from honestone.readers.delimited import read_rows
from honestone.readers.header import Purpose
from honestone.readers.layout import infer_layout
from honestone.readers.options import SEPARATORS, TableOptions
from honestone.readers.text import Text
from honestone.readers.vocabulary import words

MAX_ID_BYTES = 2048


@dataclass(frozen=True)
class Table:
    names: list[str] | None
    columns: list[pa.ChunkedArray]
    lines: Ints  # of each row, for messages
    comments: list[str]
    read_as: dict[str, Any]
    warnings: list[str]

    def label(self, position: int) -> str:
        """A column's name, or failing that its number, as an option would give it."""
        return (self.names and self.names[position]) or str(position + 1)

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
        present = ", ".join(repr(self.label(position)) for position in range(min(len(self.columns), 50)))
        raise InputError(f"There is no column {wanted!r}. The columns are {present}.")

    def ids(self, position: int) -> pa.ChunkedArray:
        column = self.columns[position]
        lengths = pc.binary_length(column).to_numpy()
        self.refuse(lengths == 0, position, "is empty, and should name a node. Fill it in or remove the row")
        self.refuse(lengths > MAX_ID_BYTES, position, f"is longer than {MAX_ID_BYTES} bytes, the limit for an id")
        if any(b"\n" in piece.buffers()[2].to_pybytes() for piece in column.chunks if len(piece)):
            broken = pc.match_substring(column, "\n").to_numpy()
            self.refuse(broken, position, "runs over several lines. Look for a quote that is not closed")
        return column

    def refuse(self, faulty: Flags, position: int, fault: str) -> None:
        """Raise for the first row that is marked, if any is."""
        if faulty.any():
            row = int(faulty.argmax())
            value = str(self.columns[position][row])
            shown = f" ({value[:40]!r})" if value else ""
            raise InputError(f"Line {self.lines[row]}, column {self.label(position)!r}{shown} {fault}.")


def read_table(text: Text, options: TableOptions, purpose: Purpose) -> Table:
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
    read_as = {
        "encoding": text.encoding,
        "compression": text.compression,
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
