"""A time that is spread over several columns: a date and a clock time, or a year, month, day, hour and so on."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.errors import InputError
from honestone.readers.tables.dates import SECONDS_PER_DAY, as_floats
from honestone.readers.tables.table import Table
from honestone.readers.tables.times import SPREADSHEET_DAY_OF_EPOCH

MAX_CLOCK_PARTS = 3  # hour, minute and second

_MIDNIGHT = r"[ T]00:00(:00(\.0+)?)?(Z|\+00:?00)?$"  # spreadsheets and pandas store a date as its midnight
_DAY_ZERO = r"^(1899-12-3[01]|1900-01-01|1970-01-01)[ T]"  # and some store a clock time on their first day
_YEAR = r"^\d{4}$"
_COMPACT_DATE = r"^((?:19|20)\d\d)(\d\d)(\d\d)$"
_SPREADSHEET_DAY = r"^[3-5]\d{4}$"
_SHARE_OF_DAY = r"^(0|0[.,]\d+|\d[.,]\d+[eE]-\d+)$"
_HOUR = r"([01]?\d|2[0-4])"
# A clock time without colons, by the digits that it has when padded with zeros.
_BARE_CLOCKS = {2: rf"^{_HOUR}$", 4: rf"^({_HOUR}?[0-5])?\d$", 6: rf"^((({_HOUR}?[0-5])?\d)?[0-5])?\d$"}
_WRITTEN_CLOCK = r"(?i)^\d\d?(:\d\d|\.\d\d\.\d\d| ?[ap]\.?m)"


def joined_time(table: Table, positions: Sequence[int], time_format: str | None) -> Table:
    """A table with the time as its one column. A pattern with an hour in it is for the cells with spaces between."""
    label = ",".join(map(table.label, positions))
    if len(set(positions)) < len(positions):
        raise _not_parts_error(label)
    if len(positions) == 1:
        return replace(table, names=[label], columns=[table.columns[positions[0]]])
    parts = [_without_stand_in(table.text(position)) for position in positions]
    is_spread = len(parts) > 2 and _mostly(parts[0], _YEAR)
    if re.search("%-?[HIklRrT]", time_format or "") or (is_spread and "%" in (time_format or "")):
        return replace(table, names=[label], columns=[_joined(parts, " ")])

    date, clock = (_joined(parts[:3], "-"), parts[3:]) if is_spread else (parts[0], parts[1:])
    if len(clock) > MAX_CLOCK_PARTS or _mostly(date, _YEAR):
        raise _not_parts_error(label)
    if _mostly(date, _SPREADSHEET_DAY):
        date, clock = _from_spreadsheet(date, clock)
    elif "%" not in (time_format or ""):
        date = pc.replace_substring_regex(date, _COMPACT_DATE, r"\1-\2-\3")
    return replace(table, names=[label], columns=[_joined([date, _written_clock(clock)], " ") if clock else date])


def holds_clock_times(table: Table, position: int) -> bool:
    """Whether a column says when in the day, and not on which."""
    cells = _without_stand_in(pa.chunked_array([table.sample(position)], pa.string()))
    is_share_of_day = _mostly(cells, _SHARE_OF_DAY)
    return is_share_of_day or _mostly(cells, _WRITTEN_CLOCK) or _mostly(cells, _BARE_CLOCKS[6])


def holds_bare_dates(table: Table, position: int) -> bool:
    """Whether a column says on which day, and not when in it."""
    cells = _without_stand_in(pa.chunked_array([table.sample(position)], pa.string()))
    written = r"^(\pL+,? )?\w{1,9}[-/. ]+\w{1,9}[-/., ]+\d{1,4}$"
    return _mostly(cells, f"{written}|{_COMPACT_DATE}|{_SPREADSHEET_DAY}")


def _not_parts_error(label: str) -> InputError:
    return InputError(
        f"The columns {label!r} do not make a time. `time_column` names one column; or a date and then a clock time; "
        "or a date, or a year, month and day, and then an hour, minute and second."
    )


def _without_stand_in(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    """Less the half of a timestamp that is there only because its type needs both."""
    for stand_in in (_DAY_ZERO, _MIDNIGHT):
        if _all(cells, stand_in):
            return pc.replace_substring_regex(cells, stand_in, "")
    return pc.replace_substring_regex(cells, r"^(\d+)\.0$", r"\1")  # pandas makes floats of a column with a gap


def _written_clock(parts: list[pa.ChunkedArray]) -> pa.ChunkedArray:
    """Such as `09:05`, from `9` and `5`, or from `905`."""
    if len(parts) > 1:
        return _joined([pc.utf8_lpad(part, 2, "0") for part in parts], ":")
    [clock] = parts
    if not _mostly(clock, _BARE_CLOCKS[6]):
        return pc.replace_substring_regex(clock, r"(?i)^(\d\d?)( ?[ap]\.?m\.?)$", r"\1:00\2")
    digits = next(digits for digits, pattern in _BARE_CLOCKS.items() if _mostly(clock, pattern))
    if digits == 6 and not _matches(clock, r"^\d{6}$").true_count:  # they may be seconds since midnight
        return clock
    padded = pc.utf8_rpad(pc.utf8_lpad(clock, digits, "0"), 6, "0")
    written = pc.replace_substring_regex(padded, r"^(\d\d)(\d\d)(\d\d)$", r"\1:\2:\3")
    return pc.if_else(pc.match_substring_regex(clock, _BARE_CLOCKS[digits]), written, clock)


def _from_spreadsheet(
    date: pa.ChunkedArray, clock: list[pa.ChunkedArray]
) -> tuple[pa.ChunkedArray, list[pa.ChunkedArray]]:
    """A sheet whose cells lost their formats has a date as a number of days, and a clock time as a share of one."""

    def numbers(cells: pa.ChunkedArray, pattern: str) -> np.ndarray:
        return as_floats(pc.if_else(pc.match_substring_regex(cells, pattern), cells, ""))

    seconds = (numbers(date, _SPREADSHEET_DAY) - SPREADSHEET_DAY_OF_EPOCH) * SECONDS_PER_DAY
    has_share = len(clock) == 1 and _mostly(clock[0], _SHARE_OF_DAY)
    if has_share:
        seconds += (numbers(clock[0], _SHARE_OF_DAY) * SECONDS_PER_DAY).round()
    moments = pa.array(seconds, from_pandas=True).cast(pa.int64()).cast(pa.timestamp("s"))
    written = pc.coalesce((moments if has_share else moments.cast(pa.date32())).cast(pa.string()), date)
    return written, [] if has_share else clock


def _joined(parts: list[pa.ChunkedArray], separator: str) -> pa.ChunkedArray:
    return pc.binary_join_element_wise(*parts, separator)


def _matches(cells: pa.ChunkedArray, pattern: str) -> pa.BooleanArray:
    """For each distinct cell that has a digit, which leaves out gaps however they are spelled."""
    distinct = cells.unique()
    return pc.match_substring_regex(distinct.filter(pc.match_substring_regex(distinct, r"\d")), pattern)


def _all(cells: pa.ChunkedArray, pattern: str) -> bool:
    return bool(pc.all(_matches(cells, pattern)).as_py())


def _mostly(cells: pa.ChunkedArray, pattern: str) -> bool:
    matches = _matches(cells, pattern)
    return bool(matches.true_count > matches.false_count)
