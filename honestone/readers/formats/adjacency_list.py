"""Adjacency lists: each line has a node, then its neighbours."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.errors import InputError
from honestone.readers.file_format import FileFormat, InputFile
from honestone.readers.parsed import Parsed
from honestone.readers.tables.edge_times import refuse_times
from honestone.readers.tables.table import Table

MIN_LINE_LENGTHS = 3  # lines of only one or two lengths are more likely an edge list
MIN_SHARE_WITH_A_LINE = 0.9  # the share of the neighbours that must begin a line themselves

_COMMENT = r"^\s*(#|%)"
_NODE_AND_COLON = r"^(\s*\S+):(\s|$)"  # as in `a: b c`


def resembles_adjacency_list(file: InputFile) -> bool:
    """Whether the lines vary in length, each begins with a different node, and the neighbours have lines too."""
    if any("," in line or ";" in line for line in file.first_lines[-5:]):
        return False
    rows = [line.split() for line in file.first_lines if line.strip()[:1] not in ("", "#", "%")]
    if len({len(row) for row in rows}) < MIN_LINE_LENGTHS:
        return False
    nodes = {row[0] for row in rows}
    neighbours = [cell for row in rows for cell in row[1:]]
    neighbours_with_a_line = sum(neighbour in nodes for neighbour in neighbours)
    return len(nodes) == len(rows) and neighbours_with_a_line > MIN_SHARE_WITH_A_LINE * len(neighbours)


def read_adjacency_list(file: InputFile) -> Parsed:
    text, options = file.text, file.options
    refuse_times(options.time_column, "An adjacency list")
    if options.weight_column:
        raise InputError("An adjacency list has no weights. Leave `weight_column` out.")
    lines = text.lines()
    kept_lines = np.flatnonzero(~pc.match_substring_regex(lines, _COMMENT).to_numpy())
    kept_lines = kept_lines[kept_lines >= (options.skip_lines or 0)]
    rows = _split(lines.take(kept_lines), options.separator)

    cells = pc.utf8_trim_whitespace(pc.list_flatten(rows))
    filled = pc.not_equal(cells, "").to_numpy()
    row_of_id = np.arange(len(rows)).repeat(pc.list_value_length(rows).to_numpy())[filled]
    ids = Table(["node"], [cells.filter(filled)], lines=kept_lines[row_of_id] + 1).ids(0)

    begins_row = np.diff(row_of_id, prepend=-1) > 0
    first_of_same_row = np.flatnonzero(begins_row)[np.cumsum(begins_row) - 1]
    sources, targets = ids.take(first_of_same_row[~begins_row]), ids.filter(~begins_row)
    return Parsed(sources, targets, text.read_as, nodes=ids.filter(begins_row))


def _split(lines: pa.ChunkedArray, separator: str | None) -> pa.ChunkedArray:
    """A list of cells for each line."""
    lines = pc.replace_substring_regex(lines, _NODE_AND_COLON, r"\1" + (separator or " "))
    if separator is None:
        for mark in ",;":
            if pc.any(pc.match_substring(lines, mark)).as_py():
                raise InputError(f"The lines hold {mark!r}, which may or may not set nodes apart. Set `separator`.")
    return pc.ascii_split_whitespace(lines) if separator in (None, " ") else pc.split_pattern(lines, separator)


ADJACENCY_LIST = FileFormat(
    "adjacency-list", read_edges=read_adjacency_list, extensions=("adjlist", "adj"), resembles=resembles_adjacency_list
)
