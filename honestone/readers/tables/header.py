"""Tell a table's title and header from its first rows of data."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from honestone.readers.options import TableOptions
from honestone.readers.tables.vocabulary import is_number, sounds_like_a_column

MOST_TITLE_ROWS = 20

_CODE = re.compile(r"[\d@]")


class Row(NamedTuple):
    line: int
    cells: list[str]


@dataclass(frozen=True)
class Purpose:
    """What is known of a table before it is read."""

    recognises: Callable[[Sequence[str]], bool]  # whether these are the names of such a table's columns
    least_columns: int
    needs_header: bool = False


def find_header(rows: Sequence[Row], width: int, purpose: Purpose, options: TableOptions) -> tuple[Row | None, int]:
    """The header, if there is one, and the position of the first row of data."""
    reach = min(len(rows), 1 if options.skip_lines is not None else MOST_TITLE_ROWS)

    def stands_apart(at: int) -> bool:
        return at + 1 < len(rows) and rows[at + 1].line > rows[at].line + 1

    def misshapen(at: int) -> bool:
        return len(rows[at].cells) != width or sum(map(bool, rows[at].cells)) < min(width, 2)

    def is_prose(at: int) -> bool:
        return any(" " in cell for cell in rows[at].cells) or (width > 1 and not _recurs(rows[at], rows[at + 1 :]))

    if options.header is not False:
        for at in range(reach):
            if heads_a_matrix(rows[at].cells, rows[at + 1 :], width):
                return rows[at], at + 1
            if purpose.recognises(rows[at].cells) and not _has_lookalike(rows[at], rows[at + 1 :]):
                return rows[at], at + 1
            if not (misshapen(at) or stands_apart(at) or is_prose(at)):
                break
        for at in range(reach):
            if len(rows[at].cells) in (width, width - 1) and _reads_as_names(rows[at], rows[at + 1 :], width):
                return rows[at], at + 1
            if not (misshapen(at) or stands_apart(at)):
                break

    # With no header to mark its end, a title must be plainly no row. A short first row is left to be an error.
    first = 0
    while first < reach - 1 and misshapen(first) and (stands_apart(first) or _is_sentence(rows[first], width)):
        first += 1
    has_header = purpose.needs_header if options.header is None else options.header
    return (rows[first], first + 1) if has_header else (None, first)


def _is_sentence(row: Row, width: int) -> bool:
    text = " ".join(row.cells).split()
    return len(text) > max(1, sum(map(bool, row.cells)) if len(row.cells) <= width else width + 1) and not all(
        map(is_number, text)
    )


def _recurs(row: Row, below: Sequence[Row]) -> bool:
    values = {cell for other in below if other.cells != row.cells for cell in other.cells}
    return any(cell and cell in values for cell in row.cells)


def _has_lookalike(row: Row, below: Sequence[Row]) -> bool:
    """`node1,node2` is an edge if `node7` follows, and `team a,team b` if `team c` does."""

    def pattern(cell: str) -> str:
        return re.sub(r"\d+$|(?<=[ _-])[a-zA-Z]$|(?<=[a-z])[A-Z]$", "\0", cell)

    suffixed = {pattern(cell) for cell in row.cells if pattern(cell) not in (cell, "\0")}
    return any(pattern(cell) in suffixed for other in below if other.cells != row.cells for cell in other.cells)


def _reads_as_names(row: Row, below: Sequence[Row], width: int) -> bool:
    """Whether a row of unfamiliar words is unlike the values under it."""
    below = [other for other in below if len(other.cells) == width]
    if not below or sum(map(bool, row.cells)) < min(width, 2):
        return False
    if len(row.cells) == width > 2 and not row.cells[0] and all(other.cells[0] for other in below):
        return True  # pandas leaves its index unnamed
    if any(map(is_number, row.cells)) or _recurs(row, below) or _has_lookalike(row, below):
        return False
    if all(sounds_like_a_column(cell) for cell in row.cells if cell):
        return True
    columns = list(zip(*(other.cells for other in below), strict=True))
    return any(map(_is_unlike, row.cells[::-1], columns[::-1]))  # from the right, since R leaves out the first name


def _is_unlike(name: str, values: Sequence[str]) -> bool:
    """A word above numbers; or above codes, dates or addresses, if there are enough of them to tell."""
    coded = not _CODE.search(name) and all(map(_CODE.search, values))
    return bool(name) and (all(map(is_number, values)) or (coded and (len(values) >= 5 or sounds_like_a_column(name))))


def heads_a_matrix(cells: list[str], below: Sequence[Row], width: int) -> bool:
    """Whether the rows below are named after these columns, and hold numbers. The corner may be missing."""
    if width < 3 or len(cells) not in (width, width - 1) or not 1 < len(below) < width:
        return False
    if len(cells) == width and is_number(cells[0]):
        return False
    named_alike = {row.cells[0] for row in below} <= set(cells[1 - width :]) - {""}
    return named_alike and all(is_number(cell) for row in below[:20] for cell in row.cells[1:] if cell)
