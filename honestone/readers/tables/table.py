"""A table as it was read from a user's file: columns of cells, and the line that each row came from."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.errors import InputError
from honestone.numerics.arrays import Flags, Ints
from honestone.readers.report import ReadAs
from honestone.readers.tables.vocabulary import is_number, split_commas, squashed

MAX_ID_BYTES = 2048
SAMPLE_ROWS = 1000  # guesses about a column look at this many rows
MAX_COLUMNS_SHOWN = 50  # in a message
MAX_CELL_SHOWN = 40  # characters, in a message


@dataclass(frozen=True)
class Table:
    """Methods take a column by its position, from 0."""

    names: list[str] | None  # None if there is no header
    columns: list[pa.ChunkedArray]  # of text, or of numbers if the file stores them as numbers
    lines: Ints  # where each row is in the file, for messages
    read_as: ReadAs = field(default_factory=ReadAs)
    warnings: list[str] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)  # the comment lines above the table
    categorical: list[str] = field(default_factory=list)  # the columns that a data frame declares to be so
    nested: dict[int, pa.ChunkedArray] = field(default_factory=dict)  # lists, maps and blobs, blank in `columns`
    trimmed: list[int] = field(default_factory=list)  # the columns in which some cell lost surrounding spaces
    spare: list[str] = field(default_factory=list)  # the columns of a log that are attributes only on request
    aliases: dict[str, int] = field(default_factory=dict)  # further names for columns, without case or punctuation
    line_noun: str = "Line"  # what a message calls the numbers in `lines`
    describe_row: Callable[[int], str] | None = None  # for messages, where a row's number is not enough to find it

    def label(self, position: int) -> str:
        """How an option would name a column: by its name, or failing that by its number from 1."""
        return (self.names and self.names[position]) or str(position + 1)

    @property
    def labels(self) -> list[str]:
        return [self.label(position) for position in range(len(self.columns))]

    def listing(self) -> str:
        """The labels, for a message."""
        return ", ".join(map(repr, self.labels[:MAX_COLUMNS_SHOWN]))

    def find(self, requested: str) -> int:
        """The column that a user means by a name, in any letter case or spacing, or by its number."""
        names = self.names or []
        if requested in names:
            return names.index(requested)
        squashed_names = [squashed(name) for name in names]
        if squashed(requested) and squashed_names.count(squashed(requested)) == 1:
            return squashed_names.index(squashed(requested))
        if requested in map(str, range(1, len(self.columns) + 1)):
            return int(requested) - 1
        if squashed(requested) in self.aliases:
            return self.aliases[squashed(requested)]
        last_parts = [name.rpartition(".")[2] for name in names]  # `ip` for `context.ip`
        if requested and last_parts.count(requested) == 1:
            return last_parts.index(requested)
        raise InputError(f"There is no column {requested!r}. The columns are {self.listing()}.")

    def find_each(self, option: str | None) -> list[int]:
        """The columns that an option lists. It may also be one column's name that holds a comma."""
        if option and option in self.labels:
            return [self.find(option)]
        return [self.find(name) for name in split_commas(option)]

    def with_column(self, position: int, column: pa.ChunkedArray) -> Self:
        return replace(self, columns=[*self.columns[:position], column, *self.columns[position + 1 :]])

    def of_rows(self, kept: Flags) -> Self:
        nested = {position: column.filter(kept) for position, column in self.nested.items()}
        return replace(
            self, columns=[each.filter(kept) for each in self.columns], lines=self.lines[kept], nested=nested
        )

    def text(self, position: int) -> pa.ChunkedArray:
        """A column as strings, with an empty one for each missing value."""
        column = self.columns[position]
        if pa.types.is_floating(column.type):  # pandas makes floats of whole numbers when one is missing
            column = pc.if_else(pc.is_nan(column), None, column)
            with suppress(pa.ArrowInvalid):
                column = column.cast(pa.int64())
        return column.cast(pa.string()).fill_null("")

    def ids(self, position: int, may_be_empty: bool = False) -> pa.ChunkedArray:
        """A column as ids, each of which must be one line that is neither empty nor too long."""
        if position in self.nested:
            raise InputError(f"Column {self.label(position)!r} holds {self.nested[position].type}, which is no id.")
        if _may_be_rounded(self.columns[position]):
            self.warnings.append(
                f"Column {self.label(position)!r} holds ids as floats, and some are too large to keep every "
                "digit. pandas does this to integers beside a gap. Store them as integers or as text."
            )
        column = self.text(position)
        lengths = pc.binary_length(column).to_numpy()
        if not may_be_empty:
            self.refuse(lengths == 0, position, "is empty, and should name a node. Fill it in or remove the row")
        self.refuse(lengths > MAX_ID_BYTES, position, f"is longer than {MAX_ID_BYTES} bytes, the limit for an id")
        if _may_hold_newline(column):
            has_newline = pc.match_substring(column, "\n").to_numpy()
            self.refuse(has_newline, position, "runs over several lines. Look for a quote that is not closed")
        return column

    def sample(self, position: int) -> list[str]:
        return [cell or "" for cell in self.columns[position][:SAMPLE_ROWS].cast(pa.string()).to_pylist()]

    def is_filled(self, position: int) -> bool:
        """Whether any cell has a value."""
        return bool(pc.any(pc.not_equal(self.text(position), "")).as_py())

    def is_numeric(self, position: int) -> bool:
        return all(is_number(cell) for cell in self.sample(position) if cell)

    def counts_up(self, position: int) -> bool:
        """Whether the column is 0, 1, 2, ... or 1, 2, 3, ..."""
        cells = self.sample(position)
        return any(cells == [str(start + row) for row in range(len(cells))] for start in (0, 1))

    def refuse(
        self, faulty: Flags, position: int, fault: str, describe_row: Callable[[int], str] | None = None
    ) -> None:
        """Raise an error that names the first faulty row, if there is one. `fault` completes the sentence."""
        if not faulty.any():
            return
        row = int(faulty.argmax())
        place = f"{self.line_noun} {self.lines[row]}"
        if describe_row := describe_row or self.describe_row:
            place += f", {describe_row(row)}"
        value = self.columns[position][row]
        cell = str(value) if value.is_valid else ""
        shown = f" ({cell[:MAX_CELL_SHOWN]!r})" if cell else ""
        raise InputError(f"{place}, column {self.label(position)!r}{shown} {fault}.")


def trim(column: pa.ChunkedArray) -> tuple[pa.ChunkedArray, bool]:
    """The cells less their surrounding spaces, and whether any had some."""
    trimmed = pc.utf8_trim_whitespace(column)
    return trimmed, pc.sum(pc.binary_length(trimmed)) != pc.sum(pc.binary_length(column))


def _may_be_rounded(column: pa.ChunkedArray) -> bool:
    if not pa.types.is_floating(column.type):
        return False
    exact_bits = np.finfo(column.type.to_pandas_dtype()).nmant + 1
    return bool((abs(column.to_numpy()) > 2.0**exact_bits).any())


def _may_hold_newline(column: pa.ChunkedArray) -> bool:
    """Search each chunk's bytes in one pass, without visiting the cells one by one."""
    for chunk in column.chunks:
        _validity, _offsets, characters = chunk.buffers()
        if len(chunk) and b"\n" in characters.to_pybytes():
            return True
    return False
