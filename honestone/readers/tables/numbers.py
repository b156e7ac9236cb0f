"""Numbers in tables, with a decimal point or a decimal comma."""

from collections.abc import Callable, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.numerics.arrays import Floats
from honestone.readers.tables.table import Table

_MARKS = {"point": (r"\.", ","), "comma": (",", r"\.")}  # the decimal mark, and the one that groups thousands
_EITHER_WAY = r"^[-+]?[1-9]\d{0,2}[.,]\d{3}$"
_FLOAT32_MAX = float(np.finfo(np.float32).max)


def read_numbers(
    table: Table,
    positions: Sequence[int],
    decimal: str | None,
    whose: Callable[[int], str] | None = None,
    blank: str | None = None,
) -> Floats:
    """The columns as finite numbers, a row per table row.

    `whose` says, in a message, what a row is about. An empty cell is read as `blank`, and without that is refused.
    """
    out = np.empty((len(positions), len(table.lines)), np.float64 if len(positions) == 1 else np.float32)
    for position, values in zip(positions, out, strict=True):
        column = table.columns[position]
        if pa.types.is_string(column.type):
            decimal = decimal or _infer_decimal(table, positions)
            column = _standardise(pc.if_else(pc.equal(column, ""), blank, column) if blank else column, decimal)
        numbers = column.cast(pa.float64(), safe=False).to_numpy()
        table.refuse(~(abs(numbers) <= _FLOAT32_MAX), position, "is not a finite number", whose)
        values[:] = numbers
    return out.T


def read_weights(table: Table, position: int, decimal: str | None) -> Floats:
    weights = read_numbers(table, [position], decimal)[:, 0]
    table.refuse(weights < 0, position, "is negative, and a weight may not be")
    return weights


def _pattern(decimal: str) -> str:
    mark, group = _MARKS[decimal]
    digits = rf"(\d+|[1-9]\d{{0,2}}(({group}|[ '\x{{a0}}\x{{202f}}])\d{{3}})+)"
    return rf"^[-+]?({digits}({mark}\d*)?|{mark}\d+)([eE][-+]?\d+)?$"


def _standardise(column: pa.ChunkedArray, decimal: str) -> pa.ChunkedArray:
    """Cells as Arrow can convert them, and `nan` for those that are not numbers."""
    if decimal == "point":
        try:
            return column.cast(pa.float64())
        except pa.ArrowInvalid:
            pass
    for spelled, plain in (("^(?i:true)$", "1"), ("^(?i:false)$", "0"), ("^\u2212", "-")):
        column = pc.replace_substring_regex(column, spelled, plain)
    ungrouped = pc.replace_substring_regex(column, rf"{_MARKS[decimal][1]}|[ '\x{{a0}}\x{{202f}}]|^\+", "")
    return pc.if_else(
        pc.match_substring_regex(column, _pattern(decimal)), pc.replace_substring(ungrouped, ",", "."), "nan"
    )


def _infer_decimal(table: Table, positions: Sequence[int]) -> str:
    """One number that can be read only one way settles it for the table."""
    texts = [position for position in positions if pa.types.is_string(table.columns[position].type)]
    # Spreadsheets that separate by semicolons do so because their numbers hold commas, and group with points.
    doubtful = "[.,]" if table.read_as.get("separator") == "semicolon" else ","
    marked = [at for at in texts if pc.any(pc.match_substring_regex(table.columns[at], doubtful)).as_py()]
    for position in texts if marked else []:
        point, comma = (pc.match_substring_regex(table.columns[position], _pattern(mark)).to_numpy() for mark in _MARKS)
        if (point != comma).any():
            return "point" if point[(point != comma).argmax()] else "comma"
    for position in marked:
        ambiguous = pc.match_substring_regex(table.columns[position], _EITHER_WAY).to_numpy()
        table.refuse(ambiguous, position, "may have decimals or thousands. Set `decimal` to point or comma")
    return "point"
