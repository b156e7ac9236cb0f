"""What adjacency lists and SIF share: lines of any length, each with a node and then the nodes that it links to."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.errors import InputError
from honestone.numerics.arrays import Ints
from honestone.readers.file_format import InputFile
from honestone.readers.options import ReadOptions
from honestone.readers.parsed import Parsed
from honestone.readers.report import ReadAs
from honestone.readers.tables.edge_times import refuse_times
from honestone.readers.tables.table import Table

_COMMENT = r"^\s*(#|%|sep=.$|```)"  # also a note to Excel, and Markdown's fences
_QUOTED = r'"((?:[^"]|"")*)"'
_END_OF_CELL = "\x1f"


@dataclass(frozen=True)
class Cells:
    """The filled cells of all the lines, in order."""

    text: pa.ChunkedArray
    lines: Ints  # the number of each one's line
    places: Ints  # where each is on its line, from 0

    @classmethod
    def of(cls, text: pa.ChunkedArray, lines: Ints) -> Self:
        text = pc.utf8_trim_whitespace(text)
        is_filled = pc.not_equal(text, "").to_numpy()
        lines = lines[is_filled]
        return cls(text.filter(is_filled), lines, np.arange(len(lines)) - np.searchsorted(lines, lines))

    @classmethod
    def split(cls, lines: pa.ChunkedArray, numbers: Ints, separator: str) -> Self:
        """A space as the separator stands for any run of white space."""
        if pc.any(pc.match_substring(lines, '"')).as_py():
            mark = r"\s" if separator == " " else f"\\x{ord(separator):02x}"
            lines = pc.replace_substring_regex(
                lines, f" *(?:{_QUOTED} *?|([^{mark}]*))(?:{mark}|$)", rf"\1\2{_END_OF_CELL}"
            )
            lines, separator = pc.replace_substring(lines, '""', '"'), _END_OF_CELL
        rows = pc.ascii_split_whitespace(lines) if separator == " " else pc.split_pattern(lines, separator)
        return cls.of(pc.list_flatten(rows), numbers.repeat(pc.list_value_length(rows).to_numpy()))

    @property
    def line_lengths(self) -> Ints:
        return np.diff(np.flatnonzero(self.places == 0), append=len(self.places))

    def edges(self, read_as: ReadAs, first_target: int = 1) -> Parsed:
        """From each line's first cell to those from the place `first_target` on."""
        ids = Table(["node"], [self.text], self.lines).ids(0)
        targets = np.flatnonzero(self.places >= first_target)
        sources = targets - self.places[targets]
        return Parsed(ids.take(sources), ids.take(targets), read_as, nodes=ids.filter(self.places == 0))


def refuse_weights_and_times(options: ReadOptions, subject: str) -> None:
    refuse_times(options.time_column, subject)
    if options.weight_column:
        raise InputError(f"{subject} has no weights. Leave `weight_column` out.")


def lines_of(file: InputFile) -> tuple[pa.ChunkedArray, Ints]:
    """Those that are neither comments nor skipped, and their numbers."""
    lines = file.text.lines()
    kept = np.flatnonzero(~pc.match_substring_regex(lines, _COMMENT).to_numpy())
    kept = kept[kept >= (file.options.skip_lines or 0)]
    return lines.take(kept), kept + 1
