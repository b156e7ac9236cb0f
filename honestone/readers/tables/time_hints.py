"""Notice a column of times that the user did not name."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.numerics.arrays import Floats
from honestone.readers.tables.dates import all_are_dates
from honestone.readers.tables.table import Table
from honestone.readers.tables.times import MAX_LIKELY_SECONDS, MIN_LIKELY_SECONDS
from honestone.readers.tables.vocabulary import is_number, names_a_quantity, names_a_time, words

# Numbers under a name that says nothing pass for times only if they fall in the likely years.
_LIKELY_TICKS_PER_SECOND = (1, 1e3)  # finer units are left out, since 64-bit ids look like them
_MAX_SERIAL_STEP = 2  # numbers that are packed closer than this are serial numbers


def unnamed_time_warnings(table: Table, unused: Sequence[int], noun: str = "Column") -> list[str]:
    """One warning, about the first of the `unused` columns that looks like times."""
    for position in unused:
        if looks_like_times(table, position):
            label = table.label(position)
            return [
                f"{noun} {label!r} looks like a time. With `time_column` set to {label!r}, each edge would keep its "
                "time: `links` would predict what comes next, and roles would tell active nodes from idle ones."
            ]
    return []


def looks_like_times(table: Table, position: int) -> bool:
    name = table.names[position] if table.names else ""
    cells = [cell for cell in table.sample(position) if cell]
    if not cells:
        return False
    if names_a_time(name):
        return any(character.isdigit() for character in cells[0])
    if names_a_quantity(name):
        return False
    if not all(map(is_number, cells)):
        return _are_written_dates(cells)
    numbers = np.array([float(cell.replace(",", ".")) for cell in cells])
    return _are_epoch_counts(numbers, may_be_serial="time" not in words(name))


def _are_written_dates(cells: list[str]) -> bool:
    """A version such as `1.2.3` has the shape of a date, so a year of four digits or a slash is asked for too."""
    lower_case = pc.utf8_lower(pa.array(cells))
    has_year = pc.match_substring_regex(lower_case, r"\b(19|20)\d\d\b|\d/\d\d?/\d\d\b")
    return all_are_dates(lower_case) and bool(pc.all(has_year).as_py())


def _are_epoch_counts(numbers: Floats, may_be_serial: bool) -> bool:
    least, most = numbers.min(), numbers.max()
    if may_be_serial and most - least < _MAX_SERIAL_STEP * len(np.unique(numbers)):
        return False
    return any(
        least >= MIN_LIKELY_SECONDS * ticks and most <= MAX_LIKELY_SECONDS * ticks for ticks in _LIKELY_TICKS_PER_SECOND
    )
