"""Undo what a spreadsheet does to a server's log that is opened in it and saved again as text.

It splits each line into cells, at a separator of its own or at the log's spaces, and writes them with new quotes.
"""

from collections.abc import Callable
from functools import partial

import pyarrow as pa
import pyarrow.compute as pc

SHEET_SEPARATORS = "\t,;"
MIN_MATCHING_SHARE = 0.5  # of a file's first lines, for it to be in a log's format

Restore = Callable[[pa.ChunkedArray], pa.ChunkedArray]


def cells_of(lines: pa.ChunkedArray, separator: str) -> pa.ChunkedArray:
    """A list for each line, of its cells less their quotes and padding."""
    if not pc.any(pc.match_substring_regex(lines, '"|  |\t | \t')).as_py():
        return pc.split_pattern(lines, separator)
    return pc.split_pattern(pc.utf8_slice_codeunits(_a_cell_a_line(lines, separator), 0, -1), "\n")


def way_to_restore(sample: pa.ChunkedArray, pattern: str) -> Restore | None:
    """What makes most of these lines match the log's pattern, if anything does. As a rule they match as they are."""

    def fits(lines: pa.ChunkedArray) -> bool:
        return bool((pc.mean(pc.match_substring_regex(lines, pattern)).as_py() or 0) >= MIN_MATCHING_SHARE)

    if fits(sample):
        return lambda lines: lines
    ways = [
        partial(way, separator=mark) for way in (_joined_where_split, _joined_by_spaces) for mark in SHEET_SEPARATORS
    ]
    fitting = [way for way in ways if fits(way(sample[:1])) and fits(way(sample))]  # a header makes it a table
    # A wrong separator may fit too, and leaves the sheet's quotes in.
    return min(fitting, key=lambda way: pc.sum(pc.binary_length(way(sample))).as_py(), default=None)


def _a_cell_a_line(lines: pa.ChunkedArray, separator: str) -> pa.ChunkedArray:
    cell = rf' *(?:"((?:[^"]|"")*)"|([^{separator}]*?)) *{separator}'
    ended = pc.binary_join_element_wise(lines, "", separator)
    return pc.replace_substring(pc.replace_substring_regex(ended, cell, "\\1\\2\n"), '""', '"')


def _joined_where_split(lines: pa.ChunkedArray, separator: str) -> pa.ChunkedArray:
    """The sheet took the commas in `(KHTML, like Gecko)` for separators."""
    cell = rf'(?:"((?:[^"]|"")*)"|([^{separator}]*)){separator}'
    unquoted = pc.replace_substring_regex(pc.binary_join_element_wise(lines, "", separator), cell, rf"\1\2{separator}")
    return pc.utf8_rtrim(pc.replace_substring(unquoted, '""', '"'), separator)


def _joined_by_spaces(lines: pa.ChunkedArray, separator: str) -> pa.ChunkedArray:
    """The sheet had a column for each field. The first with a space is the request, and the quotes begin there."""
    halves = pc.extract_regex(_a_cell_a_line(lines, separator), r"(?s)^(?P<bare>(?:[^ \n]*\n)*)(?P<quoted>.*)")
    bare, quoted = halves.flatten()
    quoted = pc.replace_substring_regex(pc.replace_substring_regex(quoted, r'\\?"', r'\\"'), "([^\n]*)\n", r'"\1" ')
    return pc.binary_join_element_wise(pc.replace_substring(bare, "\n", " "), quoted, "")
