"""What a table of text needs when its rows come from several files: one header, and its folders' columns."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa

from honestone.errors import InputError
from honestone.numerics.arrays import Flags
from honestone.readers.files.parts import partition_columns
from honestone.readers.files.text import Text
from honestone.readers.tables.header import ExpectedColumns
from honestone.readers.tables.table import Table
from honestone.readers.tables.vocabulary import is_number, sounds_like_a_column, squashed

_CELL = re.compile(r'[^\t;,|"]+')


def expected_in_parts(expected: ExpectedColumns, text: Text, sample: Sequence[str]) -> ExpectedColumns:
    """A row of words that begins every part is the header, whatever the words, unless they are values further down."""
    folder_columns = len(partition_columns([start.part for start in text.starts]))
    expected = replace(expected, min_columns=max(1, expected.min_columns - folder_columns))
    openings = {start.text for start in text.starts}
    if len(text.starts) < 2 or len(openings) > 1:
        return expected
    [opening] = openings
    names = {cell.strip() for cell in _CELL.findall(opening)}
    values = {cell.strip() for line in sample if line != opening for cell in _CELL.findall(line)}
    if names & values or any(map(is_number, names)):
        return expected
    return replace(expected, is_header=lambda cells: set(cells) - {""} == names or expected.is_header(cells))


def part_headers(rows: Table, is_header: Flags, text: Text, expected: ExpectedColumns) -> Flags:
    """Flag the rows that head a part. A part that has another header than the first is refused."""
    begins_a_part = np.isin(rows.lines, [start.line for start in text.starts[1:]])
    for row in np.flatnonzero(begins_a_part & ~is_header).tolist():
        cells = [column[row].as_py() for column in rows.columns]
        is_reordered = len(cells) > 1 and set(cells) == set(rows.names or [])
        has_other_names = expected.is_header(cells) and not any(map(is_number, cells))
        if is_reordered or (has_other_names and not _are_codes(cells)) or _are_column_names(cells):
            raise InputError(
                f"Line {rows.lines[row]} is a header, {cells}, and the first part has {rows.names}. "
                "Give parts that have the same columns in the same order."
            )
    return begins_a_part & is_header


def refuse_later_headers(rows: Table, text: Text, expected: ExpectedColumns) -> None:
    """For a table whose first part seems to have no header."""
    for row in np.flatnonzero(np.isin(rows.lines, [start.line for start in text.starts[1:]])).tolist():
        cells = [column[row].as_py() for column in rows.columns]
        if len(cells) > 1 and not _are_codes(cells) and expected.is_header(cells):
            raise InputError(
                f"Line {rows.lines[row]} is a header, {cells}, and the first part has none. "
                "Give the first part that header too. If it is a row, set `header` to false."
            )


def with_partition_columns(table: Table, text: Text) -> Table:
    """They come last. A table with no header can still be asked for them by name."""
    taken = set(map(squashed, table.names or []))
    parts = [start.part for start in text.starts]
    added = {name: values for name, values in partition_columns(parts).items() if squashed(name) not in taken}
    if not added:
        return table
    part_of_row = np.searchsorted([start.line for start in text.starts], table.lines, "right") - 1
    return replace(
        table,
        names=table.names and [*table.names, *added],
        columns=[*table.columns, *(pa.chunked_array([values]).take(part_of_row) for values in added.values())],
        aliases={squashed(name): position for position, name in enumerate(added, len(table.columns))},
    )


def _are_codes(cells: list[str]) -> bool:
    """`node1,node2` may head a table, and is as likely an edge."""
    return any(character.isdigit() for cell in cells for character in cell)


def _are_column_names(cells: list[str]) -> bool:
    return all(map(sounds_like_a_column, cells)) and not _are_codes(cells)
