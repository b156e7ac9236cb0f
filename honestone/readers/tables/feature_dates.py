"""A feature that holds dates, as days since 1970. Unlike an event's time, it may be a month, or long ago."""

import time

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.numerics.arrays import Flags, Floats
from honestone.readers.tables.dates import SECONDS_PER_DAY, read_dates, with_separators
from honestone.readers.tables.table import Table
from honestone.readers.tables.times import read_iso

# What MySQL, .NET and Go write for a date that is not set, and what warehouses write for one that has not come.
_NO_DATE = r"^(0000-00-00|0001-01-01|9999-12-31)"
_FULL_YEAR = r"(^|\D)(1[89]|2[01])\d\d(\D|$)"
# Three short numbers are more often a version, such as `1.2.3`, than a date. A date has one of these too.
_SIGN_OF_A_DATE = "|".join(
    (
        _FULL_YEAR,
        "[a-z]{3}",  # a month's name
        r"^\d{4}-\d\d-\d\d",
        r"^\d\d?/\d\d?/\d\d",
        r"^\d\d[.-]\d\d[.-]\d\d",
    )
)
_YEAR, _MONTH = r"((?:19|20)\d\d)", r"(0[1-9]|1[0-2])"
_WEEKDAY = r"[^\s\d]{3}"  # in any language. `\pL` would take longer to compile than all the other patterns do
_MONTH_NAME = (
    "(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?"
    "|nov(?:ember)?|dec(?:ember)?)"
)
# From spellings that `read_dates` lacks to ones that it has. A month stands for its first day.
_RESPELLINGS = {
    rf"^{_YEAR}[-/]{_MONTH}$": r"\1-\2-01",  # 2021-03
    rf"^(0?[1-9]|1[0-2])[-/]{_YEAR}$": r"\2-\1-01",  # 03/2021
    rf"^{_MONTH_NAME}[- ]{_YEAR}$": r"1 \1 \2",  # Mar 2021
    rf"^(\d\d){_MONTH_NAME}{_YEAR}": r"\1 \2 \3",  # 04MAR2021, from SAS and Stata
    rf"^{_WEEKDAY} {_MONTH_NAME} +(\d\d?) ([\d:]{{8}}(?: \S+)?) {_YEAR}$": r"\1 \2 \4 \3",  # from C and Twitter
    rf"^{_YEAR} ?[年년] ?(\d\d?) ?[月월] ?(\d\d?) ?[日일]": r"\1-\2-\3",
}


def are_dates(cells: pa.Array) -> Flags:
    """Dates that are not set count too."""
    cells = _respelled(cells)
    is_date = ~np.isnan(read_dates(cells, None)[0]) & _matches(cells, _SIGN_OF_A_DATE)
    return is_date | _matches(cells, _NO_DATE)


def read_days(table: Table, position: int, cells: pa.ChunkedArray, date_order: str | None) -> Floats:
    """In UTC, as float32. `cells` is the table's column with null for each gap."""
    cells = pc.if_else(pc.match_substring_regex(cells, _NO_DATE), None, cells)
    seconds = read_iso(cells)
    if seconds is None:
        encoded = pc.dictionary_encode(cells.cast(pa.large_string()).combine_chunks())
        distinct_seconds, _ = read_dates(_respelled(encoded.dictionary), date_order)  # each is parsed once
        seconds = np.append(distinct_seconds, np.nan)[encoded.indices.fill_null(-1).to_numpy()]
    fault = "may be day or month first, and no row settles it. Set `date_order` to day-first or month-first"
    table.refuse(np.isinf(seconds), position, fault)
    fault = "is not a date like the others. Correct or empty it, or name the column in `category_columns`"
    table.refuse(np.isnan(seconds) & np.asarray(cells.is_valid()), position, fault)
    _warn_of_short_years(table, position, cells, seconds)

    days = seconds / SECONDS_PER_DAY
    next_midnight = (np.floor(days) + 1).astype(np.float32)
    # float32 holds a recent time to about three minutes, and would round 23:59 to the next day.
    return np.minimum(days.astype(np.float32), np.nextafter(next_midnight, -np.inf))


def _warn_of_short_years(table: Table, position: int, cells: pa.ChunkedArray, seconds: Floats) -> None:
    """A birthday of `3/14/55` is read as in 2055. A card's expiry may rightly be so read, so this only warns."""
    future = np.flatnonzero(seconds > time.time())
    in_doubt = future[~_matches(cells.take(future), r"\d{4}")]
    if len(in_doubt):
        row = int(in_doubt[seconds[in_doubt].argmax()])
        year = np.datetime64(int(seconds[row]), "s").astype("datetime64[Y]")
        table.warnings.append(
            f"In column {table.label(position)!r}, {cells[row].as_py()!r} was read as a date in {year}. "
            "If it is a century earlier, write the years in full."
        )


def _respelled(cells: pa.Array) -> pa.Array:
    cells = with_separators(pc.utf8_lower(cells))
    for pattern, replacement in _RESPELLINGS.items():
        cells = pc.replace_substring_regex(cells, pattern, replacement)
    return cells


def _matches(cells: pa.Array | pa.ChunkedArray, pattern: str) -> Flags:
    return np.asarray(pc.match_substring_regex(cells, pattern), bool)
