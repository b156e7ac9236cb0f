"""Read a column of times as seconds since the epoch. A time with no zone is taken to be UTC."""

import re
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.errors import InputError
from honestone.numerics.arrays import Flags, Floats
from honestone.readers.tables.compact_dates import read_compact_dates
from honestone.readers.tables.dates import (
    AMBIGUOUS,
    DATE_ORDERS,
    SECONDS_PER_DAY,
    all_are_dates,
    as_floats,
    read_dates,
    with_separators,
)
from honestone.readers.tables.table import Table

# Epoch times below 1e11 are read as seconds. That is the year 5138 in seconds, and 1973 in milliseconds.
MAX_SECONDS = 1e11
MIN_LIKELY_SECONDS, MAX_LIKELY_SECONDS = 6.3e8, 2.05e9  # 1990 and 2035
TICKS_PER_SECOND = {"seconds": 1, "milliseconds": 1e3, "microseconds": 1e6, "nanoseconds": 1e9}

# A spreadsheet counts days from the end of 1899.
SPREADSHEET_DAYS = "spreadsheet days"
SPREADSHEET_DAY_OF_EPOCH = 25569
MIN_SPREADSHEET_DAY, MAX_SPREADSHEET_DAY = 30_000, 60_000  # 1982 and 2064

_ROUNDED = re.compile(r"\d(?:[.,]\d{1,5})?E\+1\d")
_NUMBER = r"^-?\d+([.,]\d+)?(e\+?\d+)?$"
_DIRECTIVE = re.compile(r"%[-_0EO]?(.)")  # with one of C's flags, which say only how to print
_C_DIRECTIVES = {  # those of C's `strptime` that pandas lacks, or takes from the locale
    "c": "%a %b %d %H:%M:%S %Y",
    "D": "%m/%d/%y",
    "e": "%d",
    "F": "%Y-%m-%d",
    "h": "%b",
    "k": "%H",
    "l": "%I",
    "n": " ",
    "r": "%I:%M:%S %p",
    "R": "%H:%M",
    "t": " ",
    "T": "%H:%M:%S",
    "x": "%m/%d/%y",
}
_DATE_FIELDS = {"d": "d", "m": "m", "b": "m", "B": "m", "y": "y", "Y": "y"}  # by directive: day, month or year
_ORDER_OF_FIELDS = {"dmy": "day-first", "mdy": "month-first", "ymd": "year-first"}


def read_times(table: Table, position: int, missing: Flags, time_format: str | None) -> tuple[Floats, str]:
    """The times, with NaN where they are `missing`, and the format that they were read as."""
    named_formats = [*DATE_ORDERS, *TICKS_PER_SECOND]
    if time_format and "%" not in time_format and time_format not in named_formats:
        raise InputError(f"`time_format` is a pattern such as %d/%m/%Y, or one of: {', '.join(named_formats)}.")
    refuse_rounded_times(table, position)
    cells = pc.if_else(missing, None, table.text(position))
    if time_format is None and (iso_times := read_iso(cells)) is not None:
        return iso_times, "ISO 8601"

    encoded = pc.dictionary_encode(cells.cast(pa.large_string()).combine_chunks())  # parse each distinct cell once
    if time_format and "%" in time_format:
        seconds, read_as = _read_by_pattern(encoded.dictionary, time_format)
    else:
        seconds, read_as = _read_by_look(encoded.dictionary, time_format)
    codes = encoded.indices.fill_null(-1).to_numpy()
    times = np.append(seconds, np.nan)[codes]  # a missing cell indexes the appended NaN

    if read_as == AMBIGUOUS:
        fault = "may be day or month first, and no row settles it. Set `time_format` to day-first or month-first"
        table.refuse(~missing & np.isinf(times), position, fault)
    is_time = abs(times) < MAX_SECONDS
    table.refuse(~missing & ~is_time, position, "is not a time that can be read. Give its pattern as `time_format`")
    return times, read_as


def refuse_rounded_times(table: Table, position: int) -> None:
    """A spreadsheet shows a number of 12 digits or more as `2.02603E+11`, and saves what it shows."""
    cells = [cell for cell in table.sample(position) if cell]
    if cells and all(map(_ROUNDED.fullmatch, cells)):
        fault = "was rounded, as a spreadsheet rounds long numbers. Export the column again as text or as dates"
        table.refuse(np.asarray(pc.equal(table.text(position), cells[0]), bool), position, fault)


