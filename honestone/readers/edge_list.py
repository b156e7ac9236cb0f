"""A table with an edge on each row: find the two ends among its columns."""

import re
from collections.abc import Sequence
from itertools import combinations

import pyarrow.compute as pc

from honestone.errors import InputError
from honestone.readers.header import Purpose
from honestone.readers.options import ReadOptions
from honestone.readers.parsed import Parsed
from honestone.readers.table import Table
from honestone.readers.vocabulary import describes_edge, find_ends, is_number, numbers_rows, words

SAMPLE_ROWS = 1000


def edge_purpose(options: ReadOptions) -> Purpose:
    given = [words(name) for name in (options.source_column, options.target_column) if name and not name.isdigit()]

    def recognises(cells: Sequence[str]) -> bool:
        return all(name in map(words, cells) for name in given) if given else find_ends(cells) is not None

    return Purpose(recognises, least_columns=2)


def edges_of(table: Table, options: ReadOptions) -> Parsed:
    source, target = _choose_ends(table, options)
    sources, targets = table.ids(source), table.ids(target)
    warnings = [*table.warnings]

    ignored = [
        repr(table.label(position))
        for position, column in enumerate(table.columns)
        if position not in (source, target) and pc.any(pc.not_equal(column, "")).as_py()
    ]
    if ignored:
        warnings.append(
            f"Edges were read from columns {table.label(source)!r} and {table.label(target)!r}. "
            f"Other columns, and any weights in them, were ignored: {', '.join(ignored[:50])}."
        )
    if options.header is None:
        warnings += _doubts_about_header(table, source, target)
    unlike_names = table.names and find_ends([table.names[source], table.names[target]]) is None
    if unlike_names and pc.any(pc.is_in(targets[:SAMPLE_ROWS], sources)).as_py():
        warnings.append(
            f"Columns {table.label(source)!r} and {table.label(target)!r} share ids, and each shared id is one node."
        )

    read_as = {"source_column": table.label(source), "target_column": table.label(target)}
    marked = any(re.search(r"\b(directed|asym)\b", comment, re.IGNORECASE) for comment in table.comments)
    return Parsed(sources, targets, table.read_as | read_as, warnings, marked_directed=marked)


def _choose_ends(table: Table, options: ReadOptions) -> tuple[int, int]:
    source, target = (name and table.find(name) for name in (options.source_column, options.target_column))
    if isinstance(source, int) and isinstance(target, int):
        if source == target:
            raise InputError("`source_column` and `target_column` name the same column. An edge needs two.")
        return source, target
    first, second = find_ends(table.names or []) or _likely_ends(table)
    if isinstance(source, int):
        return source, second if second != source else first
    if isinstance(target, int):
        return first if first != target else second, target
    return first, second


def _likely_ends(table: Table) -> tuple[int, int]:
    """The first two columns that could hold nodes, unless the values point to another pair."""
    if len(table.columns) == 2 and not (table.names and numbers_rows(table.names[0]) and not table.names[0]):
        return 0, 1
    samples = [column[:SAMPLE_ROWS].to_pylist() for column in table.columns[:20]]
    textual = [position for position, values in enumerate(samples) if any(v and not is_number(v) for v in values)]
    candidates = [position for position, values in enumerate(samples) if any(values)]
    if table.names:
        candidates = [position for position in candidates if not describes_edge(table.names[position])]
    counts_up = any(samples[0] == [str(start + row) for row in range(len(samples[0]))] for start in (0, 1))
    if (
        numbers_rows(table.names[0]) and (counts_up or not table.names[0])
        if table.names
        else counts_up and textual[:2] == [1, 2]
    ):
        candidates = [position for position in candidates if position != 0]

    def share_values(pair: Sequence[int]) -> bool:
        return bool(set(samples[pair[0]]) & set(samples[pair[1]]) - {""})

    rivals = [pair for pair in combinations(candidates, 2) if share_values(pair) and set(pair) <= set(textual)]
    if len(candidates) < 2 or (rivals and not share_values(candidates)):
        columns = ", ".join(repr(table.label(position)) for position in range(len(samples)))
        raise InputError(
            f"It is unclear which of the columns {columns} are the two ends of an edge. "
            "Name them with `source_column` and `target_column`."
        )
    return candidates[0], candidates[1]


def _doubts_about_header(table: Table, source: int, target: int) -> list[str]:
    """A header's words should not be nodes, and an edge's ends usually come again."""
    ends = [table.columns[source], table.columns[target]]

    def occurrences(cell: str) -> int:
        return sum(pc.sum(pc.equal(column, cell)).as_py() or 0 for column in ends)

    if table.names:
        cells = [table.names[source], table.names[target]]
        if any(map(occurrences, cells)):
            return [f"{cells} was read as the header, yet names a node too. If it is an edge, set `header` to false."]
        return []
    cells = [column[0].as_py() for column in ends]
    if len(table.lines) > 1 and not any(map(is_number, cells)) and sum(map(occurrences, cells)) == 2:
        return [f"Line {table.lines[0]}, {cells}, was read as an edge. If it is a header, set `header` to true."]
    return []
