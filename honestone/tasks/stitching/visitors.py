"""Turn groups of joined sessions into visitors, whose ids last from one log to the next."""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.data.digests import hexadecimal
from honestone.data.names import Names
from honestone.numerics.arrays import Array, Flags, Floats, Ints, stable_order
from honestone.tasks.stitching.joins import Grouping, JoinBatch, make_joins
from honestone.tasks.stitching.sessions import NOBODY, Sessions, is_one_person
from honestone.tasks.stitching.timeline import Timeline


@dataclass(frozen=True)
class Matches:
    """The joins that touch this log, sorted by visitor. The first session of each is in this log."""

    places: Ints  # of the two sessions, in the timeline
    positions: Ints  # of the two sessions, in the log; -1 for a session of an earlier log
    visitors: Ints
    reasons: Ints
    scores: Floats


@dataclass(frozen=True)
class Assignment:
    """The log's sessions, assigned to visitors. A visitor is given as its position in `ids`."""

    ids: Names  # of the log's visitors, and of the retired ones
    visitors: Ints  # of each session in the log
    people: Ints  # for each session in the log, the digest of its visitor's login, or NOBODY
    members: Ints  # the log's sessions, sorted by visitor and then by time
    starts: Ints  # where each visitor begins in `members`
    returning_count: int  # visitors that an earlier log had too
    retired: Ints  # earlier visitors that were merged into another
    merged_into: Ints
    matches: Matches
    sessions: Sessions  # the whole timeline, with each session's final visitor

    @property
    def is_known(self) -> Flags:
        return is_one_person(self.people)

    @property
    def sizes(self) -> Ints:
        return np.diff(self.starts)


def assign_visitors(timeline: Timeline, inferred: list[JoinBatch]) -> Assignment:
    grouping = make_joins(timeline, inferred)
    groups_in_log = grouping.groups[timeline.places]
    is_logged_in, person_of_group = is_one_person(timeline.sessions.people), np.full(len(grouping.groups), NOBODY)
    person_of_group[grouping.groups[is_logged_in]] = timeline.sessions.people[is_logged_in]

    sessions, retired_digests, successor_digests = _give_oldest_ids(timeline, grouping.groups)
    ids, (visitors, retired, merged_into) = Names.encode(
        id_text(sessions.visitors[timeline.places]), id_text(retired_digests), id_text(successor_digests)
    )
    visitor_of_group = np.full(len(sessions), -1, np.int32)
    visitor_of_group[groups_in_log] = visitors

    by_time = timeline.positions[timeline.positions >= 0]
    return Assignment(
        ids=ids,
        visitors=visitors,
        people=person_of_group[groups_in_log],
        members=by_time[stable_order(visitors[by_time])],
        starts=np.cumulative_sum(np.bincount(visitors, minlength=len(ids)), include_initial=True),
        returning_count=len(np.intersect1d(groups_in_log, grouping.groups[~timeline.is_new])),
        retired=retired,
        merged_into=merged_into,
        matches=_matches_in_log(grouping, timeline.positions, visitor_of_group),
        sessions=sessions,
    )


def _give_oldest_ids(timeline: Timeline, groups: Ints) -> tuple[Sessions, Ints, Ints]:
    """Give each group its oldest visitor id. Also returns the earlier ids that this retires, and their successors."""
    sessions, earlier = timeline.sessions, np.flatnonzero(~timeline.is_new)
    # An earlier visitor is split if new logins show it to be two people. Its id stays with its first session.
    _, first_of_visitor, visitor_numbers = np.unique(sessions.visitors[earlier], return_index=True, return_inverse=True)
    first_sessions = earlier[first_of_visitor[visitor_numbers]]
    split_off = earlier[groups[earlier] != groups[first_sessions]]
    proposed_ids, is_new = sessions.visitors.copy(), timeline.is_new.copy()
    proposed_ids[split_off] = sessions.keys[split_off]
    is_new[split_off] = True

    # Within a group, ids that are in use come first, and the oldest of those.
    oldest = _least_of_each_group(groups, is_new, sessions.born, proposed_ids)[groups]
    final_ids = proposed_ids[oldest]
    is_retired = ~is_new & (proposed_ids != final_ids)
    retired, successors = np.unique([proposed_ids[is_retired], final_ids[is_retired]], axis=1)
    return replace(sessions, visitors=final_ids, born=sessions.born[oldest]), retired, successors


def _least_of_each_group(groups: Ints, *keys: Array) -> Ints:
    """The member of each group with the least first key. Each later key breaks the ties that are left."""
    members = np.arange(len(groups))
    for key in keys:
        least = np.empty(len(groups), key.dtype)
        least[groups[members]] = key[members]
        np.minimum.at(least, groups[members], key[members])
        members = members[key[members] == least[groups[members]]]
    chosen = np.empty(len(groups), np.int64)
    chosen[groups[members]] = members
    return chosen


def _matches_in_log(grouping: Grouping, positions: Ints, visitor_of_group: Ints) -> Matches:
    visitors = visitor_of_group[grouping.groups[grouping.pairs[:, 0]]]
    rows = np.flatnonzero((positions[grouping.pairs] >= 0).any(axis=1))
    rows = rows[stable_order(visitors[rows])]
    pairs = grouping.pairs[rows]
    second_is_in_log = positions[pairs[:, 1:]] >= 0
    places = np.where(second_is_in_log, pairs[:, ::-1], pairs)
    return Matches(places, positions[places], visitors[rows], grouping.reasons[rows], grouping.scores[rows])


def id_text(digests: Ints) -> pa.ChunkedArray:
    return pc.utf8_replace_slice(hexadecimal(digests), 0, 0, "v_")
