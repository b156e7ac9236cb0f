"""Work out from a file's first lines how its table is laid out: comments, title, separator and header."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from honestone.errors import InputError
from honestone.readers.options import SEPARATORS, TableOptions
from honestone.readers.tables.header import Purpose, Row, find_header, heads_a_matrix
from honestone.readers.tables.vocabulary import is_number

SAMPLE_ROWS = 500
ONE_COLUMN = "\x1f"  # the separator of a file that has none

_COMMENT = re.compile(r"\s*(#|%|//)")
_TAG = re.compile(r"#\w")  # `#python` may be a node, and `#node1` a column
_NETWORKX_EDGE = re.compile(r"\S+ \S+ \{.*\}")


@dataclass(frozen=True)
class Layout:
    separator: str
    width: int
    names: list[str] | None
    skip: int  # lines before the first row of data
    comments: list[str]
    warnings: list[str]


class Line(NamedTuple):
    number: int
    text: str


def infer_layout(sample: Sequence[str], options: TableOptions, purpose: Purpose) -> Layout:
    """`sample` is the file's first lines, after any that `options` says to skip."""
    numbered = enumerate(sample, start=(options.skip_lines or 0) + 1)
    lines = [Line(number, text) for number, text in numbered if text.strip(' \t,;|"')]
    leading = 0
    while options.skip_lines is None and leading < len(lines) and _COMMENT.match(lines[leading].text):
        leading += 1
    comments, body = lines[:leading], lines[leading : leading + SAMPLE_ROWS]
    evidence = body or [line for line in comments if _TAG.match(line.text)][:SAMPLE_ROWS]
    if not evidence:
        raise InputError("The file has no rows: it is empty, or holds only comments.")

    separator, warnings = (options.separator, []) if options.separator else _infer_separator(evidence, purpose)
    width = _usual_width(_split(evidence, separator))
    rows = _rows_among_comments(comments, _split(body, separator), separator, width, purpose)
    header, first = find_header(rows, width, purpose, options)
    if first == len(rows):
        raise InputError("The file has a header and no rows below it. If that line is data, set `header` to false.")

    if titles := [row for row in rows[:first] if row is not header]:
        warnings.append(
            f"Lines {titles[0].line} to {titles[-1].line} were skipped as a title. Set `skip_lines` if that is wrong."
        )
    names = header and _fit_names(header.cells, rows[first:], width)
    above = [line.text for line in comments if line.number < rows[first].line]
    return Layout(separator, len(names) if names else width, names, rows[first].line - 1, above, warnings)


def _split(lines: Sequence[Line], separator: str) -> list[Row]:
    def cells(text: str) -> list[str]:
        if separator == " ":
            text = re.sub(r" \{.*\}$", " {}", text.replace("\t", " ").strip())
        found = next(csv.reader([text[: csv.field_size_limit()]], delimiter=separator, skipinitialspace=True), [])
        return [cell.strip() for cell in found]

    return [Row(line.number, cells(line.text)) for line in lines]


def _usual_width(rows: Sequence[Row]) -> int:
    """Of equally common widths the last is taken, since titles come first."""
    return Counter(len(row.cells) for row in reversed(rows)).most_common(1)[0][0]


def _infer_separator(lines: Sequence[Line], purpose: Purpose) -> tuple[str, list[str]]:
    def share(test: Callable[[str], object]) -> float:
        return sum(bool(test(line.text)) for line in lines) / len(lines)

    def spaced_numbers(text: str) -> bool:
        return " " in text.strip() and all(map(is_number, text.split()))

    if share(_NETWORKX_EDGE.fullmatch) > 0.5 or share(spaced_numbers) > 0.5:
        return " ", []

    regularity = {}
    for separator in [*SEPARATORS.values(), *([ONE_COLUMN] if purpose.least_columns == 1 else [])]:
        rows = _split(lines, separator)
        width = max(_usual_width(rows), 1 if separator == ONE_COLUMN else 2)
        if any(len(row.cells) == width and purpose.recognises(row.cells) for row in rows[:20]):
            return separator, []
        regularity[separator] = sum(len(row.cells) == width for row in rows) / len(rows)

    # Names hold spaces far more often than they hold punctuation, so spaces separate only when nothing else does.
    marks = [mark for mark in "\t;,|" if regularity[mark] >= 0.5 or share(lambda text, m=mark: m in text) > 0.9]  # type: ignore[misc]
    if not marks:
        return ONE_COLUMN if purpose.least_columns == 1 else " ", []
    best, *others = sorted(marks, key=lambda mark: -regularity[mark])
    rivals = [mark for mark in others if regularity[mark] >= 0.5]
    return best, [f"Rows were split at {best!r}, but {mark!r} fits too. Set `separator` to choose." for mark in rivals]


def _rows_among_comments(
    comments: Sequence[Line], body: list[Row], separator: str, width: int, purpose: Purpose
) -> list[Row]:
    """The body, led by any last comments that are really its header or its first rows."""
    unmarked = _split([Line(line.number, line.text.lstrip("#%/ \t")) for line in comments[-1:]], separator)
    has_own_header = any(purpose.recognises(row.cells) for row in body[:1])
    if has_own_header:
        return body
    if unmarked and len(unmarked[0].cells) == width and purpose.recognises(unmarked[0].cells):
        return unmarked + body
    if body and all(is_number(row.cells[0]) for row in body):
        return body
    tagged: list[Row] = []
    for line, row in zip(comments[::-1], _split(comments[::-1], separator), strict=True):
        if not _TAG.match(line.text) or len(row.cells) != width:
            break
        tagged.append(row)
    return tagged[::-1] + body


def _fit_names(names: list[str], body: Sequence[Row], width: int) -> list[str]:
    """Allow for a separator at the end of the header or of every row, and for R's unnamed row numbers."""
    if len(names) > width and not any(names[width:]):
        return names[:width]
    if len(names) == width - 1 and heads_a_matrix(names, body, width):
        return ["", *names]
    if len(names) == width - 1 and not any(row.cells[-1] for row in body):
        return [*names, ""]
    if len(names) == width - 1 and all(row.cells[0] == str(number) for number, row in enumerate(body, start=1)):
        return ["", *names]
    return names
