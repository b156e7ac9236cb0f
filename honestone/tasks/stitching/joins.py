"""Which pairs of sessions are joined, and the groups that this makes. Sessions are places in the timeline."""

from dataclasses import dataclass

import numpy as np

from honestone.kernels.joins import join
from honestone.numerics.arrays import Flags, Floats, Ints
from honestone.tasks.stitching.clustering import Merges
from honestone.tasks.stitching.policy import Policy
from honestone.tasks.stitching.robots import robot_pairs
from honestone.tasks.stitching.rules import pairs_by_rule
from honestone.tasks.stitching.sessions import NOBODY, SEVERAL_PEOPLE, chain_pairs
from honestone.tasks.stitching.summary import REASONS, Reason
from honestone.tasks.stitching.timeline import Timeline


@dataclass(frozen=True)
class JoinBatch:
    """Pairs that are proposed for one reason."""

    reason: Reason
    pairs: Ints
    scores: Floats | float = 1.0
    to_known: bool = True  # whether they may give a session to a known person


@dataclass(frozen=True)
class Grouping:
    groups: Ints  # each session's group, named by its first session
    pairs: Ints  # the joins that were made
    reasons: Ints  # of each join, as a position in REASONS
    scores: Floats


def inferred_joins(policy: Policy, timeline: Timeline, merges: Merges) -> list[JoinBatch]:
    """The joins of the rule, and then of the model. Earlier visitors merge only through a new session."""
    rule_pairs = pairs_by_rule(policy.rule, timeline.without_robots())
    rule_pairs = rule_pairs[timeline.is_new[rule_pairs].any(axis=1)]
    accepted = (merges.linkages >= (policy.threshold or np.inf)) & timeline.is_new[merges.pairs].any(axis=1)
    sure = merges.linkages >= (policy.threshold_for_known or np.inf)
    for_anyone, for_anonymous = accepted & sure, accepted & ~sure
    return [
        JoinBatch("identifier", rule_pairs),
        JoinBatch("model", merges.pairs[for_anyone], merges.linkages[for_anyone]),
        JoinBatch("model", merges.pairs[for_anonymous], merges.linkages[for_anonymous], to_known=False),
    ]


def make_joins(timeline: Timeline, inferred: list[JoinBatch]) -> Grouping:
    """Logins come first, then earlier visitors, then what was inferred. A join of two known people is skipped."""
    sessions = timeline.sessions
    places = np.arange(len(sessions))
    batches = [
        JoinBatch("login", chain_pairs(places, sessions.people)),
        JoinBatch("earlier log", chain_pairs(places, np.where(timeline.is_new, 0, sessions.visitors))),
        JoinBatch("robot", robot_pairs(sessions, timeline.is_anonymous_robot & timeline.is_new)),
        *inferred,
    ]
    lengths = [len(batch.pairs) for batch in batches]
    pairs = np.vstack([batch.pairs for batch in batches])
    reasons = np.repeat([REASONS.index(batch.reason) for batch in batches], lengths)
    scores = np.concatenate([np.broadcast_to(batch.scores, len(batch.pairs)) for batch in batches])
    to_known = np.repeat([batch.to_known for batch in batches], lengths)

    allowed = _allowed_rows(pairs, to_known, sessions.people)
    groups, did_join = join(pairs[allowed], sessions.people)
    made = allowed[did_join]
    return Grouping(groups, pairs[made], reasons[made], scores[made])


def _allowed_rows(pairs: Ints, to_known: Flags, people: Ints) -> Ints:
    """A session with several logins joins nobody. A pair that is not `to_known` may touch no known person's group."""
    uncontested = (people[pairs] != SEVERAL_PEOPLE).all(axis=1)
    groups, _ = join(pairs[uncontested & to_known], people)
    in_known_group = np.bincount(groups, people != NOBODY)[groups] > 0
    return np.flatnonzero(uncontested & (to_known | ~in_known_group[pairs].any(axis=1)))
