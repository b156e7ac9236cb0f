"""The tables that users download."""

import numpy as np
import pyarrow as pa

from honestone.data.names import Names
from honestone.data.tables import Coded, Table
from honestone.data.weblog import Log
from honestone.numerics.arrays import Array, Floats, Ints, stable_order
from honestone.tasks.stitching.logins import login_column
from honestone.tasks.stitching.people.attribution import Attribution
from honestone.tasks.stitching.robots import robot_flags
from honestone.tasks.stitching.sessions import Sessions
from honestone.tasks.stitching.summary import REASONS
from honestone.tasks.stitching.timeline import Timeline
from honestone.tasks.stitching.visitors import Assignment, id_text


def make_tables(log: Log, assignment: Assignment, logins: Coded) -> dict[str, Table]:
    """All but `likely_people`. `logins` is that of each session's visitor."""
    visitor_ids, matches = assignment.ids, assignment.matches
    session_column, visitor_column = Coded.each_of(log.ids), Coded(assignment.visitors, visitor_ids)
    reason_names, _ = Names.encode(pa.chunked_array([REASONS]))
    sessions: Table = {
        "session": session_column,
        "visitor": visitor_column,
        "start": _timestamps(log.starts),
        "end": _timestamps(log.ends),
        "events": log.events,
    }
    key_columns = {f"key_{name}" if name in sessions else name: column for name, column in log.keys.items()}
    sessions |= key_columns
    sessions.setdefault("person", logins)
    sessions.setdefault("robot", robot_flags(log))
    return {
        "visitors": {
            "session": session_column,
            "visitor": visitor_column,
            "known": assignment.is_known,
            "person": logins,
            "robot": robot_flags(log),
        },
        "matches": {
            "session": Coded(matches.positions[:, 0].copy(), log.ids),
            "other_session": Coded(matches.positions[:, 1].copy(), log.ids),
            "visitor": Coded(matches.visitors, visitor_ids),
            "score": matches.scores.round(6),
            "reason": Coded(matches.reasons, reason_names),
        },
        "merges": {
            "visitor": Coded(assignment.retired, visitor_ids),
            "merged_into": Coded(assignment.merged_into, visitor_ids),
        },
        "sessions": sessions,
    }


def likely_people(log: Log, timeline: Timeline, stitched: Sessions, logins: Names, found: Attribution | None) -> Table:
    """By session, and then likeliest first. `stitched` is the timeline's sessions with their final visitors."""
    positions: Ints = np.empty(0, np.int32)
    places, probabilities = positions, positions.astype(float)
    if found:
        order = stable_order(timeline.positions[found.places])
        ordered_rows, ranks = np.nonzero(found.people[order] >= 0)
        rows = order[ordered_rows]
        positions, probabilities = timeline.positions[found.places[rows]], found.probabilities[rows, ranks]
        places = found.directory.sessions[found.directory.starts[found.people[rows, ranks]]]
    distinct_places, codes = np.unique(places, return_inverse=True)
    visitor_ids, (visitors,) = Names.encode(id_text(stitched.visitors[distinct_places]))
    return {
        "session": Coded(positions, log.ids),
        "person": login_column(logins, stitched.people[places]),
        "probability": probabilities,
        "visitor": Coded(visitors[codes], visitor_ids),
    }


def _timestamps(seconds: Floats) -> Array:
    return (seconds * 1000).round().astype("datetime64[ms]")
