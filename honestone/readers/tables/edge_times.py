"""Read the time of each edge.

Times are spelled as in web logs, with two differences. Every edge needs a time. And graphs are often timed by years,
steps or dates without separators, which a log's rules would all read as seconds in 1970.
"""

from dataclasses import dataclass, field, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.errors import InputError
from honestone.numerics.arrays import Flags, Floats
from honestone.readers.report import ReadAs
from honestone.readers.tables.dates import DATE_ORDERS, EPOCH_YEAR, SECONDS_PER_DAY, days_since_epoch
from honestone.readers.tables.numbers import holds_numbers, read_numbers
from honestone.readers.tables.table import Table
from honestone.readers.tables.times import (
    MAX_SECONDS,
    SPREADSHEET_DAY_OF_EPOCH,
    SPREADSHEET_DAYS,
    TICKS_PER_SECOND,
    read_counts,
    read_times,
)
from honestone.readers.tables.vocabulary import words

SECONDS_PER_STEP = {"minutes": 60, "hours": 3600, "days": SECONDS_PER_DAY, "weeks": 7 * SECONDS_PER_DAY}
YEARS = "years"
UNITS = [*TICKS_PER_SECOND, *SECONDS_PER_STEP, YEARS, SPREADSHEET_DAYS]

MIN_YEAR, MAX_YEAR = 1500, 2100  # numbers that all lie between these are taken for years
MIN_EPOCH_SECONDS = 1e8  # 1973. Smaller counts are more likely steps, or times since some other start

_MIN_COMPACT_YEAR = 1900
# Dates without separators, by their number of digits.
_COMPACT_PATTERNS = {6: "%Y%m", 8: "%Y%m%d", 10: "%Y%m%d%H", 12: "%Y%m%d%H%M", 14: "%Y%m%d%H%M%S"}
_YEAR_AND_MONTH = r"^\d{4}-\d\d$"
_MIDNIGHT = r"[ T]00:00:00(\.0+)?$"
_UNREADABLE = "is not a time that can be read. Correct it, or give its unit or pattern as `time_format`"


@dataclass(frozen=True)
class EdgeTimes:
    seconds: Floats  # since the epoch
    read_as: ReadAs
    warnings: list[str]


@dataclass(frozen=True)
class _Reading:
    seconds: Floats
    time_format: str
    doubts: list[str] = field(default_factory=list)  # each completes a sentence that begins "The times in 'x'"


def refuse_times(time_column: str | None, subject: str) -> None:
    """For the formats that have no place for a time."""
    if time_column:
        raise InputError(
            f"{subject} cannot hold times. Leave `time_column` out, or give a table with a row for each event."
        )


def read_edge_times(table: Table, positions: list[int], time_format: str | None, decimal: str | None) -> EdgeTimes:
    """`positions` has one column, or the column of dates and the column of clock times."""
    if time_format and "%" not in time_format and time_format not in (*DATE_ORDERS, *UNITS):
        choices = ", ".join([*DATE_ORDERS, *UNITS])
        raise InputError(f"`time_format` is a pattern such as %d/%m/%Y, or one of: {choices}.")
    if len(positions) not in (1, 2) or len(set(positions)) < len(positions):
        raise InputError("`time_column` names one column, or a column of dates and then a column of clock times.")
    for position in positions:
        table.refuse(_is_empty(table.columns[position]), position, "has no time. Fill it in or remove the row")

    label = ",".join(map(table.label, positions))
    column = table.columns[positions[0]] if len(positions) == 1 else _dates_with_clock_times(table, *positions)
    reading = _read(replace(table, names=[label], columns=[column]), time_format, decimal)
    return EdgeTimes(
        reading.seconds,
        ReadAs(time_column=label, time_format=reading.time_format),
        [f"The times in {label!r} {doubt}" for doubt in reading.doubts],
    )


def _is_empty(column: pa.ChunkedArray) -> Flags:
    is_empty = pc.equal(column, "") if pa.types.is_string(column.type) else pc.is_null(column, nan_is_null=True)
    return np.asarray(is_empty.to_numpy())


def _dates_with_clock_times(table: Table, date: int, clock: int) -> pa.ChunkedArray:
    # Spreadsheets and pandas store a date as its midnight.
    dates = pc.replace_substring_regex(table.text(date), _MIDNIGHT, "")
    return pc.binary_join_element_wise(dates, table.text(clock), " ")


def _read(table: Table, time_format: str | None, decimal: str | None) -> _Reading:
    """From here on, a table has only the column of times."""
    if time_format in UNITS:
        reading = _Reading(_in_unit(_counts(table, decimal), time_format), time_format)
    elif time_format is None and holds_numbers(table, 0):
        reading = _infer_unit(table, _counts(table, decimal))
    else:
        is_monthly = pc.all(pc.match_substring_regex(table.sample(0), _YEAR_AND_MONTH)).as_py()
        none_missing = np.zeros(len(table.lines), bool)
        reading = _Reading(*read_times(table, 0, none_missing, time_format or ("%Y-%m" if is_monthly else None)))
    table.refuse(~_is_in_calendar(reading.seconds), 0, _UNREADABLE)
    return reading


