"""The tables that users download."""

import pyarrow as pa

from honestone.data.names import Names
from honestone.data.tables import Coded, Table
from honestone.data.weblog import Log
from honestone.numerics.arrays import Array, Floats
from honestone.tasks.stitching.summary import REASONS
from honestone.tasks.stitching.visitors import Assignment


def make_tables(log: Log, assignment: Assignment) -> dict[str, Table]:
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
    return {
        "visitors": {"session": session_column, "visitor": visitor_column, "known": assignment.is_known},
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
        "sessions": sessions | key_columns,
    }


def _timestamps(seconds: Floats) -> Array:
    return (seconds * 1000).round().astype("datetime64[ms]")
