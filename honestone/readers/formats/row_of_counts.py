"""Many edge lists begin with a row such as `34 78`, which counts their nodes and edges, and looks like one more."""

from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from honestone.readers.report import ReadAs
from honestone.readers.tables.numbers import MAX_INTEGER_DIGITS
from honestone.readers.tables.table import Table

MIN_ROWS_TO_SKIP = 4  # above fewer, an edge too often equals the counts by chance
MIN_ROWS_TO_FIT_LOOSELY = 20


def without_row_of_counts(table: Table, source: int, target: int) -> Table:
    """A first row that fits the rest gets a warning. It is skipped if its count of edges names no node."""
    row_count = len(table.lines) - 1
    cells = [cell for column in table.columns if (cell := column[0].as_py())]
    if row_count < 2 or not all(cell.isdecimal() and len(cell) <= MAX_INTEGER_DIGITS for cell in cells):
        return table
    counts = [int(cell) for cell in cells]
    edge_count = next((count for count in counts if row_count in (count, 2 * count)), None)  # if listed both ways
    if edge_count is None:
        return table
    counts.remove(edge_count)
    nodes = pa.chunked_array([*table.columns[source][1:].chunks, *table.columns[target][1:].chunks]).unique()
    if not counts or not _count_the_nodes(counts, nodes, loosely=row_count >= MIN_ROWS_TO_FIT_LOOSELY):
        return table

    line = table.lines[0]
    doubt = f"Line {line}, {cells}, has the numbers of nodes and edges below it, and was"
    if row_count < MIN_ROWS_TO_SKIP or pc.index(nodes, str(edge_count)).as_py() >= 0:
        warning = f"{doubt} read as an edge. If it is none, set `skip_lines` to {line}."
        return replace(table, warnings=[*table.warnings, warning])
    return replace(
        table,
        columns=[column[1:] for column in table.columns],
        lines=table.lines[1:],
        read_as=table.read_as | ReadAs(first_line=int(table.lines[1])),
        warnings=[*table.warnings, f"{doubt} skipped. If it is an edge, set `skip_lines` to {line - 1}."],
    )


def _count_the_nodes(counts: list[int], nodes: pa.Array, loosely: bool) -> bool:
    """Nodes may be numbered from 0 or 1. The last of them may have no edges. Loosely, lesser counts may be anything."""
    if not loosely and len(set(counts)) > 1:
        return False
    count = max(counts)
    if not pc.all(pc.match_substring_regex(nodes, rf"^[0-9]{{1,{MAX_INTEGER_DIGITS}}}$")).as_py():
        return count == len(nodes)
    spare = count - pc.max(nodes.cast(pa.int64())).as_py()
    return bool(count == len(nodes) or 0 <= spare <= (count + 1) // 2)