def unlikely_count_doubts(seconds: Floats, unit: str | None, may_be_early: bool) -> list[str]:
    """A count that falls long ago or far ahead may be a date in another order, such as 2603141504."""
    middle = np.nanmedian(seconds)
    is_likely = (may_be_early or middle > MIN_LIKELY_SECONDS) and middle < MAX_LIKELY_SECONDS
    if unit not in TICKS_PER_SECOND or is_likely or not abs(middle) < MAX_SECONDS:
        return []
    year = np.datetime64(int(middle), "s").astype("datetime64[Y]")
    return [
        f"were read as {unit} since 1970, which puts them in {year}. Set `time_format` to their unit, or if they spell "
        "dates, to a pattern such as %y%m%d%H%M."
    ]


def read_iso(cells: pa.ChunkedArray) -> Floats | None:
    """None unless all cells are ISO 8601, and either all or none of them have a zone."""
    for timestamp in (pa.timestamp("ns"), pa.timestamp("ns", "UTC")):
        with suppress(pa.ArrowInvalid):
            cells[:100].cast(timestamp)  # try a few first, since a whole column is slow to fail
            return as_floats(cells.cast(timestamp).cast(pa.int64())) / TICKS_PER_SECOND["nanoseconds"]
    return None


def _read_by_look(cells: pa.Array, time_format: str | None) -> tuple[Floats, str]:
    """Numbers are counts since an epoch, unless they spell dates. `time_format` may give the unit or the order."""
    cells = pc.utf8_lower(cells)
    if time_format not in TICKS_PER_SECOND:
        cells = with_separators(cells)
    is_number = pc.match_substring_regex(cells, _NUMBER).to_numpy(zero_copy_only=False)
    if is_number.mean() <= 0.5:
        return read_dates(cells, time_format)
    numbers = as_floats(pc.if_else(is_number, cells, ""))
    dates = None if time_format in TICKS_PER_SECOND else read_compact_dates(numbers)
    return dates or read_counts(numbers, time_format)


def read_counts(counts: Floats, unit: str | None) -> tuple[Floats, str]:
    """Counts since an epoch as seconds, and the unit that they were read in."""
    if unit in TICKS_PER_SECOND:
        return counts / TICKS_PER_SECOND[unit], unit
    if np.nanmin(counts) > MIN_SPREADSHEET_DAY and np.nanmax(counts) < MAX_SPREADSHEET_DAY:
        return ((counts - SPREADSHEET_DAY_OF_EPOCH) * SECONDS_PER_DAY).round(3), SPREADSHEET_DAYS
    # Each count is read in the coarsest unit that keeps it within MAX_SECONDS.
    ticks = np.array(list(TICKS_PER_SECOND.values()))
    units = np.searchsorted(MAX_SECONDS * ticks[:-1], np.nan_to_num(counts))
    return counts / ticks[units], list(TICKS_PER_SECOND)[units[0]]


def _read_by_pattern(cells: pa.Array, time_format: str) -> tuple[Floats, str]:
    """Read by a `strptime` pattern.

    If the pattern has day, month and year in a usual order, it also serves for dates in that order that it does not
    fit exactly. So `%m/%d/%Y` reads `3/14/26` and `03/14/2026 15:04` too.
    """
    if time_format == "%s":  # seconds since the epoch
        return as_floats(pc.if_else(pc.match_substring_regex(cells, _NUMBER), cells, "")), time_format
    pattern = _DIRECTIVE.sub(lambda match: _C_DIRECTIVES.get(match[1], f"%{match[1]}"), time_format)
    seconds = _read_with_pandas(cells, pattern)

    fields = "".join(_DATE_FIELDS.get(directive, "") for directive in _DIRECTIVE.findall(pattern))
    order = _ORDER_OF_FIELDS.get(fields)
    dates = with_separators(pc.utf8_lower(cells))
    if order is None or not all_are_dates(dates):
        return seconds, time_format
    unread = np.isnan(seconds)
    if unread.any():
        seconds[unread], _ = read_dates(dates.filter(unread), order)
    return seconds, order


def _read_with_pandas(cells: pa.Array, pattern: str) -> Floats:
    """NaN for each cell that does not fit the pattern."""
    import pandas as pd  # here, so that an API process need not load it to start

    # Under any pattern, pandas reads these two words as the present time.
    cells = pc.if_else(pc.match_substring_regex(cells, "^(now|today)$"), None, cells)
    try:
        times = pd.to_datetime(pd.Series(cells.to_pandas()), format=pattern, errors="coerce", utc=True)
    except (ValueError, KeyError, re.error):  # an unknown directive, an unknown zone, or a directive that repeats
        return np.full(len(cells), np.nan)
    since_epoch = times.dt.tz_localize(None).to_numpy() - np.datetime64(0, "s")
    return np.asarray(since_epoch / np.timedelta64(1, "s"))
