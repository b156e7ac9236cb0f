"""What one day's result hands on to the next: recent visitors' sessions, as digests."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from honestone.data.graph import Graph
from honestone.numerics.arrays import Flags, Ints
from honestone.tasks.stitching.sessions import Sessions

DAY = 86400
SESSIONS_KEPT = 16  # of each visitor, beside those in the newest log
SAME_SESSION_SECONDS = 3600  # an id that returns after a longer pause has been used again


@dataclass(frozen=True)
class Timeline:
    """A log's sessions among those that are remembered, in order of time."""

    sessions: Sessions
    places: Ints  # of the log's own sessions, in the order of their ids
    is_new: Flags  # whether a session has no visitor yet

    @classmethod
    def of(cls, graph: Graph, memory: dict[str, Any] | None, lookback_days: float) -> Self:
        earlier = Sessions(**memory) if memory else None
        today = Sessions.of(graph, clock=earlier.seen.max() + DAY if earlier else 0)
        sessions, is_new = today, np.ones(len(today), bool)
        if earlier:
            earlier = earlier.take(np.flatnonzero(_last_seen(earlier) >= today.born.min() - lookback_days * DAY))
            today, again, before = _recognise(today, earlier)
            sessions = today.followed_by(earlier.take(np.setdiff1d(np.arange(len(earlier)), before)))
            is_new = np.arange(len(sessions)) < len(today)
            is_new[again] = False
        order = np.lexsort((sessions.keys, np.where(np.isnan(sessions.starts), sessions.seen, sessions.starts)))
        return cls(sessions.take(order), np.argsort(order)[: len(today)].astype(np.int32), is_new[order])

    @property
    def positions(self) -> Ints:
        """Each session's position in the log; -1 if it is only remembered."""
        positions = np.full(len(self.sessions), -1, np.int32)
        positions[self.places] = np.arange(len(self.places))
        return positions

    def remember(self, stitched: Sessions, lookback_days: float) -> dict[str, Any]:
        """`stitched` is these sessions with their visitors settled."""
        recent = _last_seen(stitched) >= stitched.seen.max() - lookback_days * DAY
        # Whatever else is forgotten of a visitor, who they are is not: a logged-in session comes first.
        order = np.lexsort((-stitched.seen, stitched.visitors))
        rank = np.empty(len(order), int)
        rank[order] = np.arange(len(order)) - np.searchsorted(stitched.visitors[order], stitched.visitors[order])
        logged_in = order[stitched.people[order] != 0]
        rank[logged_in[np.unique(stitched.visitors[logged_in], return_index=True)[1]]] = 0
        return vars(stitched.take(np.flatnonzero(recent & ((rank < SESSIONS_KEPT) | (self.positions >= 0)))))


def _last_seen(sessions: Sessions) -> Any:
    visitors, own = np.unique(sessions.visitors, return_inverse=True)
    latest = np.full(len(visitors), -np.inf)
    np.maximum.at(latest, own, sessions.seen)
    return latest[own]


def _recognise(today: Sessions, earlier: Sessions) -> tuple[Sessions, Ints, Ints]:
    """A session that runs over midnight, or a log that is sent again, keeps its visitor. Also gives where they are."""
    newest_first = np.argsort(-earlier.seen, kind="stable")
    _, again, before = np.intersect1d(today.keys, earlier.keys[newest_first], return_indices=True)
    before = newest_first[before]
    pause = np.maximum(today.starts[again] - earlier.ends[before], earlier.starts[before] - today.ends[again])
    again, before = again[~(pause > SAME_SESSION_SECONDS)], before[~(pause > SAME_SESSION_SECONDS)]
    inherited = {name: getattr(today, name).copy() for name in ("visitors", "born", "people")}
    for name, values in inherited.items():
        values[again] = getattr(earlier, name)[before]
    inherited["people"] = np.where(today.people != 0, today.people, inherited["people"])
    return replace(today, **inherited), again, before
