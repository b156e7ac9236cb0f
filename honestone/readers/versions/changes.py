"""Read a version's changes as its parent was read: the new edges, the pairs to remove, and the time `since`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import pyarrow as pa

from honestone.data.origin import Origin
from honestone.errors import InputError, NoRowsError, OptionError
from honestone.readers.detect import edges_in_file, edges_in_table, format_of, table_in_file
from honestone.readers.file_format import InputFile
from honestone.readers.files.source import unpacked
from honestone.readers.formats.adjacency_matrix import is_adjacency_matrix
from honestone.readers.formats.edge_list import edge_columns, edge_list_edges
from honestone.readers.options import ReadLimits, ReadOptions
from honestone.readers.parsed import COLUMN_OPTIONS, Parsed
from honestone.readers.report import ReadAs
from honestone.readers.tables.edge_times import read_edge_times
from honestone.readers.tables.header import ExpectedColumns
from honestone.readers.tables.numbers import holds_numbers
from honestone.readers.tables.table import MAX_COLUMNS_SHOWN, Table
from honestone.readers.tables.times import read_iso
from honestone.readers.tables.vocabulary import find_ends, sounds_like_a_column, split_commas
from honestone.readers.versions.options import time_format_for

Source = TypeVar("Source")

_END_OPTIONS = ("source_column", "target_column")
_SAME_FIELDS = "Give each edge what the parent's edges have"


@dataclass(frozen=True)
class Tuples:
    """Edges that came with no header, as in JSON. Their columns are `source`, `target`, `weight` and `time`."""

    table: Table
    may_have_more: bool = False  # whether a weight or a time that the parent lacks is only warned of


@dataclass(frozen=True)
class Changes:
    """All are optional. The service sends this to a child process, so it must pickle."""

    # A function gives the edges of something that is no table, such as a matrix.
    edges: Path | Table | Tuples | Callable[[ReadOptions], Parsed] | None = None
    remove: Path | Table | Tuples | None = None
    since: str | None = None
    tables: Mapping[str, Path | Table] = field(default_factory=dict)  # `nodes`, `features` and `labels`
    options: Mapping[str, Any] = field(default_factory=dict)  # those of `ReadOptions` that were given
    file_name: str | None = None  # the original name of `edges`, if that is a copy
    limits: ReadLimits = field(default_factory=ReadLimits)


def refuse_without_parent(**changes: object) -> None:
    for name, change in changes.items():
        if change is not None:
            raise OptionError(f"`{name}` changes an earlier graph. Give that as `parent`, or leave `{name}` out.")


def misfit(parent_columns: Sequence[str], columns: Sequence[str], remedy: str) -> InputError:
    def listed(names: Sequence[str]) -> str:
        return ", ".join(map(repr, names[:MAX_COLUMNS_SHOWN])) + (", ..." if len(names) > MAX_COLUMNS_SHOWN else "")

    return InputError(
        f"The columns do not fit the parent's. The parent has {listed(parent_columns)}, "
        f"and the changes have {listed(columns)}. {remedy}."
    )


def with_rows(source: Source) -> Source:
    """A file with no rows raises the same error when it is read."""
    table = source.table if isinstance(source, Tuples) else source
    if isinstance(table, Table) and len(table.lines) == 0:
        raise NoRowsError("The table has no rows.")
    return source


def read_added(changes: Changes, options: ReadOptions, origin: Origin) -> Parsed | None:
    source = with_rows(changes.edges)
    if source is None:
        return None
    if isinstance(source, Table):
        return _added_in_table(source, options, origin)
    if isinstance(source, Tuples):
        return _added_in_tuples(source, options, origin)
    if not isinstance(source, Path):
        return _checked(source(options), options)
    with _opened(source, changes.file_name, options, changes.limits) as file:
        file_format = format_of(file)
        if file_format.read_edges:
            return _checked(edges_in_file(file, file_format), options)
        return _added_in_table(table_in_file(file, file_format, _expected(options)), options, origin)


def read_removed(source: Path | Table | Tuples, options: ReadOptions, limits: ReadLimits) -> Parsed:
    """The ends are the parent's columns, or are plainly named, like `source` and `target`, or have no header."""
    source = with_rows(source)
    plain = ReadOptions(encoding=options.encoding, source_type=options.source_type, target_type=options.target_type)
    if isinstance(source, Tuples):
        return _pairs_in(source.table, plain)
    as_parent = plain.model_copy(update={name: getattr(options, name) for name in _END_OPTIONS})
    if isinstance(source, Path):
        with _opened(source, None, plain, limits) as file:
            source = table_in_file(file, format_of(file), _expected(as_parent))
    is_plain = find_ends(source.names or []) is not None
    parent_has_header = not (options.source_column or "1").isdigit()
    if _has_columns(source, as_parent) and (parent_has_header or not is_plain):
        return _pairs_in(source, as_parent)
    if parent_has_header and source.names and not is_plain:
        raise misfit(_columns_in(as_parent), source.labels, "Call the two ends as the parent does")
    return _pairs_in(source, plain)


