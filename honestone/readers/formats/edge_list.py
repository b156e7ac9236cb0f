"""Edge lists: tables with an edge on each row. The work is to find which two columns hold the ends."""

import re
from collections.abc import Sequence
from itertools import combinations

import pyarrow.compute as pc

from honestone.errors import InputError
from honestone.readers.file_format import FileFormat, InputFile
from honestone.readers.id_checks import two_kinds_warnings
from honestone.readers.options import ReadOptions
from honestone.readers.parsed import Parsed
from honestone.readers.report import ReadAs
from honestone.readers.tables.edge_times import read_edge_times
from honestone.readers.tables.header import ExpectedColumns
from honestone.readers.tables.numbers import read_weights
from honestone.readers.tables.table import MAX_COLUMNS_SHOWN, SAMPLE_ROWS, Table
from honestone.readers.tables.text_table import read_text_table
from honestone.readers.tables.time_hints import unnamed_time_warnings
from honestone.readers.tables.vocabulary import (
    belongs_in_a_log,
    describes_edge,
    find_ends,
    is_number,
    may_be_row_numbers,
    names_a_time,
    split_commas,
    words,
)

MAX_CANDIDATE_COLUMNS = 20  # ends that no name points to are looked for only among the first columns

_SAYS_DIRECTED = re.compile(r"\b(directed|asym)\b", re.IGNORECASE)  # in the comments of SNAP and KONECT


def read_delimited(file: InputFile, expected: ExpectedColumns) -> Table:
    return read_text_table(file.text, file.options, expected)


def edge_columns(options: ReadOptions) -> ExpectedColumns:
    """A header has the columns that the user named, or else a pair such as `source` and `target`."""
    named = [words(name) for name in (options.source_column, options.target_column) if name and not name.isdigit()]
    time_names = [words(name) for name in split_commas(options.time_column) if not name.isdigit()]

    def is_header(cells: Sequence[str]) -> bool:
        if time_names and len(cells) > 2 and all(name in map(words, cells) for name in time_names):
            return True
        if named:
            return all(name in map(words, cells) for name in named)
        return find_ends(cells) is not None

    return ExpectedColumns(is_header, min_columns=2)


def edge_list_edges(table: Table, options: ReadOptions) -> Parsed:
    weight = table.find(options.weight_column) if options.weight_column else None
    time = table.find_each(options.time_column)
    try:
        source, target = _choose_ends(table, options, weight, time)
        if {source, target, weight} & set(time):
            raise InputError("The time must be a different column from the source, the target and the weight.")
        if len({source, target, weight}) < 3:
            raise InputError("The source, the target and the weight must be different columns. Name each one.")
        sources, targets = (table.ids(end, may_be_empty=bool(options.null_ids)) for end in (source, target))
    except InputError as error:
        raise type(error)(f"{error}{_hint_for_logs(table)}") from None
    weights = None if weight is None else read_weights(table, weight, options.decimal)

    unused = [position for position in range(len(table.columns)) if position not in (source, target, weight, *time)]
    warnings = [*table.warnings, *_ignored_column_warnings(table, source, target, weight, unused)]
    if not options.time_column:
        inferred_ends = [
            end for end, name in ((source, options.source_column), (target, options.target_column)) if not name
        ]
        ends_named_as_times = [end for end in inferred_ends if table.names and names_a_time(table.names[end])]
        warnings += unnamed_time_warnings(table, [*unused[:MAX_COLUMNS_SHOWN], *ends_named_as_times])
    header_was_guessed = options.header is None and table.read_as.header is not None
    if header_was_guessed:
        warnings += _header_warnings(table, source, target)
    # Columns such as `user` and `item` may hold different kinds of thing, whose ids are equal only by chance.
    may_be_two_kinds = table.names and find_ends([table.names[source], table.names[target]]) is None
    if may_be_two_kinds and not options.source_type:
        is_also_target = pc.is_in(sources, targets[:SAMPLE_ROWS].unique())
        if pc.any(is_also_target).as_py():
            warnings.append(
                f"Columns {table.label(source)!r} and {table.label(target)!r} share ids, and each shared id is one "
                "node. If they are different kinds of thing, set `source_type` and `target_type`."
            )
    if not table.names and not options.source_type:
        warnings += two_kinds_warnings(table, sources, targets)

    read_as = table.read_as | ReadAs(source_column=table.label(source), target_column=table.label(target))
    if weight is not None:
        read_as |= ReadAs(weight_column=table.label(weight))
    marked_directed = any(_SAYS_DIRECTED.search(comment) for comment in table.comments)
    parsed = Parsed(sources, targets, read_as, warnings, weights=weights, marked_directed=marked_directed)
    if not options.time_column:
        return parsed
    return parsed.with_times(read_edge_times(table, time, options.time_format, options.decimal))


