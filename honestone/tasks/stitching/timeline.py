"""A log's sessions together with those remembered from earlier logs, and which of them to remember next."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from honestone.data.graph import Graph
from honestone.numerics.arrays import Flags, Floats, Ints, stable_order
from honestone.tasks.stitching.robots import with_robot_ids
from honestone.tasks.stitching.sessions import DAY, NOBODY, Sessions, log_of

SESSIONS_KEPT = 16  # of each visitor, beside those in the newest log
SAME_SESSION_SECONDS = 3600  # a session id that returns after a longer pause names a new session


@dataclass(frozen=True)
class Timeline:
    """A session has a place here, in order of time, and a position in its log, in order of id."""

    sessions: Sessions
    places: Ints  # for each position in the log
    is_new: Flags  # for each place, whether the session has no visitor yet
    is_robot: Flags  # for each place. It is not known for a session that is only remembered

    @classmethod
    def of(cls, graph: Graph, remembered: Sessions | None, lookback_days: float) -> Self:
        # A log with no times is taken to be from the day after the last.
        current = Sessions.of(graph, default_time=remembered.seen.max() + DAY if remembered else 0)
        current = with_robot_ids(current, log_of(graph))
        sessions, is_new = current, np.ones(len(current), bool)
        if remembered:
            remembered = _dated_before(remembered, current)
            is_recent = _visitor_last_seen(remembered) >= current.born.min() - lookback_days * DAY
            earlier = remembered.take(np.flatnonzero(is_recent))
            in_current, in_earlier = _repeated_sessions(current, earlier)
            current = _inherit_visitors(current, earlier, in_current, in_earlier)
            sessions = current.followed_by(earlier.take(np.setdiff1d(np.arange(len(earlier)), in_earlier)))
            is_new = np.arange(len(sessions)) < len(current)
            is_new[in_current] = False
        times = np.where(np.isnan(sessions.starts), sessions.seen, sessions.starts)
        order = np.lexsort((sessions.keys, times))
        places, is_robot = stable_order(order)[: len(current)].astype(np.int32), np.zeros(len(order), bool)
        if (flagged := log_of(graph).is_robot) is not None:
            is_robot[places] = flagged
        return cls(sessions.take(order), places, is_new[order], is_robot)

    def without_robots(self) -> Sessions:
        """A robot's session keeps its place, and has no values or events for a model to learn from."""
        if not self.is_robot.any():
            return self.sessions
        sessions = self.sessions.with_visits(np.where(self.is_robot[self.sessions.rows], 0, self.sessions.visits))
        return replace(sessions, events=np.where(self.is_robot, 0, sessions.events))

    @property
    def is_anonymous_robot(self) -> Flags:
        return self.is_robot & (self.sessions.people == NOBODY)  # type: ignore[no-any-return]

    @cached_property
    def positions(self) -> Ints:
        """For each place, the position in the log; -1 for a session that is only remembered."""
        positions = np.full(len(self.sessions), -1, np.int32)
        positions[self.places] = np.arange(len(self.places))
        return positions

    def sessions_to_remember(self, stitched: Sessions, lookback_days: float) -> Sessions:
        """`stitched` is the timeline's sessions with their final visitors."""
        is_recent = _visitor_last_seen(stitched) >= stitched.seen.max() - lookback_days * DAY
        order = np.lexsort((-stitched.seen, stitched.visitors))
        sorted_visitors = stitched.visitors[order]
        rank = np.empty(len(order), int)  # within its visitor, newest first
        rank[order] = np.arange(len(order)) - np.searchsorted(sorted_visitors, sorted_visitors)
        # A visitor's newest logged-in session is always kept, since it says who they are.
        logged_in = order[stitched.people[order] != NOBODY]
        _, newest = np.unique(stitched.visitors[logged_in], return_index=True)
        rank[logged_in[newest]] = 0
        is_recent &= ~self.is_anonymous_robot  # its id needs no memory, and the next log would take it for a person
        return stitched.take(np.flatnonzero(is_recent & ((rank < SESSIONS_KEPT) | (self.positions >= 0))))


def _dated_before(remembered: Sessions, current: Sessions) -> Sessions:
    """Logs in which no time was read are taken to end the day before the first that has times."""
    if np.isnan(current.starts).all() or not np.isnan(remembered.starts).all():
        return remembered
    shift = current.born.min() - DAY - remembered.seen.max()
    return replace(remembered, born=remembered.born + shift, seen=remembered.seen + shift)


def _visitor_last_seen(sessions: Sessions) -> Floats:
    """For each session, when its visitor was last seen."""
    visitors, visitor_of_session = np.unique(sessions.visitors, return_inverse=True)
    last_seen = np.full(len(visitors), -np.inf)
    np.maximum.at(last_seen, visitor_of_session, sessions.seen)
    return last_seen[visitor_of_session]


def _repeated_sessions(current: Sessions, earlier: Sessions) -> tuple[Ints, Ints]:
    """The rows of the sessions that are in both, because they ran over midnight or their log was sent again."""
    newest_first = np.argsort(-earlier.seen, kind="stable")
    _, in_current, in_earlier = np.intersect1d(current.keys, earlier.keys[newest_first], return_indices=True)
    in_earlier = newest_first[in_earlier]
    pause = np.maximum(
        current.starts[in_current] - earlier.ends[in_earlier], earlier.starts[in_earlier] - current.ends[in_current]
    )
    is_same = np.isnan(pause) | (pause <= SAME_SESSION_SECONDS)
    return in_current[is_same], in_earlier[is_same]


def _inherit_visitors(current: Sessions, earlier: Sessions, in_current: Ints, in_earlier: Ints) -> Sessions:
    """A repeated session keeps its visitor, and its login unless it has a new one."""
    visitors, born, people = current.visitors.copy(), current.born.copy(), current.people.copy()
    visitors[in_current] = earlier.visitors[in_earlier]
    born[in_current] = earlier.born[in_earlier]
    people[in_current] = np.where(people[in_current] != NOBODY, people[in_current], earlier.people[in_earlier])
    return replace(current, visitors=visitors, born=born, people=people)
