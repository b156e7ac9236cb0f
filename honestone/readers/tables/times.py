"""Times in all their spellings, as seconds since the epoch. One with no zone is taken to be UTC."""

from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.errors import InputError
from honestone.numerics.arrays import Flags, Floats, Ints
from honestone.readers.tables.table import Table

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_SPELLED = (
    r"^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
    r"(?P<first>\d{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?[-/. ]+(?P<second>\d{1,2}|[a-z]{3,9})(?:st|nd|rd|th)?[-/., ]+"
    r"(?P<third>\d{1,4})(?:(?:[t:]|,? +(?:at )?)(?P<hour>\d{1,2})[:.](?P<minute>\d\d)"
    r"(?:[:.](?P<seconds>\d\d(?:[.,]\d+)?))?"
    r"[ \x{202f}]?(?P<half>[ap]?)(?:\.?m\.?)?)?"
    r" ?(?:z|utc|gmt)?(?:(?P<sign>[-+])(?P<zone_hours>\d\d?):?(?P<zone_minutes>\d\d)?)?$"
)
_COMPACT = r"^((?:19|20)\d\d)([01]\d)([0-3]\d)(?:t?([0-2]\d)([0-5]\d)([0-5]\d))"
_UNITS = {"seconds": 1, "milliseconds": 1e3, "microseconds": 1e6, "nanoseconds": 1e9}
_ORDERS = ("day-first", "month-first", "year-first")
SPREADSHEET_EPOCH = 25569  # days from the end of 1899 to 1970
_NOT_A_TIME = "is not a time that can be read. Give its pattern as `time_format`"


def read_times(table: Table, position: int, missing: Flags, time_format: str | None) -> tuple[Floats, str]:
    """The times, with NaN where they are `missing`, and how they were read."""
    if time_format and "%" not in time_format and time_format not in (*_UNITS, *_ORDERS):
        raise InputError(f"`time_format` is a pattern such as %d/%m/%Y, or one of: {', '.join([*_ORDERS, *_UNITS])}.")
    cells = pc.if_else(missing, None, table.text(position))
    if time_format is None:
        for kind in (pa.timestamp("ns"), pa.timestamp("ns", "UTC")):
            with suppress(pa.ArrowInvalid):
                cells[:100].cast(kind)  # fails soon, where the whole column would fail slowly
                return _numbers(cells.cast(kind).cast(pa.int64())) / 1e9, "ISO 8601"

    distinct = pc.dictionary_encode(cells.cast(pa.large_string()).combine_chunks())
    seconds, spelling = _parse(pc.utf8_lower(distinct.dictionary), time_format)
    times = np.append(seconds, np.nan)[distinct.indices.fill_null(-1).to_numpy()]
    if spelling == "ambiguous":
        fault = "may be day or month first, and no row settles it. Set `time_format` to day-first or month-first"
        table.refuse(~missing & np.isinf(times), position, fault)
    table.refuse(~missing & ~(abs(times) < 1e11), position, _NOT_A_TIME)
    return times, spelling


def _parse(cells: pa.Array, time_format: str | None) -> tuple[Floats, str]:
    if time_format not in _UNITS and pc.all(pc.match_substring_regex(cells, _COMPACT)).as_py():
        cells = pc.replace_substring_regex(cells, _COMPACT, r"\1-\2-\3 \4:\5:\6")
    is_number = pc.match_substring_regex(cells, r"^-?\d+([.,]\d+)?(e\+?\d+)?$").to_numpy(False)
    if is_number.mean() > 0.5 and "%" not in (time_format or ""):
        return _counted(_numbers(pc.if_else(is_number, cells, "")), time_format)
    parts = pc.extract_regex(cells, _SPELLED)
    if time_format and "%" in time_format:
        if parts.null_count:
            found = pc.strptime(cells, time_format, "s", error_is_null=True)
            return _numbers(found.cast(pa.int64())), time_format
        first = time_format[time_format.index("%") + 1 :][:1].lower()
        time_format = {"d": "day-first", "e": "day-first", "m": "month-first", "y": "year-first"}.get(first)
    return _spelled(dict(zip((field.name for field in parts.type), parts.flatten(), strict=True)), time_format)