def _choose_ends(table: Table, options: ReadOptions, weight: int | None, time: list[int]) -> tuple[int, int]:
    """The positions of the source and target columns. Any that the user did not name is inferred."""
    source = table.find(options.source_column) if options.source_column else None
    target = table.find(options.target_column) if options.target_column else None
    if source is not None and target is not None:
        return source, target
    names_but_time = ["" if position in time else name for position, name in enumerate(table.names or [])]
    first, second = find_ends(names_but_time) or _infer_ends_from_values(table, weight, time)
    if source is not None:
        return source, (second if second != source else first)
    if target is not None:
        return (first if first != target else second), target
    return first, second


def _infer_ends_from_values(table: Table, weight: int | None, time: list[int]) -> tuple[int, int]:
    """The first two columns that could hold nodes. The table is refused if its values point to another pair."""
    positions = [position for position in range(len(table.columns)) if position not in time][:MAX_CANDIDATE_COLUMNS]
    if len(positions) < 2:
        raise InputError(f"An edge needs two columns beside its time. The columns are {table.listing()}.")
    if len(positions) == 2:
        return positions[0], positions[1]
    values = {position: set(table.sample(position)) - {""} for position in positions}
    candidates = [
        position
        for position in positions
        if values[position] and position != weight and not _cannot_hold_nodes(table, position)
    ]
    if time and table.names:  # nor is a second time, such as `updated_at`, an end
        candidates = [position for position in candidates if not names_a_time(table.names[position])]
    if len(candidates) >= 2:
        first, second = candidates[:2]
        text_columns = [position for position in candidates if not table.is_numeric(position)]
        some_pair_overlaps = any(values[one] & values[other] for one, other in combinations(text_columns, 2))
        if values[first] & values[second] or not some_pair_overlaps:
            return first, second
    labels = ", ".join(repr(table.label(position)) for position in positions)
    raise InputError(
        f"It is unclear which of the columns {labels} are the two ends of an edge. "
        "Name them with `source_column` and `target_column`."
    )


def _cannot_hold_nodes(table: Table, position: int) -> bool:
    """Whether a column numbers the rows, or is named as a fact about the edge."""
    if table.names is None:
        return position == 0 and table.counts_up(0) and not (table.is_numeric(1) or table.is_numeric(2))
    name = table.names[position]
    return describes_edge(name) or not name or (position == 0 and may_be_row_numbers(name) and table.counts_up(0))


def _ignored_column_warnings(
    table: Table, source: int, target: int, weight: int | None, unused: list[int]
) -> list[str]:
    ignored = [repr(table.label(position)) for position in unused[:MAX_COLUMNS_SHOWN] if table.is_filled(position)]
    if not ignored:
        return []
    hint_for_weights = " If one holds weights, `weight_column` keeps them." if weight is None else ""
    return [
        f"Edges were read from columns {table.label(source)!r} and {table.label(target)!r}. "
        f"These were ignored: {', '.join(ignored)}.{hint_for_weights}{_hint_for_logs(table)}"
    ]


def _header_warnings(table: Table, source: int, target: int) -> list[str]:
    """Warn if the header's names are nodes too, or if the first edge's ends appear on no other row."""
    ends = [table.columns[source], table.columns[target]]

    def occurrences(cell: str) -> int:
        return sum(pc.sum(pc.equal(column, cell)).as_py() or 0 for column in ends)

    if table.names:
        cells = [table.names[source], table.names[target]]
        if any(map(occurrences, cells)):
            return [f"{cells} was read as the header, yet names a node too. If it is an edge, set `header` to false."]
        return []
    cells = [column[0].as_py() for column in ends]
    if len(table.lines) > 1 and not any(map(is_number, cells)) and sum(map(occurrences, cells)) == len(cells):
        return [f"Line {table.lines[0]}, {cells}, was read as an edge. If it is a header, set `header` to true."]
    return []


def _hint_for_logs(table: Table) -> str:
    names = table.names or []
    if find_ends(names) or not any(map(belongs_in_a_log, names)):
        return ""
    return " The file was read as edges. If it is a web log, give `session_column` or `session_by`."


EDGE_LIST = FileFormat("edge-list", read_table=read_delimited)
