"""Numbers in tables, with a decimal point or a decimal comma."""

from collections.abc import Callable, Sequence
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.numerics.arrays import Flags, Floats
from honestone.readers.tables.table import Table

MAX_INTEGER_DIGITS = 18  # any such number fits in 64 bits

FLOAT32_MAX = float(np.finfo(np.float32).max)
# Regular expressions, by the option `decimal`. Thousands may also be grouped by an apostrophe or any kind of space.
_DECIMAL_MARK = {"point": r"\.", "comma": ","}
_THOUSANDS_MARK = {"point": r"[, '\x{a0}\x{202f}]", "comma": r"[. '\x{a0}\x{202f}]"}
_DECIMALS_OR_THOUSANDS = r"^[-+]?[1-9]\d{0,2}[.,]\d{3}$"  # such as `1,234`
_OTHER_SPELLINGS = {"^(?i:true)$": "1", "^(?i:false)$": "0", "^\u2212": "-"}  # U+2212 is the typographic minus


def read_numbers(
    table: Table,
    positions: Sequence[int],
    decimal: str | None,
    describe_row: Callable[[int], str] | None = None,
    empty_as: str | None = None,
    fault: str = "is not a finite number",
) -> Floats:
    """These columns as a matrix of finite numbers. One column is read as float64, and several as float32.

    `describe_row` tells a message what a row is about. An empty cell is refused unless `empty_as` gives its value.
    """
    by_column = np.empty((len(positions), len(table.lines)), np.float64 if len(positions) == 1 else np.float32)
    for index, position in enumerate(positions):
        column = table.columns[position]
        if pa.types.is_string(column.type):
            decimal = decimal or infer_decimal(table, positions)
            if empty_as:
                column = pc.if_else(pc.equal(column, ""), empty_as, column)
            column = _standardise(column, decimal)
        numbers = column.cast(pa.float64(), safe=False).to_numpy()
        is_finite = abs(numbers) <= FLOAT32_MAX
        table.refuse(~is_finite, position, fault, describe_row)
        by_column[index] = numbers
    return by_column.T


def read_weights(table: Table, position: int, decimal: str | None) -> Floats:
    return read_numbers(table, [position], decimal)[:, 0]


def holds_numbers(table: Table, position: int) -> bool:
    """Whether most of a column's first cells are numbers, with either decimal mark."""
    return bool(are_numbers(pa.array(table.sample(position))).mean() > 0.5)


def are_numbers(cells: pa.Array) -> Flags:
    """With either decimal mark."""
    either_way = "|".join(map(_number_pattern, _DECIMAL_MARK))
    return np.asarray(pc.match_substring_regex(pc.replace_substring(cells, "\u2212", "-"), either_way))


def parse_numbers(cells: pa.ChunkedArray, decimal: str) -> Floats:
    """NaN for each cell that is null or no number."""
    return np.asarray(_standardise(cells, decimal).cast(pa.float64(), safe=False).to_numpy())


def _number_pattern(decimal: str) -> str:
    mark = _DECIMAL_MARK[decimal]
    whole_part = rf"(\d+|[1-9]\d{{0,2}}({_THOUSANDS_MARK[decimal]}\d{{3}})+)"
    exponent = r"([eE][-+]?\d+)?"
    return rf"^[-+]?({whole_part}({mark}\d*)?|{mark}\d+){exponent}$"


def _standardise(column: pa.ChunkedArray, decimal: str) -> pa.ChunkedArray:
    """A column that Arrow can cast to floats, with `nan` for each cell that is not a number."""
    if decimal == "point":
        with suppress(pa.ArrowInvalid):
            return column.cast(pa.float64())
    for pattern, replacement in _OTHER_SPELLINGS.items():
        column = pc.replace_substring_regex(column, pattern, replacement)
    is_number = pc.match_substring_regex(column, _number_pattern(decimal))
    ungrouped = pc.replace_substring_regex(column, rf"{_THOUSANDS_MARK[decimal]}|^\+", "")
    return pc.if_else(is_number, pc.replace_substring(ungrouped, ",", "."), "nan")


def infer_decimal(table: Table, positions: Sequence[int]) -> str:
    """One number that can be read only one way settles it for the table."""

    def matches(position: int, pattern: str) -> Flags:
        return np.asarray(pc.match_substring_regex(table.columns[position], pattern).to_numpy())

    text_columns = [position for position in positions if pa.types.is_string(table.columns[position].type)]
    # A spreadsheet separates by semicolons because its numbers hold commas. There a point may group thousands.
    doubtful_mark = "[.,]" if table.read_as.separator == "semicolon" else ","
    doubtful_columns = [position for position in text_columns if matches(position, doubtful_mark).any()]
    if not doubtful_columns:
        return "point"
    for position in text_columns:
        fits_point = matches(position, _number_pattern("point"))
        fits_one_way = fits_point != matches(position, _number_pattern("comma"))
        if fits_one_way.any():
            return "point" if fits_point[fits_one_way.argmax()] else "comma"
    for position in doubtful_columns:
        ambiguous = matches(position, _DECIMALS_OR_THOUSANDS)
        table.refuse(ambiguous, position, "may have decimals or thousands. Set `decimal` to point or comma")
    return "point"
