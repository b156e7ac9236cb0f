"""Find the columns that hold a log's times, if the user did not name them. The finest time is the one to take."""

from honestone.readers.logs.nested import holds_lists
from honestone.readers.tables.table import Table
from honestone.readers.tables.time_parts import holds_bare_dates, holds_clock_times
from honestone.readers.tables.vocabulary import squashed

_TIME_NAMES = ("timestamp", "datetime", "eventtime", "eventtimestamp", "ts", "time", "date", "createdat")  # best first
_DATE_WORDS = ("date", "day", "dt", "ds")
_CLOCK_WORDS = ("time", "timeofday", "clock", "hourminute", "hhmm", "hhmmss")
_HOUR_WORDS = ("hour", "hr", "hh", "hourofday")
_MINUTE_WORDS, _SECOND_WORDS = ("minute", "min", "mm"), ("second", "sec", "ss")
_EVENT_WORDS = ("event", "log", "request", "hit", "visit", "click", "access")  # as in `event_date`


def infer_time(table: Table, taken: list[int]) -> list[int]:
    """One column; or a date's columns and then a clock time's. `taken` are those that have another use."""
    free = {
        squashed(label): position
        for position, label in reversed(list(enumerate(table.labels)))
        if position not in taken and not holds_lists(table.columns[position])
    }

    def named(names: tuple[str, ...]) -> list[int]:
        prefixed = [prefix + name for prefix in ("", *_EVENT_WORDS) for name in names]
        return [free[name] for name in prefixed if name in free and table.is_filled(free[name])]

    times = [free[name] for name in _TIME_NAMES if name in free]
    date = [position for position in named(_DATE_WORDS) if holds_bare_dates(table, position)][:1]
    if not date and all(name in free for name in ("year", "month", "day")):
        date = [free["year"], free["month"], free["day"]]
    if not date:
        return sorted(times, key=lambda position: holds_clock_times(table, position))[:1]
    for position in times + named(("timestamp", "datetime", "ts", "time")):
        if table.is_filled(position) and not (holds_bare_dates(table, position) or holds_clock_times(table, position)):
            return [position]
    if clock := [position for position in named(_CLOCK_WORDS) if holds_clock_times(table, position)]:
        return date + clock[:1]
    if hour := [position for position in named(_HOUR_WORDS) if holds_clock_times(table, position)][:1]:
        minute = named(_MINUTE_WORDS)[:1] if table.is_numeric(hour[0]) else []
        return date + hour + minute + (named(_SECOND_WORDS)[:1] if minute else [])
    return times[:1] or date
