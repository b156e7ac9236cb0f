"""From joins to visitors with lasting ids, and the tables that show them."""

from dataclasses import dataclass, replace
from typing import Any, Literal, get_args

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.data.digests import hexadecimal
from honestone.data.names import Names
from honestone.data.tables import Coded, Table
from honestone.data.weblog import Log
from honestone.kernels.joins import join
from honestone.numerics.arrays import Flags, Floats, Ints
from honestone.tasks.stitching.memory import Timeline
from honestone.tasks.stitching.sessions import SEVERAL, Sessions, chains

Reason = Literal["earlier log", "identifier", "login", "model"]
REASONS: tuple[Reason, ...] = get_args(Reason)
LARGEST_SHOWN = 10


@dataclass(frozen=True)
class Joins:
    reason: Reason
    pairs: Ints
    scores: Floats | float = 1.0
    to_known: bool = True  # whether they may give a session to a known person


@dataclass(frozen=True)
class Visitors:
    sessions: Sessions  # with their visitors settled
    tables: dict[str, Table]
    index: dict[str, Any]
    summary: dict[str, Any]


def settle(timeline: Timeline, log: Log, inferred: list[Joins]) -> Visitors:
    """Logins come first, then earlier visitors, then what was inferred. A join of two known people is passed over."""
    sessions, everyone = timeline.sessions, np.arange(len(timeline.sessions))
    given = [
        Joins("login", chains(everyone, sessions.people)),
        Joins("earlier log", chains(everyone, np.where(timeline.is_new, 0, sessions.visitors))),
    ]
    tried = given + inferred
    pairs = np.vstack([joins.pairs for joins in tried])
    reasons = np.repeat([REASONS.index(joins.reason) for joins in tried], [len(joins.pairs) for joins in tried])
    scores = np.concatenate([np.broadcast_to(joins.scores, len(joins.pairs)) for joins in tried])
    to_known = np.repeat([joins.to_known for joins in tried], [len(joins.pairs) for joins in tried])
    allowed = _allowed(pairs, to_known, sessions.people)
    groups, joined = join(pairs[allowed], sessions.people)
    made = allowed[joined]

    stitched, retired = _name(timeline, groups)
    ids, (own, *merged) = Names.encode(*map(_shown, (stitched.visitors[timeline.places], *retired)))
    known = np.bincount(groups, (sessions.people != 0) & (sessions.people != SEVERAL))[groups[timeline.places]] > 0
    visitor_of = np.full(len(sessions), -1, np.int32)
    visitor_of[groups[timeline.places]] = own

    ends = timeline.positions[pairs[made]]
    made = made[(ends >= 0).any(axis=1)]
    made = made[np.argsort(visitor_of[groups[pairs[made, 0]]], kind="stable")]
    matched = np.where(timeline.positions[pairs[made, 1:]] >= 0, pairs[made, ::-1], pairs[made])  # the log's own first
    reason_names, _ = Names.encode(pa.chunked_array([REASONS]))
    tables: dict[str, Table] = {
        "visitors": {"session": Coded.each_of(log.ids), "visitor": Coded(own, ids), "known": known},
        "matches": {
            "session": Coded(timeline.positions[matched[:, 0]], log.ids),
            "other_session": Coded(timeline.positions[matched[:, 1]], log.ids),
            "visitor": Coded(visitor_of[groups[matched[:, 0]]], ids),
            "score": scores[made].round(6),
            "reason": Coded(reasons[made], reason_names),
        },
        "merges": {"visitor": Coded(merged[0], ids), "merged_into": Coded(merged[1], ids)},
        "sessions": {
            "session": Coded.each_of(log.ids),
            "visitor": Coded(own, ids),
            "start": _times(log.starts),
            "end": _times(log.ends),
            "events": log.events,
        },
    }
    tables["sessions"] |= {f"key_{name}" if name in tables["sessions"] else name: key for name, key in log.keys.items()}

    sizes = np.bincount(own, minlength=len(ids))
    members = timeline.places.argsort().astype(np.int32)
    members = members[np.argsort(own[members], kind="stable")]
    starts = np.cumulative_sum(sizes, include_initial=True)
    summary = {
        "sessions": len(own),
        "visitors": int(np.count_nonzero(sizes)),
        "returning_visitors": len(np.intersect1d(groups[timeline.places], groups[~timeline.is_new])),
        "merges": len(merged[0]),
        "joins": {reason: int(np.count_nonzero(reasons[made] == code)) for code, reason in enumerate(REASONS)},
        "largest_visitors": [
            {
                "visitor": ids[at],
                "sessions": int(sizes[at]),
                "known": bool(known[members[starts[at]]]),
                "session": log.ids[members[starts[at]]],
            }
            for at in np.argsort(-sizes, kind="stable")[: min(LARGEST_SHOWN, np.count_nonzero(sizes))]
        ],
    }
    index: dict[str, Any] = {
        "places": timeline.places,
        "people": sessions.people,
        "members": members,
        "starts": starts,
        "matched": matched,
    }
    # To show what a session shares with the earlier one that it was joined to.
    earlier = sessions.take(matched[timeline.positions[matched[:, 1]] < 0, 1])
    lengths = np.zeros(len(matched), int)
    lengths[timeline.positions[matched[:, 1]] < 0] = np.diff(earlier.indptr)
    index["earlier"] = {"indptr": np.cumulative_sum(lengths, include_initial=True), "values": earlier.values}
    return Visitors(stitched, tables, index, summary)


def _allowed(pairs: Ints, to_known: Flags, people: Ints) -> Ints:
    uncontested = (people[pairs] != SEVERAL).all(axis=1)
    groups, _ = join(pairs[uncontested & to_known], people)
    known = np.bincount(groups, people != 0)[groups] > 0
    return np.flatnonzero(uncontested & (to_known | ~known[pairs].any(axis=1)))


def _name(timeline: Timeline, groups: Ints) -> tuple[Sessions, Ints]:
    """Give each group its oldest id. Also returns the earlier ids that this ends, above those that replace them."""
    sessions, old = timeline.sessions, np.flatnonzero(~timeline.is_new)
    # An earlier visitor is split if new logins show it to be two people. Its id stays with its first session.
    _, first, own = np.unique(sessions.visitors[old], return_index=True, return_inverse=True)
    split = old[groups[old] != groups[old[first[own]]]]
    claims, is_new = sessions.visitors.copy(), timeline.is_new.copy()
    claims[split], is_new[split] = sessions.keys[split], True

    order = np.lexsort((claims, sessions.born, is_new, groups))
    oldest = order[np.searchsorted(groups[order], groups)]
    stitched = replace(sessions, visitors=claims[oldest], born=sessions.born[oldest])
    ended = ~is_new & (claims != stitched.visitors)
    return stitched, np.unique([claims[ended], stitched.visitors[ended]], axis=1)


def _shown(visitors: Ints) -> pa.ChunkedArray:
    return pc.utf8_replace_slice(hexadecimal(visitors), 0, 0, "v_")


def _times(seconds: Floats) -> Any:
    return (seconds * 1000).round().astype("M8[ms]")
