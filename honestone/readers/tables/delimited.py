"""The rows of delimited text as columns of strings, each row with its line number.

Arrow parses the file. It accepts bad quoting and its errors name no line. So if it fails, or if a quote is not
closed on the line where it opens, the strict `csv` module reads the file again to find the fault.
"""

import csv
import io
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from honestone.errors import InputError, NoRowsError
from honestone.numerics.arrays import Ints
from honestone.readers.files.text import MAX_LINE_BYTES, Text
from honestone.readers.tables.excerpts import QUOTED_CELL, excerpts, quotes_close_on_their_line
from honestone.readers.tables.table import Table, trim

MAX_ROW_SHOWN = 80  # characters, in a message

_QUOTED_CELL_OR_SPACES = re.compile(rb"(?<!\S)(?P<quoted>%s)|[ \t]+" % QUOTED_CELL)
_COMMENT_LINE = re.compile(rb"(?m)^[ \t]*[#%]+([ \t].*)?$")
# NetworkX ends each line with the edge's attributes, such as `{'weight': 2}` or `{'weight': np.int64(2)}`.
_NETWORKX_ATTRIBUTES = re.compile(rb"(?m)^(?>(.*?) \{)(?=.*\}$)(?:.*?'weight': (?:np\.\w+\()?(?P<weight>[^,})\n]+))?.*")


class RowWidthError(InputError):
    """A row has too many cells, or too few."""


def read_rows(text: Text, separator: str, width: int, skip: int, piece_bytes: int | None) -> Iterator[Table]:
    """Tables with no names: one, or one for about each `piece_bytes` of the text. None is empty."""
    _remove_padding(text, separator, skip)
    pieces = excerpts(text, separator, skip, piece_bytes) if piece_bytes else [(text, skip)]
    has_rows = False
    for piece, above in pieces:
        if len((rows := _rows_in(piece, separator, width, above)).lines):
            has_rows = True
            yield rows
    if not has_rows:
        raise NoRowsError("The file has no rows: it holds only comments and empty cells.")


def _rows_in(text: Text, separator: str, width: int, skip: int) -> Table:
    """Cells lose their surrounding spaces, and empty rows are dropped."""
    try:
        table, skipped_rows = _parse_with_arrow(text, separator, width, skip)
    except pa.ArrowInvalid as error:
        _scan_strictly(text, separator, width, skip)
        raise InputError(f"The table cannot be read: {error}") from None

    lines: Ints
    if all(quotes_close_on_their_line(block, separator) for block in text.blocks(skip)):  # so each row is one line
        lines = np.arange(skip + 1, skip + 1 + len(table) + len(skipped_rows), dtype=np.uint32)
    else:
        lines = _scan_strictly(text, separator, width, skip)
    lines = np.delete(lines, np.array(skipped_rows, int))

    with ThreadPoolExecutor() as pool:
        columns, was_padded = zip(*pool.map(trim, table.columns), strict=True)
    return Table(None, *_without_empty_rows(list(columns), lines), trimmed=np.flatnonzero(was_padded).tolist())


def _parse_with_arrow(text: Text, separator: str, width: int, skip: int) -> tuple[pa.Table, list[int]]:
    """The table, and the positions of the blank rows that were skipped for having the wrong width."""
    skipped_rows = []

    def on_wrong_width(row: pyarrow.csv.InvalidRow) -> str:
        if row.text.strip(separator + ' \t"').strip():
            return "error"
        skipped_rows.append(row.number - 1)
        return "skip"

    names = [str(position) for position in range(width)]
    with text.open(skip) as file:
        table = pyarrow.csv.read_csv(
            file,
            # With threads, Arrow does not know the number of a row.
            pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=MAX_LINE_BYTES),
            pyarrow.csv.ParseOptions(
                delimiter=separator,
                newlines_in_values=True,
                ignore_empty_lines=False,
                invalid_row_handler=on_wrong_width,
            ),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
        )
    return table, skipped_rows


def _without_empty_rows(columns: list[pa.ChunkedArray], lines: Ints) -> tuple[list[pa.ChunkedArray], Ints]:
    filled = np.zeros(len(columns[0]), bool)
    for column in columns:
        filled |= pc.not_equal(column, "").to_numpy()
        if filled.all():
            return columns, lines
    return [column.filter(filled) for column in columns], lines[filled]


def _remove_padding(text: Text, separator: str, skip: int) -> None:
    """Remove the spaces that Arrow would misread: runs of them as empty cells, and any before a quote as text."""
    if separator == " ":
        text.rewrite(_with_single_spaces)
    elif any(b'"' in block and b' "' in block for block in text.blocks(skip)):  # one byte is the faster search
        mark = re.escape(separator.encode())
        padded_quoted_cell = re.compile(rb"(?m)(?:^|(?<=%s)) *(%s) *(?=%s|$)" % (mark, QUOTED_CELL, mark))
        text.rewrite(lambda block: padded_quoted_cell.sub(rb"\1", block))


def _with_single_spaces(block: bytes) -> bytes:
    """Set cells apart by exactly one space, and blank out comments. Each `in` test spares a slow substitution."""
    if b"{" in block:
        block = _NETWORKX_ATTRIBUTES.sub(rb'\1 "\g<weight>"', block)
    if b"#" in block or b"%" in block:
        block = _COMMENT_LINE.sub(b"", block)
    if b'"' in block:
        block = _QUOTED_CELL_OR_SPACES.sub(lambda match: match["quoted"] or b" ", block)
    else:
        block = block.replace(b"\t", b" ")
        while b"  " in block:
            block = block.replace(b"  ", b" ")
    return block.replace(b" \n", b"\n").replace(b"\n ", b"\n").strip(b" ")


def _scan_strictly(text: Text, separator: str, width: int, skip: int) -> Ints:
    """The line on which each row starts. Raises at the first row with bad quoting or the wrong width."""
    starts = [skip + 1]
    with io.TextIOWrapper(text.open(skip), "utf-8", newline="") as file:
        reader = csv.reader(file, delimiter=separator, strict=True)
        try:
            for cells in reader:
                if len(cells) != width and any(cell.strip() for cell in cells):
                    raise _wrong_width_error(starts[-1], cells, width, separator)
                starts.append(skip + reader.line_num + 1)
        except csv.Error as error:
            raise InputError(
                f"Line {starts[-1]} has a quote that is not closed at the end of its cell ({error}). "
                "Close it, and write any quote inside a quoted cell twice."
            ) from None
    return np.array(starts[:-1], np.uint32)


def _wrong_width_error(line: int, cells: list[str], width: int, separator: str) -> InputError:
    remedy = "Complete or remove it" if len(cells) < width else f"Put quotes around values that hold {separator!r}"
    shown = separator.join(cells)[:MAX_ROW_SHOWN]
    cell_count = "1 cell" if len(cells) == 1 else f"{len(cells)} cells"
    return RowWidthError(f"Line {line} has {cell_count}, not {width}: {shown!r}. {remedy}, or set `separator`.")
