"""A table with an edge on each row: find the two ends among its columns."""

import re
from collections.abc import Sequence
from itertools import combinations

import pyarrow.compute as pc

from honestone.errors import InputError
from honestone.readers.options import ReadOptions
from honestone.readers.parsed import Parsed
from honestone.readers.tables.header import Purpose
from honestone.readers.tables.numbers import read_weights
from honestone.readers.tables.table import SAMPLE_ROWS, Table
from honestone.readers.tables.vocabulary import (
    belongs_in_a_log,
    describes_edge,
    find_ends,
    is_number,
    numbers_rows,
    words,
)


def edge_purpose(options: ReadOptions) -> Purpose:
    given = [words(name) for name in (options.source_column, options.target_column) if name and not name.isdigit()]

    def recognises(cells: Sequence[str]) -> bool:
        return all(name in map(words, cells) for name in given) if given else find_ends(cells) is not None

    return Purpose(recognises, least_columns=2)


def edges_of(table: Table, options: ReadOptions) -> Parsed:
    weight = table.find(options.weight_column) if options.weight_column else None
    try:
        source, target = _choose_ends(table, options, weight)
        if len({source, target, weight}) < 3:
            raise InputError("The source, the target and the weight must be different columns. Name each one.")
        sources, targets = table.ids(source), table.ids(target)
    except InputError as error:
        raise type(error)(f"{error}{_hint_for_logs(table)}") from None
    weights = None if weight is None else read_weights(table, weight, options.decimal)

    warnings = [*table.warnings]
    others = [position for position in range(len(table.columns)) if position not in (source, target, weight)]
    if ignored := [repr(table.label(position)) for position in others[:50] if table.is_filled(position)]:
        warnings.append(
            f"Edges were read from columns {table.label(source)!r} and {table.label(target)!r}. "
            f"These were ignored: {', '.join(ignored)}."
            + (" If one holds weights, `weight_column` keeps them." if weight is None else "")
            + _hint_for_logs(table)
        )
    if options.header is None and "header" in table.read_as:
        warnings += _doubts_about_header(table, source, target)
    unlike_names = table.names and find_ends([table.names[source], table.names[target]]) is None
    if unlike_names and not options.source_type and pc.any(pc.is_in(sources, targets[:SAMPLE_ROWS].unique())).as_py():
        warnings.append(
            f"Columns {table.label(source)!r} and {table.label(target)!r} share ids, and each shared id is one node. "
            "If they are different kinds of thing, set `source_type` and `target_type`."
        )

    used = {"source_column": source, "target_column": target, "weight_column": weight}
    read_as = table.read_as | {name: table.label(position) for name, position in used.items() if position is not None}
    marked = any(re.search(r"\b(directed|asym)\b", comment, re.IGNORECASE) for comment in table.comments)
    return Parsed(sources, targets, read_as, warnings, weights=weights, marked_directed=marked)


def _hint_for_logs(table: Table) -> str:
    names = table.names or []
    if find_ends(names) or not any(map(belongs_in_a_log, names)):
        return ""
    return " The file was read as edges. If it is a web log, give `session_column` or `session_by`."


def _choose_ends(table: Table, options: ReadOptions, weight: int | None) -> tuple[int, int]:
    source, target = (table.find(name) if name else None for name in (options.source_column, options.target_column))
    if source is not None and target is not None:
        return source, target
    first, second = find_ends(table.names or []) or _likely_ends(table, weight)
    if source is not None:
        return source, second if second != source else first
    if target is not None:
        return first if first != target else second, target
    return first, second


def _likely_ends(table: Table, weight: int | None) -> tuple[int, int]:
    """The first two columns that could hold nodes, unless the values point to another pair."""
    if len(table.columns) == 2:
        return 0, 1
    values = [set(table.sample(position)) - {""} for position in range(min(len(table.columns), 20))]
    candidates = [
        position
        for position, distinct in enumerate(values)
        if distinct and position != weight and not _is_beside_the_point(table, position)
    ]

    def share_values(pair: Sequence[int]) -> bool:
        return bool(values[pair[0]] & values[pair[1]])

    textual = [position for position in candidates if not table.is_numeric(position)]
    if len(candidates) < 2 or (not share_values(candidates) and any(map(share_values, combinations(textual, 2)))):
        columns = ", ".join(repr(table.label(position)) for position in range(len(values)))
        raise InputError(
            f"It is unclear which of the columns {columns} are the two ends of an edge. "
            "Name them with `source_column` and `target_column`."
        )
    return candidates[0], candidates[1]


def _is_beside_the_point(table: Table, position: int) -> bool:
    """Whether a column numbers the rows, or is named as a fact about the edge."""
    if table.names is None:
        return position == 0 and table.counts_up(0) and not (table.is_numeric(1) or table.is_numeric(2))
    name = table.names[position]
    return describes_edge(name) or not name or (position == 0 and numbers_rows(name) and table.counts_up(0))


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