def read_since(text: str, options: ReadOptions, origin: Origin) -> float:
    """ISO 8601, or spelled as the parent's times are."""
    cells = pa.chunked_array([[text.strip()]])
    table = Table(["since"], [cells], np.ones(1, int))
    is_number = holds_numbers(table, 0)
    if not is_number and (seconds := read_iso(cells)) is not None:
        return float(seconds[0])
    try:
        time_format = time_format_for(is_number, options, origin)
        return float(read_edge_times(table, [0], time_format, options.decimal).seconds[0])
    except InputError:
        raise OptionError(
            f"`since` is {text!r}, which is not a time. Write it like 2026-03-14T09:00Z, or as the parent's times are."
        ) from None


def _added_in_table(table: Table, options: ReadOptions, origin: Origin) -> Parsed:
    if is_adjacency_matrix(table) and not options.source_column:
        return _checked(edges_in_table(table, options), options)
    if not _has_columns(table, options):
        names = "`source_column`, `target_column`, `weight_column` or `time_column`"
        remedy = f"Give them the parent's header, or say which is which with {names}"
        if table.names is None:
            first_row = [table.sample(position)[0] for position in range(len(table.columns))]
            raise misfit(_columns_in(options), first_row, f"That is their first row, and no header. {remedy}")
        raise misfit(_columns_in(options), table.labels, remedy)
    if (options.source_column or "").isdigit() and (ends := find_ends(table.names or [])):
        # The parent had no header. This one has, and its names say more than their positions.
        options = options.model_copy(update=dict(zip(_END_OPTIONS, map(table.label, ends), strict=True)))
    if times := table.find_each(options.time_column):
        time_format = time_format_for(len(times) == 1 and holds_numbers(table, times[0]), options, origin)
        options = options.model_copy(update={"time_format": time_format})
    return edges_in_table(table, options)


def _added_in_tuples(tuples: Tuples, options: ReadOptions, origin: Origin) -> Parsed:
    needed, found = _standard_columns(options), tuples.table.labels
    if not set(needed) <= set(found) or (len(found) > len(needed) and not tuples.may_have_more):
        raise misfit(needed, found, _SAME_FIELDS)
    standard = {f"{name}_column": name for name in needed}
    added = _added_in_table(tuples.table, options.model_copy(update=standard | {"format": None}), origin)
    # These names are not reported, so the next version's file is still read by the parent's.
    return replace(added, read_as=ReadAs(**added.read_as.model_dump(include={"format", "time_format"})))


def _pairs_in(table: Table, options: ReadOptions) -> Parsed:
    """The usual warnings tell how to keep further columns, which is of no use here."""
    pairs, warnings = edge_list_edges(table, options), list(table.warnings)
    if len(table.columns) > 2:
        ends = f"{pairs.read_as.source_column!r} and {pairs.read_as.target_column!r}"
        warnings.append(f"Only columns {ends} were read. A pair loses all of its events, whatever the others say.")
    return replace(pairs, warnings=warnings)


def _checked(added: Parsed, options: ReadOptions) -> Parsed:
    """For edges that do not come from named columns."""
    found = ["source", "target", *["weight"] * (added.weights is not None), *["time"] * (added.times is not None)]
    if found != _standard_columns(options):
        raise misfit(_standard_columns(options), found, _SAME_FIELDS)
    if added.sides and not options.sides:
        raise InputError("The changes link two types of node, and the parent has one. Give a list of edges.")
    return added


def _expected(options: ReadOptions) -> ExpectedColumns:
    """Any likely header is taken as one, so that a refusal can show it."""
    of_parent = edge_columns(options)

    def is_header(cells: Sequence[str]) -> bool:
        if of_parent.is_header(cells) or find_ends(cells):
            return True
        return not (options.source_column or "1").isdigit() and all(map(sounds_like_a_column, cells))

    return replace(of_parent, is_header=is_header)


def _standard_columns(options: ReadOptions) -> list[str]:
    return ["source", "target", *["weight"] * bool(options.weight_column), *["time"] * bool(options.time_column)]


def _columns_in(options: ReadOptions) -> list[str]:
    *ends_and_weight, time = (getattr(options, name) for name in COLUMN_OPTIONS)
    return [*filter(None, ends_and_weight), *split_commas(time)]


def _has_columns(table: Table, options: ReadOptions) -> bool:
    try:
        for name in COLUMN_OPTIONS:
            table.find_each(getattr(options, name))
    except InputError:
        return False
    return True


@contextmanager
def _opened(path: Path, name: str | None, options: ReadOptions, limits: ReadLimits) -> Iterator[InputFile]:
    with unpacked(path, name or path.name, limits) as source:
        yield InputFile(source, options)
