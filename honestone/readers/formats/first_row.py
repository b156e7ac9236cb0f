"""A first row that looks like an edge and is none: a ruler, or counts of the nodes and edges such as `34 78`."""

from dataclasses import replace

import numpy as np
import pyarrow as pa

from honestone.numerics.arrays import Floats
from honestone.readers.report import ReadAs
from honestone.readers.tables.numbers import parse_numbers
from honestone.readers.tables.rulers import is_ruler
from honestone.readers.tables.table import Table
from honestone.readers.tables.vocabulary import is_number

MIN_ROWS_TO_SKIP = 4  # above fewer, an edge too often equals the counts by chance
MIN_ROWS_TO_FIT_LOOSELY = 20


def without_ruler(table: Table, source: int, target: int) -> Table:
    """The layout has removed any line that is only a ruler. This one has gained a cell, such as its row number."""
    ends = (str(table.columns[end][0]) for end in (source, target))
    return _without_first_row(table) if table.names and len(table.lines) > 1 and all(map(is_ruler, ends)) else table


def without_row_of_counts(table: Table, source: int, target: int) -> Table:
    """A first row that fits the rest gets a warning. It is skipped if its count of edges names no node."""
    row_count = len(table.lines) - 1
    if row_count < 2 or not (counts := counts_in_first_row(table)):
        return table
    edge_count = next((count for count in counts if row_count in (count, 2 * count)), None)  # if listed both ways
    if edge_count is None:
        return table
    counts.remove(edge_count)
    ends = pa.chunked_array([*table.columns[source][1:].chunks, *table.columns[target][1:].chunks])
    nodes = parse_numbers(pa.chunked_array([ends.unique()]), "point")
    if not edge_count.is_integer() or not _count_the_nodes(counts, nodes, row_count >= MIN_ROWS_TO_FIT_LOOSELY):
        return table

    line = table.lines[0]
    doubt = f"Line {line}, {_first_cells(table)}, has the numbers of nodes and edges below it, and was"
    if row_count < MIN_ROWS_TO_SKIP or edge_count in nodes:
        warning = f"{doubt} read as an edge. If it is none, set `skip_lines` to {line}."
        return replace(table, warnings=[*table.warnings, warning])
    warning = f"{doubt} skipped. If it is an edge, set `skip_lines` to {line - 1}."
    return replace(_without_first_row(table), warnings=[*table.warnings, warning])


def counts_in_first_row(table: Table) -> list[float]:
    """Its cells, if all are plain numbers."""
    cells = _first_cells(table)
    return [float(cell) for cell in cells] if all(is_number(cell) and "," not in cell for cell in cells) else []


def _first_cells(table: Table) -> list[str]:
    return [cell for column in table.columns if (cell := column[0].as_py())]


def _count_the_nodes(counts: list[float], nodes: Floats, loosely: bool) -> bool:
    """`nodes` are numbered from 0 or 1, or are NaN. The last may have no edges. Loosely, just one count need fit."""
    if not counts or not all(count.is_integer() for count in counts) or (not loosely and len(set(counts)) > 1):
        return False
    count = max(counts)
    return bool(count == len(nodes) or count // 2 <= nodes.max() <= count)


def _without_first_row(table: Table) -> Table:
    rest = table.of_rows(np.arange(len(table.lines)) > 0)
    is_text = table.read_as.first_line is not None
    return replace(rest, read_as=table.read_as | ReadAs(first_line=int(rest.lines[0]))) if is_text else rest
