"""Matrices as graphs: SciPy's sparse ones, and tables of numbers. A rectangular one has two types of node."""

from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa
import scipy.sparse as sp

from honestone.errors import InputError
from honestone.numerics.arrays import Ints
from honestone.readers.files.source import Source
from honestone.readers.options import ReadOptions
from honestone.readers.parsed import Parsed, numbered
from honestone.readers.tables.numbers import read_numbers
from honestone.readers.tables.table import Table

MOST_LONE_NODES = 1_000_000
SIDES = ["row", "column"]
VALUES_IGNORED = "The matrix's values were ignored. To keep them as weights, set `weight_column` to weight."


def numbered_matrix(rows: Ints, columns: Ints, shape: tuple[int, int], first: int, read_as: dict[str, Any]) -> Parsed:
    """Nodes are named by their numbers, which begin at `first`."""
    _check_shape(shape, len(rows))
    nodes, target_nodes = (numbered(np.arange(first, first + size)) for size in shape)
    sides = SIDES if shape[0] != shape[1] else []
    return Parsed(numbered(rows), numbered(columns), read_as, nodes=nodes, target_nodes=target_nodes, sides=sides)


def _check_shape(shape: tuple[int, int], entries: int) -> None:
    if max(shape) > 2 * entries + MOST_LONE_NODES:
        raise InputError(
            f"The matrix claims {max(shape)} nodes for {entries} entries. "
            f"At most {MOST_LONE_NODES} nodes of a matrix may lack edges."
        )


def read_npz(source: Source, options: ReadOptions) -> Parsed:
    try:
        matrix = sp.load_npz(source.path)  # which unpickles nothing
        if hasattr(matrix, "check_format"):
            matrix.check_format(full_check=True)
    except Exception as error:
        raise InputError(f"This is not a sparse matrix as `scipy.sparse.save_npz` writes one ({error}).") from None
    return sparse_edges(matrix, options, {"compression": source.compression})


def sparse_edges(matrix: Any, options: ReadOptions, read_as: dict[str, Any], first: int = 0) -> Parsed:
    if matrix.ndim != 2 or matrix.dtype.kind not in "biuf":
        raise InputError("A graph's matrix has two dimensions, and holds real numbers.")
    _check_shape(matrix.shape, matrix.data.size)
    matrix = sp.csr_array(matrix, dtype=np.float64, copy=True)
    matrix.eliminate_zeros()
    one_graph = matrix.shape[0] == matrix.shape[1] and not options.sides
    symmetric = one_graph and (matrix != matrix.T).nnz == 0
    # Both halves of a symmetric matrix tell of the same edges, whose weights must not be doubled.
    entries = sp.triu(matrix, format="coo") if symmetric and not options.directed else matrix.tocoo()
    if options.weight_column and (faulty := ~(np.isfinite(entries.data) & (entries.data >= 0))).any():
        place = f"row {entries.row[faulty][0] + first}, column {entries.col[faulty][0] + first}"
        raise InputError(f"The matrix holds {entries.data[faulty][0]} in {place}, and a weight is a number from 0 up.")
    return replace(
        numbered_matrix(entries.row + first, entries.col + first, matrix.shape, first, read_as),
        weights=entries.data if options.weight_column else None,
        warnings=[VALUES_IGNORED] if not options.weight_column and (entries.data != 1).any() else [],
        marked_directed=one_graph and not symmetric,
    )


def is_adjacency_matrix(table: Table) -> bool:
    rows, width = len(table.lines), len(table.columns)
    if table.names and rows == width - 1 > 1:
        return _id_column(table) is not None
    if table.names is None and rows == width > 2 and all(map(table.is_numeric, range(width))):
        diagonal = {table.text(position)[position].as_py() for position in range(width)}
        if width > 4 or diagonal <= {"0", "0.0", "1", "1.0", "0.000000000000000000e+00"}:
            raise InputError(
                f"This is a square table of numbers with no names, so it may be {rows} edges or a matrix of {rows} "
                "nodes. Set `format` to edge-list or adjacency-matrix."
            )
    return False


def _id_column(table: Table) -> int | None:
    """The column whose values are the names of all the others. Parquet keeps pandas' index last."""
    names = table.names or []
    for position in (0, len(names) - 1):
        if sorted(table.text(position).to_pylist()) == sorted(names[:position] + names[position + 1 :]):
            return position
    return None


def table_edges(table: Table, options: ReadOptions) -> Parsed:
    """Without a header, nodes are numbered from 1. An empty cell is 0."""
    square = _id_column(table) if table.names else None
    key = None if table.names is None else square or 0
    positions = [position for position in range(len(table.columns)) if position != key]
    if key is not None and square is not None:  # the columns may be in another order than the rows
        position_of = {table.label(position): position for position in positions}
        positions = [position_of[name] for name in table.ids(key).to_pylist()]
    values = read_numbers(table, positions, options.decimal, blank="0")
    parsed = sparse_edges(sp.csr_array(values), options, table.read_as, first=1)
    parsed = replace(parsed, warnings=[*table.warnings, *parsed.warnings])
    if key is None:
        return parsed
    row_names, column_names = table.ids(key), pa.chunked_array([[table.label(position) for position in positions]])
    if len(row_names.unique()) < len(row_names) or len(column_names.unique()) < len(column_names):
        raise InputError("Two rows or two columns of the matrix have the same name. Rename one.")
    return replace(
        parsed,
        sources=row_names.take(parsed.sources.cast(pa.int64()).to_numpy() - 1),
        targets=column_names.take(parsed.targets.cast(pa.int64()).to_numpy() - 1),
        nodes=row_names,
        target_nodes=column_names,
        sides=SIDES if square is None else [],
    )
