"""What the matrix formats share: a sparse matrix as edges. A rectangular matrix has two types of node.

A zero is no edge. Both halves of a symmetric matrix list the same edges, so unless direction is kept, one is read.
"""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np

from honestone.errors import InputError
from honestone.lazy import sp
from honestone.readers.options import ReadOptions
from honestone.readers.parsed import Parsed, numbered
from honestone.readers.report import ReadAs
from honestone.readers.tables.edge_times import refuse_times

MAX_ISOLATED_NODES = 1_000_000  # so that a few bytes of header cannot claim gigabytes of ids
SIDES = ["row", "column"]
VALUES_IGNORED = "The matrix's values were ignored. To keep them as weights, set `weight_column` to weight."


def check_shape(shape: tuple[int, int], entries: int) -> None:
    """Call this before allocating anything of the size that a file claims."""
    if max(shape) > 2 * entries + MAX_ISOLATED_NODES:
        raise InputError(
            f"The matrix claims {max(shape)} nodes for {entries} entries. "
            f"At most {MAX_ISOLATED_NODES} nodes of a matrix may lack edges."
        )


def entry_edges(entries: sp.coo_array, options: ReadOptions, read_as: ReadAs, first_id: int) -> Parsed:
    """The edges of a matrix that stores no zero, in the order of its entries. Ids count from `first_id`."""
    row_count, column_count = entries.shape
    check_shape((row_count, column_count), entries.nnz)
    rows_are_columns = row_count == column_count and not options.sides
    symmetric = rows_are_columns and is_symmetric(entries)
    if symmetric and not options.directed:
        entries = sp.triu(entries, format="coo")
    return Parsed(
        numbered(entries.row + first_id),
        numbered(entries.col + first_id),
        read_as,
        nodes=numbered(np.arange(row_count) + first_id),
        target_nodes=numbered(np.arange(column_count) + first_id),
        weights=entries.data if options.weight_column else None,
        sides=SIDES if row_count != column_count else [],
        marked_directed=rows_are_columns and not symmetric,
    )


def is_symmetric(entries: sp.coo_array) -> bool:
    if (entries.row < entries.col).any() != (entries.row > entries.col).any():  # one triangle, so spare the sorting
        return False
    matrix: Any = entries.tocsr()  # SciPy's stubs lack the element-wise `!=`
    return bool((matrix != matrix.T).nnz == 0)


def sparse_edges(source: Any, options: ReadOptions, read_as: ReadAs, first_id: int = 0) -> Parsed:
    """An edge for each entry that is not zero. `source` is a SciPy sparse matrix or array, in any layout."""
    refuse_times(options.time_column, "A matrix")
    if source.ndim != 2 or source.dtype.kind not in "biuf":
        raise InputError("A graph's matrix has two dimensions, and holds real numbers.")
    check_shape(source.shape, source.data.size)
    matrix = sp.csr_array(source, dtype=np.float64, copy=True)
    matrix.eliminate_zeros()
    entries = matrix.tocoo()
    if options.weight_column:
        _check_weights(entries, first_id)
    values_ignored = not options.weight_column and (entries.data != 1).any()
    return replace(entry_edges(entries, options, read_as, first_id), warnings=[VALUES_IGNORED] * bool(values_ignored))


def _check_weights(entries: sp.coo_array, first_id: int) -> None:
    faulty = np.flatnonzero(~np.isfinite(entries.data))
    if len(faulty):
        entry = faulty[0]
        place = f"row {entries.row[entry] + first_id}, column {entries.col[entry] + first_id}"
        raise InputError(f"The matrix holds {entries.data[entry]} in {place}, and a weight is a finite number.")
