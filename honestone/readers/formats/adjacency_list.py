"""Adjacency lists: each line has a node, then its neighbours."""

import re
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.errors import InputError
from honestone.numerics.arrays import Ints
from honestone.readers.file_format import FileFormat, InputFile
from honestone.readers.formats.networkx_cells import has_networkx_cells, quote_networkx_cells, with_cells_quoted
from honestone.readers.formats.node_lines import Cells, lines_of, refuse_weights_and_times
from honestone.readers.options import ReadOptions
from honestone.readers.parsed import Parsed
from honestone.readers.tables.layout import SAMPLE_LINES, without_quoted_cells
from honestone.readers.tables.table import Table
from honestone.readers.tables.vocabulary import find_id, is_number, squashed

MIN_LINE_LENGTHS = 3  # lines of only one or two lengths are more likely an edge list
MIN_SHARE_WITH_A_LINE = 0.9  # the share of the neighbours that must begin a line themselves

_NODE_AND_COLON = r"^(\s*\S+):(\s|$)"  # as in `a: b c`


def resembles_adjacency_list(file: InputFile) -> bool:
    """Whether the lines vary in length, each begins with a different node, and the neighbours have lines too."""
    cells, separator = first_cells(file)
    if len(np.unique(cells.line_lengths)) < MIN_LINE_LENGTHS or not begins_each_line_anew(cells):
        return False
    has_a_line = pc.is_in(cells.text, cells.text.filter(cells.places == 0)).to_numpy()
    on_first_line = cells.lines == cells.lines[cells.places > 0][0]
    if separator not in " \t" and not has_a_line[on_first_line].all():  # it may be the header of a table with gaps
        return False
    return bool(has_a_line[cells.places > 0].mean() > MIN_SHARE_WITH_A_LINE)


def first_cells(file: InputFile) -> tuple[Cells, str]:
    """The start of the file as an adjacency list would be split, and the separator."""
    rows = _first_rows(file)
    separator = file.options.separator or _infer_separator(rows) or _commonest_mark(rows)
    return _split(pa.chunked_array([rows], pa.string()), np.arange(len(rows)), separator), separator


def begins_each_line_anew(cells: Cells) -> bool:
    nodes = cells.text.filter(cells.places == 0)
    return len(nodes.unique()) == len(nodes)


def read_adjacency_list(file: InputFile) -> Parsed:
    refuse_weights_and_times(file.options, "An adjacency list")
    rows = _first_rows(file)
    if not (separator := file.options.separator or _infer_separator(rows)):
        raise InputError(
            f"The lines hold spaces and {_commonest_mark(rows)!r}, and either may set nodes apart. Set `separator`, "
            "or `skip_lines` if there is a title."
        )
    quote_networkx_cells(file)
    cells = _split(*lines_of(file), separator)
    if len(cells.lines) == 0 or not (_has_header(cells) if file.options.header is None else file.options.header):
        may_have_title = file.options.header is None and file.options.skip_lines is None
        return replace(cells.edges(file.text.read_as), warnings=_title_warnings(cells) if may_have_title else [])
    is_below = cells.lines > cells.lines[0]
    parsed = Cells.of(cells.text.filter(is_below), cells.lines[is_below]).edges(file.text.read_as)
    doubt = f"Line {cells.lines[0]} was skipped as a header. If it names nodes, set `header` to false."
    return replace(parsed, warnings=[doubt] if file.options.header is None else [])


def adjacency_table_edges(table: Table, options: ReadOptions) -> Parsed:
    """For an adjacency list in a sheet or a data frame, where empty cells fill up the rows."""
    refuse_weights_and_times(options, "An adjacency list")
    height, width = len(table.lines), len(table.columns)
    by_column = pa.chunked_array([chunk for position in range(width) for chunk in table.text(position).chunks])
    by_row = by_column.take(np.arange(height * width).reshape(width, height).T.ravel())
    return replace(Cells.of(by_row, table.lines.repeat(width)).edges(table.read_as), warnings=table.warnings)


def _first_rows(file: InputFile) -> list[str]:
    return [*map(with_cells_quoted, file.first_rows)] if has_networkx_cells(file) else file.first_rows


def _split(lines: pa.ChunkedArray, numbers: Ints, separator: str) -> Cells:
    replacement = r"\1" + separator.replace("\\", "\\\\")
    return Cells.split(pc.replace_substring_regex(lines, _NODE_AND_COLON, replacement), numbers, separator)


def _has_header(cells: Cells) -> bool:
    """Whether the first cell is a word such as `node`, and is nowhere else."""
    first = cells.text[0].as_py()
    is_column_name = find_id([first]) is not None or squashed(first) in ("source", "from")
    return is_column_name and pc.sum(pc.equal(cells.text, first)).as_py() == 1


def _title_warnings(cells: Cells) -> list[str]:
    """Warn if the first line is words that are on no other."""
    if len(cells.line_lengths) < MIN_LINE_LENGTHS:
        return []
    first, others = cells.text[: cells.line_lengths[0]], cells.text[cells.line_lengths[0] :]
    if is_number(first[0].as_py()) or pc.any(pc.is_in(others, first)).as_py():
        return []
    line = cells.lines[0]
    return [f"Line {line} names no node of any other line. If it is a title or a header, set `skip_lines` to {line}."]


def _commonest_mark(rows: list[str]) -> str:
    return max(",;|\t", key=lambda mark: sum(mark in row for row in rows[:SAMPLE_LINES]))


def _infer_separator(rows: list[str]) -> str | None:
    """None if it is in doubt, as in `a b,c,d`. Names may hold spaces, so long as first and later cells both do."""
    rows = [without_quoted_cells(re.sub(_NODE_AND_COLON, "", row)) for row in rows[:SAMPLE_LINES]]
    mark = _commonest_mark(rows)
    split_rows = [[cell.strip() for cell in row.split(mark)] for row in rows if mark in row]
    if 2 * len(split_rows) > sum(mark in row or " " in row for row in rows):
        first_have_spaces = any(" " in cells[0] for cells in split_rows)
        later_have_spaces = any(" " in cell for cells in split_rows for cell in cells[1:])
        if first_have_spaces == later_have_spaces or (mark == "\t" and max(map(len, split_rows)) > 2):
            return mark
    return None if any("," in row or ";" in row for row in rows) else " "


ADJACENCY_LIST = FileFormat(
    "adjacency-list", read_edges=read_adjacency_list, extensions=("adjlist", "adj"), resembles=resembles_adjacency_list
)
