"""Tell from its cells what a column of text holds: numbers, flags, dates or categories.

A column that is mostly numbers, or mostly dates, is of that kind. Its other cells are then faults to report, so that
one typing slip does not turn it into categories.
"""

from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.data.features import FeatureKind
from honestone.numerics.arrays import Flags, Floats
from honestone.readers.tables.dates import read_dates
from honestone.readers.tables.numbers import are_numbers
from honestone.readers.tables.table import SAMPLE_ROWS

# All in lower case.
GAP_MARKERS = (
    *("", "-", "--", "\u2013", "\u2014", "?", ".", "\\n", "n/a", "n.a.", "#n/a", "na", "<na>", "nan", "nat"),
    *("nil", "none", "null", "(null)", "missing", "unknown", "undefined"),
)
TRUE_WORDS, FALSE_WORDS = ("true", "yes", "1"), ("false", "no", "0")

PROBE_ROWS = 100  # a cast is tried on these first, since a whole column is slow to fail

# Three short numbers are more often a version, such as `1.2.3`, than a date. A date has one of these too.
_SIGN_OF_A_DATE = "|".join(
    (
        r"(^|\D)(1[89]|2[01])\d\d(\D|$)",  # a year in full
        "[a-z]{3}",  # a month's name
        r"^\d\d?/\d\d?/\d\d",
        r"^\d\d[.-]\d\d[.-]\d\d",
    )
)
_IP_ADDRESS = r"^\d{1,3}(\.\d{1,3}){3}$"


def plain_numbers(cells: pa.ChunkedArray) -> Floats | None:
    """The cells as Arrow reads numbers, with NaN for null. None if any is something else."""
    with suppress(pa.ArrowInvalid):
        cells[:PROBE_ROWS].cast(pa.float64(), safe=False)
        return np.asarray(cells.cast(pa.float64(), safe=False).to_numpy())
    return None


def is_one_of(cells: pa.Array | pa.ChunkedArray, words: tuple[str, ...]) -> Flags:
    """In any letter case."""
    return np.asarray(pc.is_in(pc.ascii_lower(cells), pa.array(words, cells.type)))


def with_null_gaps(cells: pa.ChunkedArray, markers: tuple[str, ...] = GAP_MARKERS) -> pa.ChunkedArray:
    return pc.if_else(is_one_of(cells, markers), None, cells)


def filled_sample(cells: pa.ChunkedArray) -> pa.Array:
    """From all over the column, which may be sorted."""
    filled = cells.drop_null()
    rows = np.random.default_rng(0).choice(len(filled), min(len(filled), SAMPLE_ROWS), replace=False)
    return filled.take(rows).combine_chunks()


def share_matching(sample: pa.Array, pattern: str) -> float:
    return pc.mean(pc.match_substring_regex(sample, pattern)).as_py() or 0.0


def infer_kind(cells: pa.ChunkedArray) -> FeatureKind:
    """`cells` has null for each gap, and at least one cell that is filled."""
    if is_one_of(cells.drop_null(), TRUE_WORDS + FALSE_WORDS).all():
        return "flag"
    sample = pc.utf8_lower(filled_sample(cells))
    is_number = are_numbers(sample)
    if (is_number | is_one_of(sample, ("true", "false"))).all() and is_number.any():
        return "number"
    # Many addresses, such as 192.168.100.101, would pass for numbers with their thousands grouped.
    if is_number.mean() > 0.5 and share_matching(sample, _IP_ADDRESS) < 1:
        return "number"
    is_date = ~np.isnan(read_dates(sample, None)[0]) & np.asarray(pc.match_substring_regex(sample, _SIGN_OF_A_DATE))
    return "date" if is_date.mean() > 0.5 else "category"
