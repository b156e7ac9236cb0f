"""The steps from a table of events to a graph of sessions and their values."""

from dataclasses import replace

import numpy as np

from honestone.data.tables import Coded
from honestone.data.weblog import Log, Rows
from honestone.readers.id_checks import twin_number_warnings
from honestone.readers.logs.column_report import describe_columns, omission_warnings, robot_warnings
from honestone.readers.logs.columns import node_types
from honestone.readers.logs.doubts import key_warnings, time_warnings
from honestone.readers.logs.event_table import EventTable
from honestone.readers.logs.session_graph import link_sessions_to_values, preview_edges
from honestone.readers.logs.sessions import nobody_logged_in, people_logged_in, starts_and_ends
from honestone.readers.logs.survey import Survey
from honestone.readers.options import ReadOptions
from honestone.readers.parsed import Loaded
from honestone.readers.report import ReadAs
from honestone.readers.tables.dates import SECONDS_PER_DAY
from honestone.readers.tables.table import Table


def load_log(table: Table, options: ReadOptions) -> Loaded:
    events = EventTable.of(table, options)
    plan, has_session = events.plan, events.has_session
    sessions = Coded(events.sessions.codes[has_session], events.sessions.names)
    starts, ends = starts_and_ends(sessions, events.times[has_session], events.end_times[has_session])
    warnings = [*table.warnings, *events.warnings, *time_warnings(events, options), *key_warnings(events)]
    if plan.user is None:
        people = nobody_logged_in(sessions)
    else:
        people, login_warnings = people_logged_in(sessions, events.cells(plan.user)[0])
        warnings += login_warnings + twin_number_warnings(people.names, (), "people")
    warnings += twin_number_warnings(sessions.names, (), "sessions")

    days = np.nan_to_num(np.fmax.reduce(ends) - np.fmin.reduce(starts)) / SECONDS_PER_DAY
    survey = Survey.of(events, people.codes, days)
    warnings += plan.warnings + omission_warnings(survey) + robot_warnings(survey)

    graph, visits = link_sessions_to_values(sessions.names, survey.kept)
    identifiers = [name for name, meaning in survey.meanings.items() if meaning == "identifier"]
    log = Log(
        ids=sessions.names,
        starts=starts,
        ends=ends,
        events=np.bincount(sessions.codes).astype(np.int32),
        people=people,
        visits=visits,
        attributes=list(survey.kept),
        left_out=[
            name for name in [*survey.candidates, *_inferred_columns(events, options)] if name not in survey.kept
        ],
        meanings={meaning: name for name, meaning in reversed(survey.meanings.items())},  # so the first identifier wins
        keys=events.keys(),
        other_identifiers=identifiers[1:],
        browser_family=survey.family if survey.family in survey.kept else None,
        is_robot=survey.robots.is_robot if survey.robots else None,
        robots=survey.robots.ids if survey.robots else None,
        programs=survey.robots.programs if survey.robots else None,
        rows=Rows(table.lines.astype(np.uint32), events.sessions.codes),
        read_options=options.model_dump(exclude_defaults=True),
    )
    read_as = ReadAs(format="table") | table.read_as
    read_as |= ReadAs(time_format=events.time_format, columns=describe_columns(events, survey))
    if plan.export:
        read_as |= ReadAs(export=plan.export.name)
    if survey.robots:
        read_as |= ReadAs(robot_sessions=int(survey.robots.is_robot.sum()))
    return Loaded.of(replace(graph, log=log), preview_edges(graph), read_as, warnings)


def _inferred_columns(events: EventTable, options: ReadOptions) -> list[str]:
    """The types of the columns that were given another part unasked. An older model may have them as attributes."""
    plan = events.plan
    positions = [*plan.end_time, *events.table.nested, *([] if options.time_column else plan.time)]
    if plan.user is not None and not options.user_column:
        positions.append(plan.user)
    return list(node_types(events.table.labels, positions))
