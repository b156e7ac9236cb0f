"""The rows of delimited text as columns of strings, each row with its line number.

Arrow parses the file. It forgives bad quoting and cannot name a line, so whenever it fails, or a quote is not
plainly closed on its own line, the strict `csv` module reads the file again to find the fault.
"""

import csv
import io
import re
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from honestone.errors import InputError
from honestone.numerics.arrays import Ints
from honestone.readers.files.source import BLOCK_BYTES
from honestone.readers.files.text import Text

_QUOTED = rb'"(?:[^"\n]|"")*"'


def read_rows(text: Text, separator: str, width: int, skip: int) -> tuple[list[pa.ChunkedArray], Ints]:
    """Cells lose their surrounding spaces, and empty rows are dropped."""
    _tidy(text, separator, skip)
    empty_lines = []

    def on_odd_row(row: pyarrow.csv.InvalidRow) -> str:
        empty_lines.append(row.number - 1)
        return "error" if row.text.strip(separator + ' \t"') else "skip"

    names = [str(position) for position in range(width)]
    try:
        with text.open(skip) as file:
            table = pyarrow.csv.read_csv(
                file,
                pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=4 * BLOCK_BYTES),
                pyarrow.csv.ParseOptions(
                    delimiter=separator,
                    newlines_in_values=True,
                    ignore_empty_lines=False,
                    invalid_row_handler=on_odd_row,
                ),
                pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
            )
    except pa.ArrowInvalid as error:
        _scan(text, separator, width, skip)
        raise InputError(f"The table cannot be read: {error}") from None

    lines: Ints
    if all(_quotes_are_plain(block, separator) for block in text.blocks(skip)):
        lines = np.arange(skip + 1, skip + 1 + len(table) + len(empty_lines), dtype=np.uint32)
    else:
        lines = _scan(text, separator, width, skip)
    lines = np.delete(lines, np.array(empty_lines, int))

    with ThreadPoolExecutor() as pool:
        columns = list(pool.map(pc.utf8_trim_whitespace, table.columns))
    filled = np.zeros(len(table), bool)
    for column in columns:
        filled |= pc.not_equal(column, "").to_numpy()
        if filled.all():
            return columns, lines
    return [column.filter(filled) for column in columns], lines[filled]


def _tidy(text: Text, separator: str, skip: int) -> None:
    """Remove the spacing that Arrow would take for part of the table."""
    if separator == " ":
        text.rewrite(_single_spaces)
    elif any(b'"' in block and b' "' in block for block in text.blocks(skip)):
        mark = re.escape(separator.encode())
        padded_or_plain = re.compile(rb"(?m)(?:^|(?<=%s)) *(%s) *(?=%s|$)" % (mark, _QUOTED, mark))
        text.rewrite(lambda block: padded_or_plain.sub(rb"\1", block))


def _single_spaces(block: bytes) -> bytes:
    if b"{" in block:  # NetworkX ends each line with the edge's attributes, which become one cell
        block = re.sub(rb"(?m) \{(?:.*?'weight': (?:np\.\w+\()?([^,})]+))?.*\}$", rb' "\1"', block)
    if b"#" in block or b"%" in block:
        block = re.sub(rb"(?m)^[ \t]*[#%]+([ \t].*)?$", b"", block)
    if b'"' in block:
        block = re.sub(rb"(?<!\S)(%s)|[ \t]+" % _QUOTED, lambda found: found[1] or b" ", block)
    else:
        block = block.replace(b"\t", b" ")
        while b"  " in block:
            block = block.replace(b"  ", b" ")
    return block.replace(b" \n", b"\n").replace(b"\n ", b"\n").strip(b" ")


def _quotes_are_plain(block: bytes, separator: str) -> bool:
    if b'"' not in block:
        return True
    mark = f"\\x{ord(separator):02x}"
    cell = f'(?:{_QUOTED.decode()}|[^"{mark}\\n][^{mark}\\n]*|)'
    return bool(pc.match_substring_regex(pa.scalar(block), f"^(?:{cell}[{mark}\\n])*{cell}$").as_py())


def _scan(text: Text, separator: str, width: int, skip: int) -> Ints:
    """The line on which each row starts; raises at the first faulty one."""
    starts = [skip + 1]
    with io.TextIOWrapper(text.open(skip), "utf-8", newline="") as file:
        reader = csv.reader(file, delimiter=separator, strict=True)
        try:
            for cells in reader:
                if len(cells) != width and any(cell.strip() for cell in cells):
                    raise InputError(_wrong_width(starts[-1], cells, width, separator))
                starts.append(skip + reader.line_num + 1)
        except csv.Error as error:
            raise InputError(
                f"Line {starts[-1]} has a quote that is not closed at the end of its cell ({error}). "
                "Close it, and write any quote inside a quoted cell twice."
            ) from None
    return np.array(starts[:-1], np.uint32)


def _wrong_width(line: int, cells: list[str], width: int, separator: str) -> str:
    remedy = "Complete or remove it" if len(cells) < width else f"Put quotes around values that hold {separator!r}"
    shown = separator.join(cells)[:80]
    found = "1 cell" if len(cells) == 1 else f"{len(cells)} cells"
    return f"Line {line} has {found}, not {width}: {shown!r}. {remedy}, or set `separator`."
