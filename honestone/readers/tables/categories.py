"""A column of text as categories: which cells are gaps, which spellings are one value, and whether any repeats."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.data.features import MAX_CATEGORIES, folded
from honestone.data.names import Names
from honestone.data.tables import Coded
from honestone.numerics.arrays import Flags, Ints
from honestone.readers.tables.feature_kinds import GAP_MARKERS, MIN_GROUP, is_one_of, share_matching
from honestone.readers.tables.table import MAX_CELL_SHOWN

# Text is unique to each node if it has nearly as many values as cells, and no group of nodes shares one. So a few
# namesakes do not keep a column of names, and one ring of accounts on one device does keep a column of devices.
MIN_DISTINCT_SHARE = 0.95

_SHORT_CODE = r"^([A-Z]{2,5}|[A-Za-z]{2})$"  # such as `EMEA`, `DE` or `de`


def read_categories(cells: pa.ChunkedArray, column_name: str) -> tuple[Coded, list[str]]:
    """The cells as codes, with -1 for a gap; and warnings."""
    spellings, (spelling_of_cell,) = Names.encode(cells)
    text, warnings = spellings.to_arrow(), []

    is_gap = _are_gap_markers(text)
    if markers := [marker for marker in text.filter(is_gap).to_pylist() if marker]:
        warnings.append(f"In column {column_name!r}, cells that say {' or '.join(map(repr, markers))} count as empty.")

    usual = _usual_spellings(text, np.bincount(spelling_of_cell))
    is_gap |= is_gap[usual]
    is_usual = usual == np.arange(len(text))
    if len(merged := np.flatnonzero(~is_usual & ~is_gap)):
        rare, common = (spellings[int(spelling)][:MAX_CELL_SHOWN] for spelling in (merged[0], usual[merged[0]]))
        more = f", and {len(merged) - 1} more spellings were merged likewise" if len(merged) > 1 else ""
        warnings.append(f"In column {column_name!r}, {rare!r} was read as {common!r}{more}.")

    is_kept = is_usual & ~is_gap
    names = Names.encode(pa.chunked_array([text.filter(is_kept)]))[0] if not is_kept.all() else spellings
    code_of_spelling = np.where(is_gap, -1, (np.cumsum(is_kept) - 1)[usual]).astype(np.int32)
    return Coded(code_of_spelling[spelling_of_cell], names), warnings


def is_unique_to_each_node(cells: Coded) -> bool:
    counts = np.bincount(cells.codes[cells.codes >= 0])
    if len(counts) > MAX_CATEGORIES:
        return True
    return bool(len(counts) > 1 and len(counts) >= MIN_DISTINCT_SHARE * counts.sum() and counts.max() < MIN_GROUP)


def _are_gap_markers(spellings: pa.Array) -> Flags:
    """Some words that mark a gap among numbers are values among other words."""
    values = {"none", "nil"}
    others = spellings.filter(~is_one_of(spellings, GAP_MARKERS))
    if share_matching(others, _SHORT_CODE) > 0.5:
        values.add("na")  # Namibia, or North America
    if is_one_of(others, ("+",)).any():
        values |= {"-", "--"}
    return is_one_of(spellings, tuple(marker for marker in GAP_MARKERS if marker not in values))


def _usual_spellings(spellings: pa.Array, counts: Ints) -> Ints:
    """For each spelling, the commonest of those that differ from it only in letter case, spacing or Unicode form."""
    group = pc.dictionary_encode(folded(spellings)).indices.to_numpy()
    commonest_first = np.argsort(-counts, kind="stable")
    _, first_of_group = np.unique(group[commonest_first], return_index=True)
    return commonest_first[first_of_group][group]  # type: ignore[no-any-return]
