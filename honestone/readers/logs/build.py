"""The steps from a table of events to a graph of sessions and their values."""

from dataclasses import replace

import numpy as np
import pyarrow.compute as pc

from honestone.data.tables import Coded
from honestone.data.weblog import Log
from honestone.errors import InputError
from honestone.numerics.arrays import Flags, Floats
from honestone.readers.logs.attributes import Attribute, choose_attributes
from honestone.readers.logs.cells import EMPTY, Cells, is_placeholder
from honestone.readers.logs.column_report import describe_columns, omission_warnings
from honestone.readers.logs.columns import ColumnPlan
from honestone.readers.logs.session_graph import link_sessions_to_values, preview_edges
from honestone.readers.logs.sessions import (
    cut_sessions,
    nobody_logged_in,
    people_logged_in,
    starts_and_ends,
    without_unused_names,
)
from honestone.readers.options import ReadOptions
from honestone.readers.parsed import Loaded
from honestone.readers.report import ReadAs
from honestone.readers.tables.dates import SECONDS_PER_DAY
from honestone.readers.tables.table import Table
from honestone.readers.tables.times import read_times
from honestone.readers.tables.vocabulary import split_commas


def load_log(table: Table, options: ReadOptions) -> Loaded:
    plan = ColumnPlan.of(table, options)
    placeholders = split_commas(options.placeholders)

    def cells(position: int) -> Cells:
        return Cells.read(table.text(position), placeholders)

    # Put each event in a session, and drop the events that have none.
    times, time_format = _event_times(table, plan.time, placeholders, options.time_format)
    keys = {table.label(position): cells(position) for position in plan.keys}
    if plan.keys:
        sessions = cut_sessions(list(keys.values()), times, options.session_gap_minutes)
    else:
        sessions = cells(plan.session or 0)
    has_session = sessions.codes != EMPTY
    warnings = [*table.warnings, *_check_sessions(table, has_session)]
    sessions = without_unused_names(Coded(sessions.codes[has_session], sessions.names))
    starts, ends = starts_and_ends(sessions, times[has_session])

    if plan.user is None:
        people = nobody_logged_in(sessions)
    else:
        people, login_warnings = people_logged_in(sessions, cells(plan.user).of_rows(has_session))
        warnings += login_warnings

    candidates = {
        name: Attribute.of(cells(position).of_rows(has_session), sessions) for name, position in plan.attributes.items()
    }
    days = np.nan_to_num(np.fmax.reduce(ends) - np.fmin.reduce(starts)) / SECONDS_PER_DAY
    attributes = choose_attributes(candidates, plan, people.codes, days)
    warnings += plan.warnings + omission_warnings(candidates, attributes)

    graph, visits = link_sessions_to_values(sessions.names, attributes)
    row_of_session = np.empty(len(sessions.names), int)  # any one of its rows, since they all have the same keys
    row_of_session[sessions.codes] = np.flatnonzero(has_session)
    log = Log(
        ids=sessions.names,
        starts=starts,
        ends=ends,
        events=np.bincount(sessions.codes).astype(np.int32),
        people=people,
        visits=visits,
        attributes=list(attributes),
        left_out=[name for name in candidates if name not in attributes],
        meanings={meaning: name for meaning, name in plan.meanings.items() if name in attributes},
        keys={label: Coded(key.codes[row_of_session], key.names) for label, key in keys.items()},
    )
    columns = describe_columns(table.labels, plan, candidates, attributes)
    read_as = ReadAs(format="table") | table.read_as | ReadAs(time_format=time_format, columns=columns)
    return Loaded.of(replace(graph, log=log), preview_edges(graph), read_as, warnings)


def _event_times(
    table: Table, positions: list[int], placeholders: list[str], time_format: str | None
) -> tuple[Floats, str | None]:
    """Each event's time or NaN, and how the times were read. A date and a clock time may be two columns."""
    if positions:
        columns = [table.text(position) for position in positions]
        missing = is_placeholder(columns[0], placeholders)
        if not missing.all():
            joined = pc.binary_join_element_wise(*columns, " ")
            time_table = replace(table, names=[table.label(positions[0])], columns=[joined])
            return read_times(time_table, 0, missing, time_format)
    return np.full(len(table.lines), np.nan), None


def _check_sessions(table: Table, has_session: Flags) -> list[str]:
    """Refuse a log with no sessions, and warn of rows that have none."""
    if not has_session.any():
        raise InputError("No row of the log has a session.")
    if has_session.all():
        return []
    first = f"{table.line_noun.lower()} {table.lines[has_session.argmin()]}"
    return [f"{np.count_nonzero(~has_session)} rows have no session, and were skipped. The first is {first}."]
