"""Dates as people write them, such as `14.03.2026 15:04` or `March 14, 2026 3:04 pm`, with no pattern to go by.

pandas is not used for these. With no pattern it settles day and month cell by cell, or by the first cell alone.
Here the whole column settles them, and a column that does not is reported as ambiguous.

Cells are expected in lower case.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.numerics.arrays import Array, Flags, Floats, Ints

SECONDS_PER_DAY = 86400
DATE_ORDERS = ("day-first", "month-first", "year-first")
AMBIGUOUS = "ambiguous"
EPOCH_YEAR = 1970
FIRST_SHORT_YEAR = 70  # `70` is 1970, and `69` is 2069

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_WEEKDAY = r"(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? "
_ORDINAL = r"(?:st|nd|rd|th)?"
_DATE = (  # three fields in any order, of which the first or second may be a month's name
    rf"(?P<first>\d{{1,4}}|[a-z]{{3,9}}){_ORDINAL}[-/. ]+"
    rf"(?P<second>\d{{1,2}}|[a-z]{{3,9}}){_ORDINAL}[-/., ]+"
    r"(?P<third>\d{1,4})"
)
_CLOCK = (
    r"(?:[t:]|,? +(?:at )?)"  # what sets it apart from the date
    r"(?P<hour>\d{1,2})[:.](?P<minute>\d\d)(?:[:.](?P<seconds>\d\d(?:[.,]\d+)?))?"
    r"[ \x{202f}]?(?P<am_pm>[ap]?)(?:\.?m\.?)?"  # U+202F is a narrow no-break space
)
_ZONE = r" ?(?:z|utc|gmt)?(?:(?P<sign>[-+])(?P<zone_hours>\d\d?):?(?P<zone_minutes>\d\d)?)?"
_DATE_AND_TIME = f"^(?:{_WEEKDAY})?{_DATE}(?:{_CLOCK})?{_ZONE}$"
_COMPACT_DAY = r"^((?:19|20)\d\d)-?([01]\d)-?([0-3]\d)"
_COMPACT_ZONE = r"( ?(?:z|utc|gmt|[-+]\d\d:?\d\d))?$"
# A clock time without colons, and how to write it with them. A bare number of under 14 digits may be a count.
_COMPACT_CLOCKS = {
    r"[-t_ ]?([0-2]\d)([0-5]\d)([0-5]\d)": r"\4:\5:\6\7",
    r"[-t_ ]?([0-2]\d)([0-5]\d)([0-5]\d)(?:[.,](\d+)|(\d{3}))": r"\4:\5:\6.\7\8\9",
    r"[-t_ ]([0-2]\d)([0-5]\d)": r"\4:\5\6",
    r"[-t_ ]([0-2]\d)": r"\4:00\5",
    r"[t_ ](\d\d?:[\d:.]+)": r"\4\5",
}

Fields = dict[str, pa.Array]  # the named groups of _DATE_AND_TIME


def with_separators(cells: pa.Array) -> pa.Array:
    """If most cells are written like `20260314150400` or `20260314t1504`, rewrite them like `2026-03-14 15:04`."""
    any_clock = "|".join(_COMPACT_CLOCKS)
    is_compact = pc.match_substring_regex(cells, f"{_COMPACT_DAY}(?:{any_clock}){_COMPACT_ZONE}")
    if (pc.mean(is_compact).as_py() or 0) > 0.5:
        for clock, with_colons in _COMPACT_CLOCKS.items():
            cells = pc.replace_substring_regex(cells, _COMPACT_DAY + clock + _COMPACT_ZONE, rf"\1-\2-\3 {with_colons}")
    return cells


def all_are_dates(cells: pa.Array) -> bool:
    return bool(pc.all(pc.match_substring_regex(cells, _DATE_AND_TIME)).as_py())


def read_dates(cells: pa.Array, order: str | None) -> tuple[Floats, str]:
    """Seconds since the epoch, or NaN for a cell that is no date; and the order that the dates were read in.

    If no `order` is given and no cell settles it, the order is AMBIGUOUS and the cells in doubt are infinite.
    """
    matches = pc.extract_regex(cells, _DATE_AND_TIME)
    fields = dict(zip((field.name for field in matches.type), matches.flatten(), strict=True))
    first, second, third = (as_floats(fields[name]) for name in ("first", "second", "third"))
    first_as_month, second_as_month = _month_by_name(fields["first"]), _month_by_name(fields["second"])

    year_first = (first > 31) | (order == "year-first")
    needs_order = ~year_first & ~np.isnan(first) & ~np.isnan(second)  # both day and month are numbers
    order = order or _infer_order(first, second, needs_order)
    month_first = ~np.isnan(first_as_month) | (needs_order & (order == "month-first"))

    year = _four_digit_years(np.where(year_first, first, third))
    # A field is a number or a month's name, and NaN as the other. `fmax` takes the one that is not NaN.
    month = np.where(month_first, np.fmax(first, first_as_month), np.fmax(second, second_as_month))
    day = np.select([year_first, month_first], [third, second], default=first)
    seconds = days_since_epoch(year, month, day) * SECONDS_PER_DAY + _seconds_since_midnight(fields)

    in_doubt = needs_order & (first != second)
    if order is None and in_doubt.any():
        return np.where(in_doubt, np.inf, seconds), AMBIGUOUS
    return seconds, order or "dates"


def as_floats(cells: pa.Array | pa.ChunkedArray) -> Floats:
    """Integers, or numbers as text, with NaN for a cell that is empty or a word."""
    if not pa.types.is_integer(cells.type):
        cells = pc.if_else(pc.match_substring_regex(cells, r"^-?\d"), pc.replace_substring(cells, ",", "."), None)
    return np.asarray(cells.cast(pa.float64(), safe=False).fill_null(np.nan))


def _infer_order(first: Floats, second: Floats, needs_order: Flags) -> str | None:
    """A number above 12 is no month, so one such cell settles the order."""
    if (needs_order & (first > 12)).any():
        return "day-first"
    if (needs_order & (second > 12)).any():
        return "month-first"
    return None


def _four_digit_years(year: Floats) -> Floats:
    century = np.where(year < FIRST_SHORT_YEAR, 2000, 1900)
    return np.where(year < 100, year + century, year)


def days_since_epoch(year: Array, month: Array, day: Array) -> Floats:
    """NaN for a date that does not exist."""

    def first_day_of(months: Ints) -> Ints:
        return months.astype("datetime64[M]").astype("datetime64[D]").astype(int)

    months_since_epoch = np.nan_to_num((year - EPOCH_YEAR) * 12 + month - 1).astype(int)
    month_start = first_day_of(months_since_epoch)
    month_length = first_day_of(months_since_epoch + 1) - month_start
    exists = (year > 0) & (month >= 1) & (month <= 12) & (day >= 1) & (day <= month_length)
    return np.where(exists, month_start + day - 1, np.nan)


def _seconds_since_midnight(fields: Fields) -> Floats:
    """In UTC, and NaN for a time that does not exist."""
    hour, minute, second, zone_hours, zone_minutes = (
        np.nan_to_num(as_floats(fields[name])) for name in ("hour", "minute", "seconds", "zone_hours", "zone_minutes")
    )
    half_of_day = _index_in(fields["am_pm"], ["a", "p"])  # -1 on a 24-hour clock
    hour = np.where(half_of_day < 0, hour, hour % 12 + 12 * half_of_day)
    is_behind_utc = _index_in(fields["sign"], ["-"]) == 0
    zone_offset = (3600 * zone_hours + 60 * zone_minutes) * np.where(is_behind_utc, -1, 1)
    exists = (hour <= 24) & (minute < 60) & (second < 61)  # allowing for 24:00 and for a leap second
    return np.where(exists, 3600 * hour + 60 * minute + second - zone_offset, np.nan)


def _month_by_name(cells: pa.Array) -> Floats:
    """1 to 12, or NaN for a cell that is not a month's name."""
    index = _index_in(pc.utf8_slice_codeunits(cells, 0, 3), _MONTHS)
    return np.where(index < 0, np.nan, index + 1)


def _index_in(cells: pa.Array, choices: list[str]) -> Ints:
    """-1 for a cell that is none of the choices."""
    return np.asarray(pc.index_in(cells, pa.array(choices, cells.type)).fill_null(-1))
