"""A log's table, with what each column is for, and the time and the session of each row."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.data.names import Names
from honestone.data.tables import Coded
from honestone.errors import InputError
from honestone.numerics.arrays import Flags, Floats, Ints
from honestone.readers.id_spelling import by_value
from honestone.readers.logs.analytics import export_with
from honestone.readers.logs.cells import EMPTY, Cells, is_placeholder
from honestone.readers.logs.columns import ColumnPlan
from honestone.readers.logs.nested import holds_lists, rows_of_items, unnest
from honestone.readers.logs.sessions import cut_sessions, without_unused_names
from honestone.readers.options import ReadOptions
from honestone.readers.tables.table import Table
from honestone.readers.tables.time_parts import joined_time
from honestone.readers.tables.times import read_times
from honestone.readers.tables.vocabulary import split_commas


@dataclass(frozen=True)
class EventTable:
    table: Table
    plan: ColumnPlan
    placeholders: list[str]
    times: Floats  # NaN for a row that has none
    end_times: Floats  # the same, unless a row is a whole session
    time_format: str | None
    sessions: Coded  # EMPTY for a row that has none

    @classmethod
    def of(cls, table: Table, options: ReadOptions) -> Self:
        export = export_with(table.labels)
        table = unnest(table, export.json_columns if export else ())
        plan, placeholders = ColumnPlan.of(table, options, export), split_commas(options.placeholders)
        if options.numeric_ids:
            for position in plan.id_columns:
                table = table.with_column(position, by_value(table.text(position)))
        times, time_format = _read_times(table, plan.time, placeholders, options.time_format)
        end_times = times
        if plan.end_time:
            end_times = np.fmax(times, _read_times(table, plan.end_time, placeholders, options.time_format)[0])

        sessions = _read_session_ids(table, plan.session, placeholders)
        lacks_id = sessions.codes == EMPTY
        if plan.keys and lacks_id.any():
            keys = [Cells.read(table.text(position), placeholders) for position in plan.keys]
            if plan.keys_are_inferred and plan.user is not None:  # an event sent by a server has only a login
                logins = Cells.read(table.text(plan.user), placeholders)
                keys.append(replace(logins, codes=np.where(keys[0].codes == EMPTY, logins.codes, EMPTY)))
            cut = cut_sessions(keys, np.where(lacks_id, times, np.nan), options.session_gap_minutes)
            sessions = _first_filled(sessions, cut)
        if (sessions.codes == EMPTY).all():
            raise InputError("No row of the log has a session.")
        return cls(table, plan, placeholders, times, end_times, time_format, without_unused_names(sessions))

    @property
    def has_session(self) -> Flags:
        return self.sessions.codes != EMPTY  # type: ignore[no-any-return]

    @property
    def labels(self) -> dict[str, str]:
        """Of the columns that may be attributes, by their types."""
        return {name: self.table.label(position) for name, position in self.plan.attributes.items()}

    def cells(self, position: int) -> tuple[Cells, Coded]:
        """A column's cells in the rows that have a session, and the session of each. A list gives one for each item."""
        column, sessions = self.table.columns[position], self.sessions.codes
        if holds_lists(column):
            text, sessions = pc.list_flatten(column).cast(pa.string()), sessions[rows_of_items(column)]
        else:
            text = self.table.text(position)
        kept = sessions != EMPTY
        return Cells.read(text, self.placeholders).of_rows(kept), Coded(sessions[kept], self.sessions.names)

    def keys(self) -> dict[str, Coded]:
        """Each session's keys as the file has them, placeholders included, so that a join on them finds its rows."""
        row_of_session: Ints = np.empty(len(self.sessions.names), int)  # any one, since all have the same keys
        row_of_session[self.sessions.codes[self.has_session]] = np.flatnonzero(self.has_session)
        keys = {}
        for position in self.key_columns:
            cells = self.table.text(position).cast(pa.large_string()).take(row_of_session)
            names, (codes,) = Names.encode(cells)
            keys[self.table.label(position)] = Coded(np.where(pc.equal(cells, "").to_numpy(), EMPTY, codes), names)
        return keys

    @property
    def key_columns(self) -> list[int]:
        """The columns that tell the sessions apart, where no one column has their ids."""
        return self.plan.session if len(self.plan.session) > 1 else [] if self.plan.session else self.plan.keys

    @property
    def warnings(self) -> list[str]:
        table, warnings = self.table, []
        if not self.has_session.all():
            first = f"{table.line_noun.lower()} {table.lines[self.has_session.argmin()]}"
            count = np.count_nonzero(~self.has_session)
            warnings.append(f"{count} rows have no session, and were skipped. The first is {first}.")
        return warnings + [
            f"Spaces around the ids in column {table.label(position)!r} were trimmed, so a join on that column will "
            "miss rows. The table `rows` has the visitor of every row."
            for position in self.key_columns or self.plan.session
            if position in table.trimmed
        ]


def _read_times(
    table: Table, positions: list[int], placeholders: list[str], time_format: str | None
) -> tuple[Floats, str | None]:
    """Each row's time, or NaN if a part of it is missing; and how the times were read."""
    if positions:
        missing = np.any([is_placeholder(table.text(position), placeholders) for position in positions], axis=0)
        if not missing.all():
            return read_times(joined_time(table, positions, time_format), 0, missing, time_format)
    return np.full(len(table.lines), np.nan), None


def _read_session_ids(table: Table, positions: list[int], placeholders: list[str]) -> Coded:
    """An id of several parts has dots between them, and is missing if any part is."""
    if not positions:
        return Coded(np.full(len(table.lines), EMPTY, np.int32), Names.encode()[0])
    parts = [table.text(position) for position in positions]
    if len(parts) == 1:
        return Cells.read(parts[0], placeholders)
    lacks_a_part = np.any([is_placeholder(part, placeholders) for part in parts], axis=0)
    return Cells.read(pc.if_else(lacks_a_part, "", pc.binary_join_element_wise(*parts, ".")), placeholders)


def _first_filled(first: Coded, second: Coded) -> Coded:
    names, new_codes = Names.encode(*(pa.chunked_array([column.names.to_arrow()]) for column in (first, second)))
    from_first, from_second = (
        np.append(new_code, EMPTY)[column.codes]  # the code EMPTY indexes the appended item
        for new_code, column in zip(new_codes, (first, second), strict=True)
    )
    return Coded(np.where(from_first != EMPTY, from_first, from_second).astype(np.int32), names)