def _is_in_calendar(seconds: Floats) -> Flags:
    """Python's dates begin in the year 1."""
    first_second = np.datetime64("0001-01-01", "s").astype(int)
    return np.asarray((seconds >= first_second) & (seconds < MAX_SECONDS))


def _counts(table: Table, decimal: str | None) -> Floats:
    return read_numbers(table, [0], decimal, fault=_UNREADABLE)[:, 0]


def _in_unit(counts: Floats, unit: str) -> Floats:
    if unit in TICKS_PER_SECOND:
        return counts / TICKS_PER_SECOND[unit]
    if unit == SPREADSHEET_DAYS:
        return ((counts - SPREADSHEET_DAY_OF_EPOCH) * SECONDS_PER_DAY).round(3)
    if unit != YEARS:
        return counts * SECONDS_PER_STEP[unit]
    # 2020 is the start of that year, and 2020.5 its middle. The clip keeps absurd years absurd, without overflow.
    years, fractions = np.divmod(counts.clip(0, 10_000) - EPOCH_YEAR, 1)
    start, end = ((years + step).astype(int).astype("datetime64[Y]").astype("datetime64[s]") for step in (0, 1))
    return np.asarray(start.astype(float) + fractions * (end - start).astype(float))


def _infer_unit(table: Table, counts: Floats) -> _Reading:
    least, most = counts.min(), counts.max()
    spread = f"run from {least:.15g} to {most:.15g}"
    other_units = "set `time_format` to their unit, such as seconds, hours or days."

    if least >= MIN_YEAR and most <= MAX_YEAR:
        is_named_year = "year" in words(table.label(0))
        doubt = f"{spread}, and were read as years. If they count steps, {other_units}"
        return _Reading(_in_unit(counts, YEARS), YEARS, [] if is_named_year else [doubt])
    if reading := _as_compact_dates(counts):
        return reading

    seconds, unit = read_counts(counts, None)
    if unit == SPREADSHEET_DAYS:
        return _Reading(seconds, unit, [f"{spread}, and were read as a spreadsheet's dates. Otherwise {other_units}"])
    if max(-least, most) < MIN_EPOCH_SECONDS:
        doubt = (
            f"{spread}, and were read as seconds since 1970. Their order is kept, but dates and lengths of time may be "
            f"wrong. To put that right, {other_units}"
        )
        return _Reading(seconds, unit, [doubt])

    doubts = []
    (_, finest_unit), (_, coarsest_unit) = (read_counts(np.array([count]), None) for count in (most, least))
    if coarsest_unit not in (finest_unit, SPREADSHEET_DAYS) or (least < MAX_SECONDS < most):
        doubts.append(
            f"{spread}, so the smallest were read in a coarser unit than the largest. "
            f"If all are {finest_unit}, set `time_format` to that."
        )
    if (is_filler := np.isin(counts, (0, -1))).any() and np.median(seconds) > MIN_EPOCH_SECONDS:
        place = f"{table.line_noun.lower()} {table.lines[is_filler.argmax()]}"
        doubts.append(f"include 0 or -1, first on {place}. That was read as 1970. If it means unknown, remove the row.")
    return _Reading(seconds, finest_unit, doubts)


def _as_compact_dates(counts: Floats) -> _Reading | None:
    """Numbers such as 20260314, if every one of them is a date."""
    digits = len(str(int(counts.max())))
    year_place = 10 ** (digits - 4)
    if digits not in _COMPACT_PATTERNS or not counts.min() / year_place >= _MIN_COMPACT_YEAR:
        return None
    if counts.max() / year_place > MAX_YEAR or (counts % 1).any():
        return None
    padded = counts.astype(np.int64) * 10 ** (14 - digits)  # as yyyymmddHHMMSS
    month, day, hour, minute, second = (padded // 10**place % 100 for place in (8, 6, 4, 2, 0))
    days = days_since_epoch(padded // 10**10, month, day + (digits == 6))
    if np.isnan(days).any() or hour.max() > 23 or minute.max() > 59 or second.max() > 60:
        return None
    pattern = _COMPACT_PATTERNS[digits]
    doubt = f"were read as dates in the pattern {pattern}. If they are counts, set `time_format` to their unit."
    is_usual = digits in (8, 14)
    seconds = days * SECONDS_PER_DAY + 3600 * hour + 60 * minute + second
    return _Reading(seconds, pattern, [] if is_usual else [doubt])
