"""What else a file may be, when it does not read well as an edge list. Each hint names the option that mends it."""

import numpy as np

from honestone.errors import InputError
from honestone.readers.file_format import InputFile
from honestone.readers.formats.adjacency_list import MIN_LINE_LENGTHS, begins_each_line_anew, first_cells
from honestone.readers.options import ReadOptions
from honestone.readers.parsed import COLUMN_OPTIONS
from honestone.readers.tables.table import MAX_CELL_SHOWN, MAX_COLUMNS_SHOWN, Table
from honestone.readers.tables.vocabulary import belongs_in_a_log, find_ends, is_number

_IF_ADJACENCY_LIST = "If each row is a node and its neighbours, set `format` to adjacency-list."


def explain_uneven_rows(file: InputFile, error: InputError) -> str:
    """No row need be at fault: the first may hold counts, or the file may be an adjacency list."""
    cells, _ = first_cells(file)
    lengths = cells.line_lengths
    for rows in (1, 2):  # the numbers of nodes and of edges may have a line each
        top = cells.text[: lengths[:rows].sum()].to_pylist()
        if len(set(lengths[rows:])) == 1 and lengths[-1] not in lengths[:rows] and all(map(str.isdecimal, top)):
            lines = file.first_lines.index(file.first_rows[rows - 1]) + 1
            return (
                f"The file begins with {top}, unlike the rows below. If these are counts, set `skip_lines` to {lines}."
            )
    if len(set(lengths)) < 2 or not begins_each_line_anew(cells) or find_ends(cells.text[: lengths[0]].to_pylist()):
        return str(error)
    if len(set(lengths)) < MIN_LINE_LENGTHS:
        return f"{error} {_IF_ADJACENCY_LIST}"
    return f"The rows have from {lengths.min()} to {lengths.max()} cells, so they are not edges. {_IF_ADJACENCY_LIST}"


def with_hints(error: InputError, table: Table, options: ReadOptions) -> InputError:
    """The cause may be an earlier guess, of the sheet or the header, so those are told too."""
    hints = [*other_kind_hints(table), *(warning for warning in table.warnings if "`sheet`" in warning)]
    names_a_column = not all((getattr(options, name) or "1").isdecimal() for name in COLUMN_OPTIONS)
    if names_a_column and (names := possible_header(table)):
        hints.append(f"If line {table.lines[0]}, {names}, is the header, use those names or set `header` to true.")
    return type(error)(" ".join([str(error), *hints]))


def other_kind_hints(table: Table) -> list[str]:
    names = table.names or []
    if find_ends(names):
        return []
    if any(map(belongs_in_a_log, names)):
        return ["The file was read as edges. If it is a web log, give `session_column` or `session_by`."]
    return [_IF_ADJACENCY_LIST] if _is_filled_up_with_empty_cells(table) else []


def possible_header(table: Table) -> list[str]:
    """The first row of a table that was read with no header, if it is words that are nowhere below."""
    if table.read_as.header is not False or len(table.columns) > MAX_COLUMNS_SHOWN:
        return []
    columns = _first_columns(table)
    cells, below = [column[0] for column in columns], {cell for column in columns for cell in column[1:]}
    are_names = all(0 < len(cell) <= MAX_CELL_SHOWN and not is_number(cell) and cell not in below for cell in cells)
    return cells if are_names else []


def _is_filled_up_with_empty_cells(table: Table) -> bool:
    """As a spreadsheet saves an adjacency list."""
    columns = _first_columns(table)
    is_filled = np.array([[bool(cell) for cell in column] for column in columns])
    has_no_gaps = bool((is_filled[:-1] >= is_filled[1:]).all())
    lengths = set(is_filled.sum(axis=0))
    return has_no_gaps and len(lengths) >= MIN_LINE_LENGTHS and len(set(columns[0])) == len(columns[0])


def _first_columns(table: Table) -> list[list[str]]:
    return [table.sample(position) for position in range(min(len(table.columns), MAX_COLUMNS_SHOWN))]
