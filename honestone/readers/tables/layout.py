"""Work out from a file's first lines how its table is laid out: comments, title, rulers, separator and header."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import NamedTuple

from honestone.errors import NoRowsError
from honestone.readers.options import SEPARATORS, TableOptions
from honestone.readers.tables.header import MAX_TITLE_ROWS, ExpectedColumns, Row, find_header, is_matrix_header
from honestone.readers.tables.rulers import is_row_count, is_ruler
from honestone.readers.tables.vocabulary import is_number

SAMPLE_LINES = 500
NO_SEPARATOR = "\x1f"  # a control character stands in as the separator of a file with one column

# A mark may be the separator if it splits half of the lines evenly, or if it is on nearly every line.
MIN_EVEN_SHARE = 0.5
NEARLY_EVERY_LINE = 0.9

_COMMENT = re.compile(r"\s*(#|%|//|sep=.$)")  # the last is a note to Excel
_HASHTAG = re.compile(r"#\w")  # looks like a comment, but `#python` may be a node and `#node1` a column
_QUOTED_CELL = re.compile(r'(?<![^\s,;|])"(?:[^"]|"")*+"(?![^\s,;|])')
_NETWORKX_EDGE = re.compile(r"\S+ \S+ \{.*\}")  # as in `a b {'weight': 2}`
_NETWORKX_ATTRIBUTES = re.compile(r"^(?>(.*?) \{).*\}$")


@dataclass(frozen=True)
class Layout:
    separator: str
    width: int  # the number of columns
    names: list[str] | None
    skip: int  # lines before the first row of data
    comments: list[str]
    warnings: list[str]
    is_ruled: bool  # whether it has rulers, which must go before its rows are read


class Line(NamedTuple):
    number: int
    text: str
    is_underlined: bool = False


def infer_layout(sample: Sequence[str], options: TableOptions, expected: ExpectedColumns) -> Layout:
    """`sample` is the file's first lines, after any that `options` says to skip."""
    comments, body = _comments_and_body(sample, options.skip_lines)
    is_ruled = any(is_ruler(line.text) for line in body[:MAX_TITLE_ROWS])
    if is_ruled:
        body = _without_rulers(body)
    evidence = body or [line for line in comments if _HASHTAG.match(line.text)][:SAMPLE_LINES]
    if not evidence:
        raise NoRowsError("The file has no rows: it is empty, or holds only comments.")

    separator, warnings = (options.separator, []) if options.separator else _infer_separator(evidence, expected)
    width = _usual_width(_split(evidence, separator))
    rows = _split(body, separator)
    rows = _rows_that_look_like_comments(comments, rows, separator, width, expected) + rows
    header, first = find_header(rows, width, expected, options)
    if first == len(rows):
        raise NoRowsError("The file has a header and no rows below it. If that line is data, set `header` to false.")

    if title := [row for row in rows[:first] if row is not header]:
        warnings.append(
            f"Lines {title[0].line} to {title[-1].line} were skipped as a title. Set `skip_lines` if that is wrong."
        )
    names = None if header is None else _align_names(header.cells, rows[first:], width)
    first_line = rows[first].line
    return Layout(
        separator=separator,
        width=len(names) if names else width,
        names=names,
        skip=first_line - 1,
        comments=[line.text for line in comments if line.number < first_line],
        warnings=warnings,
        is_ruled=is_ruled,
    )


def without_quoted_cells(text: str) -> str:
    """A line with a letter in place of each quoted cell, so that any mark that is left may be a separator."""
    return _QUOTED_CELL.sub("x", text)


def _without_rulers(lines: list[Line]) -> list[Line]:
    rulers = {line.number for line in lines if is_ruler(line.text)}
    kept = (line for line in lines if line.number not in rulers and not is_row_count(line.text))
    return [line._replace(is_underlined=line.number + 1 in rulers) for line in kept]


def _comments_and_body(sample: Sequence[str], skip_lines: int | None) -> tuple[list[Line], list[Line]]:
    """The leading comments, and the lines after them. Lines with nothing but separators and quotes are dropped."""
    lines = [Line(number, text) for number, text in enumerate(sample, start=(skip_lines or 0) + 1)]
    lines = [line for line in _whole_rows(lines) if line.text.strip(' \t,;|"')]
    comment_count = 0
    while skip_lines is None and comment_count < len(lines) and _COMMENT.match(lines[comment_count].text):
        comment_count += 1
    return lines[:comment_count], lines[comment_count : comment_count + SAMPLE_LINES]


def _whole_rows(lines: list[Line]) -> list[Line]:
    """If the text is an even CSV whose quoted cells run over several lines, as JSON does, a line for each row."""
    reader, starts, widths = csv.reader((line.text for line in lines), strict=True), [0], set()
    with suppress(csv.Error):  # the sample may end within a cell
        for cells in islice(reader, SAMPLE_LINES):
            starts.append(reader.line_num)
            widths.add(len(cells))
    if len(widths) != 1 or widths == {1} or starts[-1] == len(starts) - 1:
        return lines
    return [
        Line(lines[start].number, " ".join(line.text for line in lines[start:stop])) for start, stop in pairwise(starts)
    ]


