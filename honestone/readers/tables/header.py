"""Find where a table's title and header end, and its rows of data begin."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from honestone.readers.options import TableOptions
from honestone.readers.tables.vocabulary import is_number, sounds_like_a_column

MAX_TITLE_ROWS = 20
MIN_CODES = 5  # the number of codes below an unfamiliar word that show it to be a column's name
MATRIX_ROWS_TESTED = 20

_CODE = re.compile(r"[\d@]")  # in a code, a date or an email address, and rare in a column's name
_SERIES_SUFFIX = re.compile(r"\d+$|(?<=[ _-])[a-zA-Z]$|(?<=[a-z])[A-Z]$")  # ends `node1`, `team a` and `teamA`


class Row(NamedTuple):
    line: int
    cells: list[str]
    is_underlined: bool = False  # a ruler such as `---+---` is on the next line

    @property
    def filled_cells(self) -> int:
        return sum(map(bool, self.cells))


@dataclass(frozen=True)
class ExpectedColumns:
    """What a reader knows of a table before it is read, because the table is to hold edges, nodes or a log."""

    is_header: Callable[[Sequence[str]], bool]  # whether these cells are familiar names for such a table's columns
    min_columns: int
    needs_header: bool = False


def find_header(
    rows: Sequence[Row], width: int, expected: ExpectedColumns, options: TableOptions
) -> tuple[Row | None, int]:
    """The header, if there is one, and the position in `rows` of the first row of data."""
    limit = min(len(rows), MAX_TITLE_ROWS if options.skip_lines is None else 1)
    if options.header is not False:
        position = _familiar_header(rows, limit, width, expected)
        if position is None:
            position = _underlined_header(rows, limit, width)
        if position is None:
            position = _unfamiliar_header(rows, limit, width)
        if position is not None:
            return rows[position], position + 1

    first = _end_of_title(rows, limit, width)
    has_header = expected.needs_header if options.header is None else options.header
    return (rows[first], first + 1) if has_header else (None, first)


def _familiar_header(rows: Sequence[Row], limit: int, width: int, expected: ExpectedColumns) -> int | None:
    """Look for names that the reader knows. They are strong evidence, so any prose above them may be a title."""
    for position, row in enumerate(rows[:limit]):
        below = rows[position + 1 :]
        if is_matrix_header(row.cells, below, width):
            return position
        if expected.is_header(row.cells) and not _series_continues(row, below):
            return position
        may_be_title = _has_wrong_shape(row, width) or _has_gap_below(row, below) or _may_be_prose(row, below, width)
        may_be_counts = position == 0 and all(map(str.isdecimal, row.cells))
        if not (may_be_title or may_be_counts):
            break
    return None


def _underlined_header(rows: Sequence[Row], limit: int, width: int) -> int | None:
    """A ruler further down may close the table or a part of it, so only a title may come before this row."""
    for position, row in enumerate(rows[: min(limit, len(rows) - 1)]):
        if not _has_wrong_shape(row, width):
            return position if row.is_underlined else None
    return None


def _unfamiliar_header(rows: Sequence[Row], limit: int, width: int) -> int | None:
    """Look for a row that is unlike the values below it."""
    for position, row in enumerate(rows[:limit]):
        below = rows[position + 1 :]
        if len(row.cells) in (width, width - 1) and _reads_as_names(row, below, width):
            return position
        if not (_has_wrong_shape(row, width) or _has_gap_below(row, below)):
            break
    return None


def _end_of_title(rows: Sequence[Row], limit: int, width: int) -> int:
    """With no header to mark its end, only an obvious title is skipped. A short first row is reported as an error."""
    position = 0
    while position < limit - 1:
        row, below = rows[position], rows[position + 1 :]
        if not (_has_wrong_shape(row, width) and (_has_gap_below(row, below) or _is_sentence(row, width))):
            break
        position += 1
    return position


def _has_wrong_shape(row: Row, width: int) -> bool:
    return len(row.cells) != width or row.filled_cells < min(width, 2)


def _has_gap_below(row: Row, below: Sequence[Row]) -> bool:
    return bool(below) and below[0].line > row.line + 1


def _may_be_prose(row: Row, below: Sequence[Row], width: int) -> bool:
    return any(" " in cell for cell in row.cells) or (width > 1 and not _recurs(row, below))


def _is_sentence(row: Row, width: int) -> bool:
    """Whether a row has more words than a row of data would, and they are not all numbers."""
    row_words = " ".join(row.cells).split()
    words_in_data = row.filled_cells if len(row.cells) <= width else width + 1
    return len(row_words) > max(1, words_in_data) and not all(map(is_number, row_words))


def _cells_below(row: Row, below: Sequence[Row]) -> set[str]:
    """Copies of the row are left out, since files that were joined end to end repeat their header."""
    return {cell for other in below if other.cells != row.cells for cell in other.cells}


def _recurs(row: Row, below: Sequence[Row]) -> bool:
    """Whether one of the row's cells appears again below it."""
    values = _cells_below(row, below)
    return any(cell and cell in values for cell in row.cells)


def _series_continues(row: Row, below: Sequence[Row]) -> bool:
    """`node1,node2` is an edge if `node7` follows, and `team a,team b` is one if `team c` does."""

    def stem(cell: str) -> str:
        """The cell with any suffix replaced by a character that no text holds."""
        return _SERIES_SUFFIX.sub("\0", cell)

    stems = {stem(cell) for cell in row.cells if stem(cell) not in (cell, "\0")}
    return bool(stems) and any(stem(cell) in stems for cell in _cells_below(row, below))


def _reads_as_names(row: Row, below: Sequence[Row], width: int) -> bool:
    """Whether a row of unfamiliar words is unlike the values below it."""
    below = [other for other in below if len(other.cells) == width]
    if not below or row.filled_cells < min(width, 2):
        return False
    if len(row.cells) == width and width > 2 and not row.cells[0] and all(other.cells[0] for other in below):
        return True  # pandas leaves its index unnamed
    if any(map(is_number, row.cells)) or _recurs(row, below) or _series_continues(row, below):
        return False
    if all(sounds_like_a_column(cell) for cell in row.cells if cell):
        return True
    columns = list(zip(*(other.cells for other in below), strict=True))
    # Names are paired with columns from the right, since R leaves out the first name.
    return any(_is_unlike(name, values) for name, values in zip(reversed(row.cells), reversed(columns), strict=False))


def _is_unlike(name: str, values: Sequence[str]) -> bool:
    """Whether this is a word above numbers, or a word above codes, dates or addresses."""
    if not name:
        return False
    if all(map(is_number, values)):
        return True
    is_word_above_codes = not _CODE.search(name) and all(map(_CODE.search, values))
    return is_word_above_codes and (len(values) >= MIN_CODES or sounds_like_a_column(name))


def is_matrix_header(cells: list[str], below: Sequence[Row], width: int) -> bool:
    """Whether the rows below are named after these columns, and hold numbers. The corner cell may be missing."""
    if width < 3 or len(cells) not in (width, width - 1) or not 1 < len(below) < width:
        return False
    if len(cells) == width and is_number(cells[0]):
        return False
    column_names = set(cells[-(width - 1) :]) - {""}
    row_names = {row.cells[0] for row in below}
    values = (cell for row in below[:MATRIX_ROWS_TESTED] for cell in row.cells[1:] if cell)
    return row_names <= column_names and all(map(is_number, values))
