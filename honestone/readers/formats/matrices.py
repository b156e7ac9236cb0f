"""What the matrix formats share: a sparse matrix as edges. A rectangular matrix has two types of node."""

from dataclasses import replace
from typing import Any

import numpy as np
import scipy.sparse as sp

from honestone.errors import InputError
from honestone.numerics.arrays import Ints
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


def numbered_edges(rows: Ints, columns: Ints, shape: tuple[int, int], first_id: int, read_as: ReadAs) -> Parsed:
    """An edge for each entry. `rows` and `columns` count from 0, and the nodes' ids from `first_id`."""
    check_shape(shape, len(rows))
    row_count, column_count = shape
    return Parsed(
        numbered(rows + first_id),
        numbered(columns + first_id),
        read_as,
        nodes=numbered(np.arange(row_count) + first_id),
        target_nodes=numbered(np.arange(column_count) + first_id),
        sides=SIDES if row_count != column_count else [],
    )


def sparse_edges(source: Any, options: ReadOptions, read_as: ReadAs, first_id: int = 0) -> Parsed:
    """An edge for each entry that is not zero. `source` is a SciPy sparse matrix or array, in any layout."""
    refuse_times(options.time_column, "A matrix")
    if source.ndim != 2 or source.dtype.kind not in "biuf":
        raise InputError("A graph's matrix has two dimensions, and holds real numbers.")
    shape = source.shape
    check_shape(shape, source.data.size)
    matrix: Any = sp.csr_array(source, dtype=np.float64, copy=True)  # SciPy's stubs lack the element-wise `!=`
    matrix.eliminate_zeros()
    rows_are_columns = shape[0] == shape[1] and not options.sides
    symmetric = rows_are_columns and (matrix != matrix.T).nnz == 0
    # Both halves of a symmetric matrix list the same edges. Reading both would double the weights.
    entries = sp.triu(matrix, format="coo") if symmetric and not options.directed else matrix.tocoo()
    if options.weight_column:
        _check_weights(entries, first_id)
    values_ignored = not options.weight_column and (entries.data != 1).any()
    return replace(
        numbered_edges(entries.row, entries.col, shape, first_id, read_as),
        weights=entries.data if options.weight_column else None,
        warnings=[VALUES_IGNORED] if values_ignored else [],
        marked_directed=rows_are_columns and not symmetric,
    )


def _check_weights(entries: sp.coo_array, first_id: int) -> None:
    faulty = np.flatnonzero(~np.isfinite(entries.data))
    if len(faulty):
        entry = faulty[0]
        place = f"row {entries.row[entry] + first_id}, column {entries.col[entry] + first_id}"
        raise InputError(f"The matrix holds {entries.data[entry]} in {place}, and a weight is a finite number.")
