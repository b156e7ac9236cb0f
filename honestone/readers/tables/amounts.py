"""Numbers as a spreadsheet shows them: `$1,200.50`, `1.200,50 €`, `12%`, and `(5.00)` for a loss."""

from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from honestone.readers.tables.feature_kinds import filled_sample, share_matching
from honestone.readers.tables.numbers import are_numbers

_SPACE = r"[ \x{a0}\x{202f}]*"
_DIGITS = r"[.,]?\d(?:[\d.,' \x{a0}\x{202f}]*\d)?"
_SIGN = r"([-+(\x{2212}])?"
_UNIT = r"(?P<unit>%|\pL{0,2}\p{Sc})"  # such as `€` or `US$`
_LOSS = rf"^\(({_DIGITS})\)$"
_GROUPED_BY_COMMAS = ("$", "US$", "£", "¥")  # so `$1,200` is not in doubt, as `1,200` is


class Amounts(NamedTuple):
    cells: pa.ChunkedArray
    divisor: int  # 100 for percentages, since a workbook stores 12% as 0.12


def as_bare_numbers(cells: pa.ChunkedArray) -> Amounts | None:
    """The cells without their unit, or None if most are no amounts. `cells` has null for each gap.

    Only the commonest unit is removed, so a cell in another currency is still no number.
    """
    sample = filled_sample(cells)
    units = pc.value_counts(pc.extract_regex(sample, _UNIT).flatten()[0].drop_null()).to_pylist()
    unit = max(units, key=lambda counted: counted["counts"])["values"] if units else ""
    if not (unit or share_matching(sample, _LOSS)) or are_numbers(_without_unit(sample, unit)).mean() <= 0.5:
        return None
    if unit == "%" and share_matching(cells, "%|^0$") < 1:  # a bare 6 may be 6% or 600%
        return None
    bare = _without_unit(cells, unit)
    if unit in _GROUPED_BY_COMMAS and not share_matching(bare, r",(\d\d?|\d{4,})$|^-?0,"):
        bare = pc.replace_substring_regex(bare, r"^(-?\d{1,3}),(\d{3})$", r"\1\2")
    return Amounts(bare, 100 if unit == "%" else 1)


def _without_unit(cells: pa.Array | pa.ChunkedArray, unit: str) -> pa.Array | pa.ChunkedArray:
    spaced_unit = rf"{_SPACE}\Q{unit}\E{_SPACE}"
    for pattern, replacement in (
        (rf"^{_SIGN}{spaced_unit}{_SIGN}({_DIGITS}\)?)$", r"\1\2\3"),
        (rf"^{_SIGN}({_DIGITS}){spaced_unit}(\))?$", r"\1\2\3"),
        (rf"^{spaced_unit}-$|^-{spaced_unit}$", "0"),  # as the accounting format shows zero
        (_LOSS, r"-\1"),
    ):
        cells = pc.replace_substring_regex(cells, pattern, replacement)
    return cells
