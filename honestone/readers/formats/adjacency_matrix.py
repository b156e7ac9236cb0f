"""Adjacency matrices written out as tables of numbers, with or without the nodes' names."""

from dataclasses import replace

import pyarrow as pa

from honestone.errors import InputError
from honestone.lazy import sp
from honestone.readers.file_format import FileFormat
from honestone.readers.formats.edge_list import read_delimited
from honestone.readers.formats.matrices import SIDES, sparse_edges
from honestone.readers.formats.other_layouts import WIDEST_USUAL_EDGE_LIST
from honestone.readers.options import ReadOptions
from honestone.readers.parsed import Parsed
from honestone.readers.tables.numbers import read_numbers
from honestone.readers.tables.table import Table

_ZERO_OR_ONE = {"0", "0.0", "1", "1.0", "0.000000000000000000e+00"}  # the last is how `numpy.savetxt` writes 0


def is_adjacency_matrix(table: Table) -> bool:
    """Whether the rows and the columns have the same names. A square of bare numbers is refused as ambiguous."""
    height, width = len(table.lines), len(table.columns)
    if table.names and height == width - 1 and height > 1:
        return _column_of_same_names(table) is not None
    if table.names is None and height == width and width > 2 and all(map(table.is_numeric, range(width))):
        diagonal = {table.text(position)[position].as_py() for position in range(width)}
        if width > WIDEST_USUAL_EDGE_LIST or diagonal <= _ZERO_OR_ONE:
            raise InputError(
                f"This is a square table of numbers with no names, so it may be {height} edges or a matrix of "
                f"{height} nodes. Set `format` to edge-list or adjacency-matrix."
            )
    return False


def matrix_table_edges(table: Table, options: ReadOptions) -> Parsed:
    """With a header, nodes are named by it and by a column of ids. Without one, they are numbered from 1."""
    positions = list(range(len(table.columns)))
    if table.names is None:
        return _edges_by_number(table, positions, options)

    same_names = _column_of_same_names(table)
    id_column = 0 if same_names is None else same_names
    positions.remove(id_column)
    if same_names is not None:  # the columns may be in another order than the rows
        position_of = {table.label(position): position for position in positions}
        positions = [position_of[name] for name in table.ids(id_column).to_pylist()]
    parsed = _edges_by_number(table, positions, options)

    row_names = table.ids(id_column)
    column_names = pa.chunked_array([[table.label(position) for position in positions]])
    if len(row_names.unique()) < len(row_names) or len(column_names.unique()) < len(column_names):
        raise InputError("Two rows or two columns of the matrix have the same name. Rename one.")
    return replace(
        parsed,
        sources=row_names.take(parsed.sources.cast(pa.int64()).to_numpy() - 1),
        targets=column_names.take(parsed.targets.cast(pa.int64()).to_numpy() - 1),
        nodes=row_names,
        target_nodes=column_names,
        sides=SIDES if same_names is None else [],
    )


def _edges_by_number(table: Table, positions: list[int], options: ReadOptions) -> Parsed:
    values = read_numbers(table, positions, options.decimal, empty_as="0")
    parsed = sparse_edges(sp.csr_array(values), options, table.read_as, first_id=1)
    return replace(parsed, warnings=[*table.warnings, *parsed.warnings])


def _column_of_same_names(table: Table) -> int | None:
    """The column whose values are the names of all the others. It is first, or last as Parquet keeps pandas' index."""
    names = table.names or []
    for position in (0, len(names) - 1):
        other_names = names[:position] + names[position + 1 :]
        if sorted(table.text(position).to_pylist()) == sorted(other_names):
            return position
    return None


# As text it looks like an edge list. `detect.edges_in_table` tells the two apart once the table has been read.
ADJACENCY_MATRIX = FileFormat("adjacency-matrix", read_table=read_delimited)