def _counted(numbers: Floats, unit: str | None) -> tuple[Floats, str]:
    """Any time since 1973 has too many digits in one unit to be a plausible one in the next."""
    if unit in _UNITS:
        return numbers / _UNITS[unit], unit
    if 30_000 < np.nanmin(numbers) <= np.nanmax(numbers) < 60_000:
        return ((numbers - SPREADSHEET_EPOCH) * 86400).round(3), "spreadsheet days"
    scales = np.searchsorted([1e11, 1e14, 1e17], np.nan_to_num(numbers))
    return numbers / 1000.0**scales, list(_UNITS)[scales[0]]


def _spelled(parts: dict[str, pa.Array], order: str | None) -> tuple[Floats, str]:
    first, second, third = (_numbers(parts[name]) for name in ("first", "second", "third"))
    named_first, named_second = _month(parts["first"]), _month(parts["second"])
    year_first = (first > 31) | (order == "year-first")
    by_numbers = ~year_first & ~np.isnan(first + second)
    settled = [name for name, days in zip(_ORDERS, (first, second), strict=False) if (by_numbers & (days > 12)).any()]
    order = order or (settled[0] if settled else None)
    month_first = ~np.isnan(named_first) | (by_numbers & (order == "month-first"))

    year = np.where(year_first, first, third)
    month = np.where(month_first, np.fmax(first, named_first), np.fmax(second, named_second))
    day = np.where(year_first, third, np.where(month_first, second, first))
    year = np.where(year < 100, year + np.where(year < 70, 2000, 1900), year)
    seconds = _days(year, month, day) * 86400 + _clock(parts)
    if order is None and (doubtful := by_numbers & (first != second)).any():
        return np.where(doubtful, np.inf, seconds), "ambiguous"
    return seconds, order or "dates"


def _days(year: Floats, month: Floats, day: Floats) -> Floats:
    months = np.nan_to_num((year - 1970) * 12 + month - 1).astype(int)
    start, stop = (counted.astype("M8[M]").astype("M8[D]").astype(int) for counted in (months, months + 1))
    return np.where(
        (month >= 1) & (month <= 12) & (day >= 1) & (day <= stop - start) & (year > 0), start + day - 1, np.nan
    )


def _clock(parts: dict[str, pa.Array]) -> Floats:
    """Seconds since midnight, in UTC."""
    hour, minute, second, zone_hours, zone_minutes = (
        np.nan_to_num(_numbers(parts[name])) for name in ("hour", "minute", "seconds", "zone_hours", "zone_minutes")
    )
    half = _position(parts["half"], ["a", "p"])
    hour = np.where(half < 0, hour, hour % 12 + 12 * half)
    zone = (3600 * zone_hours + 60 * zone_minutes) * np.where(_position(parts["sign"], ["-"]) < 0, 1, -1)
    return np.where((hour <= 24) & (minute < 60) & (second < 61), 3600 * hour + 60 * minute + second - zone, np.nan)


def _month(cells: pa.Array) -> Floats:
    found = _position(pc.utf8_slice_codeunits(cells, 0, 3), _MONTHS)
    return np.where(found < 0, np.nan, found + 1)


def _position(cells: pa.Array, words: list[str]) -> Ints:
    return np.asarray(pc.index_in(cells, pa.array(words, cells.type)).fill_null(-1))


def _numbers(cells: pa.Array | pa.ChunkedArray) -> Floats:
    """NaN for what is empty or a word."""
    if not pa.types.is_integer(cells.type):
        cells = pc.if_else(pc.match_substring_regex(cells, r"^-?\d"), pc.replace_substring(cells, ",", "."), None)
    return np.asarray(cells.cast(pa.float64(), safe=False).fill_null(np.nan))
