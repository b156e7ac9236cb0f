"""Tell from its cells what a column of text holds: numbers, flags, dates or categories.

A column that is mostly numbers, or mostly dates, is of that kind. Its other cells are then faults to report, so that
one typing slip does not turn it into categories. Grades such as `1`, `2`, `3+` are the exception.
"""

from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.data.features import FeatureKind
from honestone.numerics.arrays import Flags, Floats
from honestone.readers.tables.feature_dates import are_dates
from honestone.readers.tables.numbers import are_numbers
from honestone.readers.tables.table import SAMPLE_ROWS

# All in lower case.
GAP_MARKERS = (
    *("", "-", "--", "\u2013", "\u2014", "?", ".", "\\n", "n/a", "n.a.", "n.a", "na", "<na>", "nan", "nat"),
    *("#n/a", "#div/0!", "#num!", "#null!"),  # a spreadsheet's formula that has no result
    *("nil", "none", "null", "(null)", "missing", "unknown", "undefined"),
)
TRUE_WORDS, FALSE_WORDS = ("true", "yes", "1"), ("false", "no", "0")

MIN_GROUP = 5  # so many cells of one value are neither a slip nor a coincidence
MAX_GRADES = 24  # values in a column such as `0`, `1`, `2`, `3+`
PROBE_ROWS = 100  # a cast is tried on these first, since a whole column is slow to fail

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


def share_matching(cells: pa.Array | pa.ChunkedArray, pattern: str) -> float:
    return pc.mean(pc.match_substring_regex(cells, pattern)).as_py() or 0.0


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
        return "category" if _are_grades(cells) else "number"
    return "date" if are_dates(sample).mean() > 0.5 else "category"


def _are_grades(cells: pa.ChunkedArray) -> bool:
    """Whether there are few values, and some are not numbers and come too often to be slips."""
    values, counts = pc.value_counts(cells.drop_null()).flatten()
    if len(values) > MAX_GRADES:
        return False
    other_counts = np.asarray(counts)[~are_numbers(values)]
    return bool(len(other_counts) and other_counts.max() >= MIN_GROUP)