def _split(lines: Sequence[Line], separator: str) -> list[Row]:
    def cells_of(text: str) -> list[str]:
        if separator == " ":  # NetworkX's attributes are one cell, whatever spaces they hold
            text = _NETWORKX_ATTRIBUTES.sub(r"\1 {}", text.replace("\t", " ").strip())
        reader = csv.reader([text[: csv.field_size_limit()]], delimiter=separator, skipinitialspace=True)
        return [cell.strip() for cell in next(reader, [])] or [""]

    return [Row(line.number, cells_of(line.text), line.is_underlined) for line in lines]


def _usual_width(rows: Sequence[Row]) -> int:
    """Of equally common widths the last is taken, since titles come first."""
    [(width, _)] = Counter(len(row.cells) for row in reversed(rows)).most_common(1)
    return width


def _is_spaced_numbers(text: str) -> bool:
    """True of `1 2 0,5`, and not of `1, 2, 5`, although `1,` would pass for a number."""
    return " " in text.strip() and ", " not in text and all(map(is_number, text.split()))


def _infer_separator(lines: Sequence[Line], expected: ExpectedColumns) -> tuple[str, list[str]]:
    """The separator, and a warning for each other mark that fits too."""
    texts = [without_quoted_cells(line.text) for line in lines]
    networkx_edges = sum(_NETWORKX_EDGE.fullmatch(text) is not None for text in texts)
    spaced_numbers = sum(map(_is_spaced_numbers, texts))
    if max(networkx_edges, spaced_numbers) > len(texts) / 2:
        return " ", []

    may_be_one_column = expected.min_columns == 1
    even_share = {}  # for each separator, the share of the lines that it splits into the usual number of cells
    for separator in [*SEPARATORS.values(), *([NO_SEPARATOR] if may_be_one_column else [])]:
        rows = _split(lines, separator)
        width = max(_usual_width(rows), 1 if separator == NO_SEPARATOR else 2)
        if any(len(row.cells) == width and expected.is_header(row.cells) for row in rows[:MAX_TITLE_ROWS]):
            return separator, []
        even_share[separator] = sum(len(row.cells) == width for row in rows) / len(rows)

    def share_holding(mark: str) -> float:
        return sum(mark in text for text in texts) / len(texts)

    # Names hold spaces far more often than they hold punctuation, so spaces separate only when nothing else does.
    marks = [mark for mark in "\t;,|" if even_share[mark] >= MIN_EVEN_SHARE or share_holding(mark) > NEARLY_EVERY_LINE]
    marks = [mark for mark in marks if share_holding(mark)]  # and not only within quotes
    if not marks:
        return (NO_SEPARATOR if may_be_one_column else " "), []
    best, *others = sorted(marks, key=lambda mark: -even_share[mark])
    rivals = [mark for mark in others if even_share[mark] >= MIN_EVEN_SHARE]
    return best, [f"Rows were split at {best!r}, but {mark!r} fits too. Set `separator` to choose." for mark in rivals]


def _rows_that_look_like_comments(
    comments: Sequence[Line], body: list[Row], separator: str, width: int, expected: ExpectedColumns
) -> list[Row]:
    """The last comments, if they are really the header (`# from to`) or the first rows (`#python,ann`)."""
    if not comments or (body and expected.is_header(body[0].cells)):
        return []
    [uncommented] = _split([Line(comments[-1].number, comments[-1].text.lstrip("#%/ \t"))], separator)
    if len(uncommented.cells) == width and expected.is_header(uncommented.cells):
        return [uncommented]
    if body and all(is_number(row.cells[0]) for row in body):  # the nodes are numbers, so a hashtag is not one
        return []
    hashtag_rows: list[Row] = []
    for line in reversed(comments):
        [row] = _split([line], separator)
        if not _HASHTAG.match(line.text) or len(row.cells) != width:
            break
        hashtag_rows.append(row)
    return hashtag_rows[::-1]


def _align_names(names: list[str], body: Sequence[Row], width: int) -> list[str]:
    """Add or drop empty names, so that there is a name for each column."""
    if len(names) > width and not any(names[width:]):  # the header ends with a separator
        return names[:width]
    if len(names) != width - 1:
        return names
    if is_matrix_header(names, body, width):  # the corner cell is missing
        return ["", *names]
    if not any(row.cells[-1] for row in body):  # every row ends with a separator
        return [*names, ""]
    if all(row.cells[0] == str(number) for number, row in enumerate(body, start=1)):  # R does not name its row numbers
        return ["", *names]
    return names
