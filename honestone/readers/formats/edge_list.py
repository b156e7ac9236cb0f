"""Edge lists: tables with an edge on each row."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import pyarrow.compute as pc

from honestone.errors import InputError
from honestone.readers.file_format import FileFormat, InputFile
from honestone.readers.formats.edge_ends import choose_ends
from honestone.readers.formats.edge_hints import explain_uneven_rows, other_kind_hints, with_hints
from honestone.readers.formats.first_row import without_row_of_counts, without_ruler
from honestone.readers.formats.networkx_cells import quote_networkx_cells
from honestone.readers.formats.other_tables import node_table_warnings
from honestone.readers.formats.triples import is_header_of_triples
from honestone.readers.id_checks import two_kinds_warnings
from honestone.readers.options import ReadOptions
from honestone.readers.parsed import COLUMN_OPTIONS, Parsed
from honestone.readers.report import ReadAs
from honestone.readers.tables.delimited import RowWidthError
from honestone.readers.tables.edge_times import read_edge_times
from honestone.readers.tables.header import ExpectedColumns
from honestone.readers.tables.numbers import read_weights
from honestone.readers.tables.table import MAX_COLUMNS_SHOWN, SAMPLE_ROWS, Table
from honestone.readers.tables.text_table import text_pieces
from honestone.readers.tables.time_hints import unnamed_time_warnings
from honestone.readers.tables.vocabulary import (
    find_ends,
    is_number,
    names_a_time,
    split_commas,
    words,
)

_SAYS_DIRECTED = re.compile(r"\b(directed|asym)\b", re.IGNORECASE)  # in the comments of SNAP and KONECT


class EdgeColumns(NamedTuple):
    """By their positions."""

    source: int
    target: int
    weight: int | None
    time: list[int]


def read_delimited(file: InputFile, expected: ExpectedColumns) -> Table:
    [table] = delimited_pieces(file, expected, piece_bytes=None)
    return table


def delimited_pieces(file: InputFile, expected: ExpectedColumns, piece_bytes: int | None) -> Iterator[Table]:
    if not file.options.is_log:
        quote_networkx_cells(file)
    try:
        yield from text_pieces(file.text, file.options, expected, piece_bytes)
    except RowWidthError as error:
        raise InputError(explain_uneven_rows(file, error) if file.may_have_any_layout else str(error)) from None


def edge_columns(options: ReadOptions) -> ExpectedColumns:
    """A header has the columns that the user named, or else a pair such as `source` and `target`."""
    named = [words(name) for name in (options.source_column, options.target_column) if name and not name.isdigit()]
    time_names = [words(name) for name in split_commas(options.time_column) if not name.isdigit()]

    def is_header(cells: Sequence[str]) -> bool:
        if time_names and len(cells) > 2 and all(name in map(words, cells) for name in time_names):
            return True
        if named:
            return all(name in map(words, cells) for name in named)
        return find_ends(cells) is not None or is_header_of_triples(cells)

    return ExpectedColumns(is_header, min_columns=2)


def choose_columns(table: Table, options: ReadOptions) -> EdgeColumns:
    weight = table.find(options.weight_column) if options.weight_column else None
    time = table.find_each(options.time_column)
    return EdgeColumns(*choose_ends(table, options, weight, time), weight, time)


def edge_list_edges(table: Table, options: ReadOptions) -> Parsed:
    try:
        source, target, weight, time = choose_columns(table, options)
        table = without_ruler(table, source, target)
        if table.read_as.header is False and options.skip_lines is None:
            table = without_row_of_counts(table, source, target)
        doubts = [] if _is_said_to_list_edges(options) else node_table_warnings(table, source, target)
        if {source, target, weight} & set(time):
            raise InputError("The time must be a different column from the source, the target and the weight.")
        if len({source, target, weight}) < 3:
            raise InputError("The source, the target and the weight must be different columns. Name each one.")
        sources, targets = (table.ids(end, may_be_empty=bool(options.null_ids)) for end in (source, target))
    except InputError as error:
        raise with_hints(error, table, options) from None
    weights = None if weight is None else read_weights(table, weight, options.decimal)

    unused = [position for position in range(len(table.columns)) if position not in (source, target, weight, *time)]
    warnings = [*table.warnings, *doubts, *_ignored_column_warnings(table, source, target, weight, unused)]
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


def _is_said_to_list_edges(options: ReadOptions) -> bool:
    return any(getattr(options, name) for name in (*COLUMN_OPTIONS, "source_type", "format"))


def _ignored_column_warnings(
    table: Table, source: int, target: int, weight: int | None, unused: list[int]
) -> list[str]:
    ignored = [repr(table.label(position)) for position in unused[:MAX_COLUMNS_SHOWN] if table.is_filled(position)]
    if not ignored:
        return []
    sentences = [
        f"Edges were read from columns {table.label(source)!r} and {table.label(target)!r}.",
        f"These were ignored: {', '.join(ignored)}.",
        *(["If one holds weights, `weight_column` keeps them."] if weight is None else []),
        *other_kind_hints(table),
    ]
    return [" ".join(sentences)]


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


EDGE_LIST = FileFormat("edge-list", read_table=read_delimited)
