"""Read the time of each edge.

Times are spelled as in web logs, with two differences. Every edge needs a time. And graphs are often timed by years
or steps, which a log's rules would read as seconds in 1970.
"""

import re
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.errors import InputError
from honestone.numerics.arrays import Flags, Floats
from honestone.readers.report import ReadAs
from honestone.readers.tables.compact_dates import SURE_PATTERNS, read_compact_dates
from honestone.readers.tables.dates import DATE_ORDERS, EPOCH_YEAR, SECONDS_PER_DAY
from honestone.readers.tables.numbers import holds_numbers, read_numbers
from honestone.readers.tables.table import Table
from honestone.readers.tables.time_parts import joined_time
from honestone.readers.tables.times import (
    MAX_SECONDS,
    SPREADSHEET_DAY_OF_EPOCH,
    SPREADSHEET_DAYS,
    TICKS_PER_SECOND,
    read_counts,
    read_times,
    refuse_rounded_times,
    unlikely_count_doubts,
)
from honestone.readers.tables.vocabulary import words

SECONDS_PER_STEP = {"minutes": 60, "hours": 3600, "days": SECONDS_PER_DAY, "weeks": 7 * SECONDS_PER_DAY}
YEARS = "years"
UNITS = [*TICKS_PER_SECOND, *SECONDS_PER_STEP, YEARS, SPREADSHEET_DAYS]

MIN_YEAR, MAX_YEAR = 1500, 2100  # numbers that all lie between these are taken for years
MIN_EPOCH_SECONDS = 1e8  # 1973. Smaller counts are more likely steps, or times since some other start

_COMPACT_WITH_MILLISECONDS = re.compile(r"(19|20)\d{12}[.,]?\d{3}")
_YEAR_AND_MONTH = r"^\d{4}-\d\d$"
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
    """`positions` has one column, or the parts of a time from the largest to the smallest."""
    if time_format and "%" not in time_format and time_format not in (*DATE_ORDERS, *UNITS):
        choices = ", ".join([*DATE_ORDERS, *UNITS])
        raise InputError(f"`time_format` is a pattern such as %d/%m/%Y, or one of: {choices}.")
    if not positions:
        raise InputError(f"`time_column` names no column. The columns are {table.listing()}.")
    for position in positions:
        table.refuse(_is_empty(table.columns[position]), position, "has no time. Fill it in or remove the row")

    table = joined_time(table, positions, time_format)
    label, reading = table.label(0), _read(table, time_format, decimal)
    return EdgeTimes(
        reading.seconds,
        ReadAs(time_column=label, time_format=reading.time_format),
        [f"The times in {label!r} {doubt}" for doubt in reading.doubts],
    )


def _is_empty(column: pa.ChunkedArray) -> Flags:
    is_empty = pc.equal(column, "") if pa.types.is_string(column.type) else pc.is_null(column, nan_is_null=True)
    return np.asarray(is_empty.to_numpy())


def _read(table: Table, time_format: str | None, decimal: str | None) -> _Reading:
    """From here on, a table has only the column of times."""
    refuse_rounded_times(table, 0)
    if time_format in UNITS:
        reading = _Reading(_in_unit(_counts(table, decimal), time_format), time_format)
    elif time_format is None and holds_numbers(table, 0) and not _has_long_compact_dates(table):
        reading = _infer_unit(table, _counts(table, decimal))
    else:
        is_monthly = pc.all(pc.match_substring_regex(table.sample(0), _YEAR_AND_MONTH)).as_py()
        none_missing = np.zeros(len(table.lines), bool)
        reading = _Reading(*read_times(table, 0, none_missing, time_format or ("%Y-%m" if is_monthly else None)))
    table.refuse(~_is_in_calendar(reading.seconds), 0, _UNREADABLE)
    return reading


def _has_long_compact_dates(table: Table) -> bool:
    """With its milliseconds, a date has more digits than a float keeps."""
    return all(map(_COMPACT_WITH_MILLISECONDS.fullmatch, table.sample(0)))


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
    if dates := read_compact_dates(counts):
        seconds, pattern = dates
        doubt = f"were read as dates in the pattern {pattern}. If they are counts, set `time_format` to their unit."
        return _Reading(seconds, pattern, [] if pattern in SURE_PATTERNS else [doubt])

    seconds, unit = read_counts(counts, None)
    if unit == SPREADSHEET_DAYS:
        return _Reading(seconds, unit, [f"{spread}, and were read as a spreadsheet's dates. Otherwise {other_units}"])
    if max(-least, most) < MIN_EPOCH_SECONDS:
        doubt = (
            f"{spread}, and were read as seconds since 1970. Their order is kept, but dates and lengths of time may be "
            f"wrong. To put that right, {other_units}"
        )
        return _Reading(seconds, unit, [doubt])

    doubts = unlikely_count_doubts(seconds, unit, may_be_early=unit == "seconds")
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
