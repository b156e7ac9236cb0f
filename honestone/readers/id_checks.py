"""Warn of ids that are probably not the nodes that their owner means. Each warning names the option that mends it."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.data.names import Names
from honestone.numerics.arrays import Ints
from honestone.readers.id_spelling import by_value, type_prefix
from honestone.readers.tables.table import Table

# How databases, R, pandas, spreadsheets and JavaScript write that a value is missing.
NULL_SPELLINGS = (
    *("NULL", "null", "Null", "(null)", "\\N", "NA", "<NA>", "N/A", "n/a", "#N/A"),
    *("NaN", "nan", "None", "undefined"),
)
MIN_SIGNS, MIN_SIGNS_BESIDE_RATINGS = 6, 2  # rows that point to two kinds of thing
MIN_SHARE = 0.02  # of the rows, for a sign to count
MIN_LOOPS, SIGNS_PER_LOOP = 5, 3  # so many self-loops count whatever their share
MAX_ROWS_COMPARED = 1_000_000

_AS_FLOAT = r"-?\d+(\.0+|(\.\d+)?[eE][-+]\d+)$"  # `1e5` is as likely a hash
_ROUNDED = r"\d[.,]\d{1,5}E\+[1-9]\d$"
_SERIAL_NUMBER = r"^\d{1,7}$"
_SAYS_BIPARTITE = re.compile(r"(?i)\bbip(artite)?\b")  # in the comments of KONECT


def id_warnings(ids: Names, types: Sequence[str]) -> list[str]:
    """`types` are those that the ids may begin with."""
    return [*twin_number_warnings(ids, types, "nodes"), *_rounded_warnings(ids, types), *_null_warnings(ids, types)]


def twin_number_warnings(ids: Names, types: Sequence[str], noun: str) -> list[str]:
    """pandas writes 1 as `1.0` in a column with a gap, and R writes 100000 as `1e+05`."""
    floats = _matching(ids, types, _AS_FLOAT)
    if len(floats) == 0:
        return []
    plain = by_value(floats, types)
    has_twin = (ids.find_all(plain) >= 0) & np.asarray(pc.not_equal(plain, floats))
    if not has_twin.any():
        return []
    first, more = int(has_twin.argmax()), f", as are {has_twin.sum() - 1} more such pairs" * int(has_twin.sum() > 1)
    return [
        f"The ids {plain[first].as_py()!r} and {floats[first].as_py()!r} are one number and two {noun}{more}. "
        "Set `numeric_ids` to read them by their values."
    ]


def two_kinds_warnings(table: Table, sources: pa.ChunkedArray, targets: pa.ChunkedArray) -> list[str]:
    """For a table with no header, in which no name says that user 42 and item 42 are two things."""
    ends = [column[:MAX_ROWS_COMPARED] for column in (sources, targets)]
    if not all(pc.all(pc.match_substring_regex(column, _SERIAL_NUMBER)).as_py() for column in ends):
        return []
    narrow, wide = sorted((column.cast(pa.int64()).to_numpy() for column in ends), key=np.max)
    is_marked = any(map(_SAYS_BIPARTITE.search, table.comments))
    min_signs = MIN_SIGNS_BESIDE_RATINGS if len(table.columns) > 2 else MIN_SIGNS
    if not (is_marked or _signs_of_two_kinds(narrow, wide) >= min_signs) or not np.isin(narrow, wide).any():
        return []
    return [
        "The two columns of ids look numbered apart, as users and items are. They share ids, and each shared id is one "
        "node. If they are different kinds of thing, set `source_type` and `target_type`."
    ]


def _signs_of_two_kinds(narrow: Ints, wide: Ints) -> int:
    """How many rows point to two kinds of thing. `wide` is the column with the largest id.

    Two kinds are each numbered from 1, so one column runs far past the other, and `42,42` occurs about as often as
    chance has it. In a graph of one kind, the columns cover one range or are in order, and such rows are rare.
    """
    if (narrow <= wide).all() or (narrow >= wide).all():
        return 0
    beyond, loops = np.count_nonzero(wide > narrow.max()), np.count_nonzero(narrow == wide)
    loops_by_chance = np.bincount(narrow, minlength=wide.max() + 1) @ np.bincount(wide) / len(wide)
    signs = beyond if beyond >= MIN_SHARE * len(wide) else 0
    if loops_by_chance / 2 <= loops <= 2 * loops_by_chance and loops >= min(MIN_LOOPS, MIN_SHARE * len(wide)):
        signs += SIGNS_PER_LOOP * loops
    return int(signs)


def _rounded_warnings(ids: Names, types: Sequence[str]) -> list[str]:
    return [
        f"The id {rounded!r} looks like a long number that a spreadsheet rounded, which makes one node of many. "
        "Export the ids again as text."
        for rounded in _matching(ids, types, _ROUNDED)[:1].to_pylist()
    ]


def _null_warnings(ids: Names, types: Sequence[str]) -> list[str]:
    prefixes = ["", *(f"{node_type}:" for node_type in types)]
    found = [null for null in NULL_SPELLINGS if any(ids.find(prefix + null) is not None for prefix in prefixes)]
    if "NA" in found and 2 * len(_matching(ids, types, "[A-Z]{2}$")) > len(ids):  # Namibia, among countries
        found.remove("NA")
    if not found:
        return []
    return [
        f"Ids that often mean a missing value became nodes: {', '.join(found)}. Each links rows that may have nothing "
        "in common. To drop their edges, list them in `null_ids`."
    ]


def _matching(ids: Names, types: Sequence[str], pattern: str) -> pa.Array:
    text = ids.to_arrow()
    return text.filter(pc.match_substring_regex(text, f"^{type_prefix(types)}{pattern}"))
