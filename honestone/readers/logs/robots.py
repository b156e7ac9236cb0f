"""Find the sessions of robots, and which of them are one robot's."""

import re
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.data.digests import combine, digests_of
from honestone.numerics.arrays import Flags, Ints
from honestone.readers.logs.agents import Agents
from honestone.readers.logs.attributes import Attribute
from honestone.readers.logs.event_table import EventTable
from honestone.readers.logs.nested import holds_lists, rows_of_items
from honestone.readers.tables.vocabulary import squashed

# Crawlers do not log in. If more of their sessions than this do, under several logins, a name is not one visitor.
MAX_SHARE_WITH_RIVAL_LOGINS = 0.1

# A pattern for a column's name, without case or punctuation, and one for the cells by which it marks a robot.
_MARKS = (
    (r"(.*is)?(ro)?bot|(.*is)?(crawler|spider)|.*spiderorrobot|.*botdetection\d*bot", r"^(true|t|1|yes|y)$"),
    (r"brtype|brfamily|.*(agent|device|browser|visitor|traffic)(type|class|category)", r"^((ro)?bot|spider|crawler)\b"),
    (r"derivedcontexts|contexts.*spidersandrobots\d*", r'"spider_?or_?robot"\s*:\s*true'),  # Snowplow's, as JSON
)


@dataclass(frozen=True)
class Robots:
    is_robot: Flags  # for each session
    columns: list[int]  # those that could mark a robot
    ids: Ints | None = None  # as `Log.robots`
    programs: Ints | None = None

    def told_apart(self, agents: Agents | None, machine: Attribute | None, people: Ints) -> Self:
        """A crawler is one robot wherever it comes from. A script is one robot for each agent and machine.

        `machine` is the address, or failing that an identifier.
        """
        programs: Ints = np.zeros(len(people), np.int64)
        machines = crawlers = programs
        if agents:
            commonest = agents.attribute.commonest_values()
            programs, crawlers = _at(digests_of(agents.attribute.values), commonest), _at(agents.crawlers, commonest)
        if machine:
            machines = _at(digests_of(machine.values), machine.commonest_values())
        ids = np.where(machines != 0, combine(programs, machines), 0)
        if not _logins_split_crawlers(crawlers, people):
            ids = np.where(crawlers != 0, crawlers, ids)
        programs = np.where(crawlers != 0, crawlers, programs)
        return replace(self, ids=ids * self.is_robot, programs=programs * self.is_robot)


def find_robots(events: EventTable, agents: Agents | None) -> Robots | None:
    """A session is a robot's if most of its agents are, or the log marks most of its events. None if nothing tells."""
    is_robot, columns = _marked_by_columns(events)
    if agents:
        visits = agents.attribute.visits
        is_robot |= 2 * (visits @ agents.is_robot.astype(int)) > visits.sum(axis=1)
        columns.append(agents.position)
    return Robots(is_robot, columns) if columns else None


def _at(digests: Ints, values: Ints) -> Ints:
    return np.append(digests, 0)[values]  # the code EMPTY indexes the appended 0


def _marked_by_columns(events: EventTable) -> tuple[Flags, list[int]]:
    """The sessions in which the log itself marks most events as a robot's, and the columns that can do so."""
    table, columns = events.table, []
    is_marked = np.zeros(len(table.lines), bool)
    for position, label in enumerate(table.labels):
        mark = next((mark for name, mark in _MARKS if re.fullmatch(name, squashed(label))), None)
        if mark is None or position in table.nested:
            continue
        columns.append(position)
        column = table.columns[position]
        if holds_lists(column):
            is_marked[rows_of_items(column)[_matches(pc.list_flatten(column), mark)]] = True
        else:
            is_marked |= _matches(table.text(position), mark)
    sessions = events.sessions.codes[events.has_session]
    return 2 * np.bincount(sessions, is_marked[events.has_session]) > np.bincount(sessions), columns


def _matches(cells: pa.ChunkedArray, pattern: str) -> Flags:
    return np.asarray(pc.match_substring_regex(cells, pattern, ignore_case=True), bool)


def _logins_split_crawlers(crawlers: Ints, people: Ints) -> bool:
    is_logged_in = (crawlers != 0) & (people >= 0)
    crawler_of_login, _ = np.unique([crawlers[is_logged_in], people[is_logged_in]], axis=1)
    names, login_counts = np.unique(crawler_of_login, return_counts=True)
    with_rivals = np.isin(crawlers[is_logged_in], names[login_counts > 1])
    return bool(with_rivals.sum() > MAX_SHARE_WITH_RIVAL_LOGINS * np.count_nonzero(crawlers))
