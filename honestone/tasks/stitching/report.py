"""Fill in the summary of a stitched log."""

import numpy as np

from honestone.data.tables import Coded
from honestone.data.weblog import Log
from honestone.numerics.arrays import highest
from honestone.tasks.stitching.policy import Policy
from honestone.tasks.stitching.precision import PrecisionEstimator
from honestone.tasks.stitching.robots import robot_flags
from honestone.tasks.stitching.rules import baseline_pairs
from honestone.tasks.stitching.summary import REASONS, AttributionReport, JoinQuality, LargeVisitor, StitchSummary
from honestone.tasks.stitching.verdict import verdict
from honestone.tasks.stitching.visitors import Assignment

LARGEST_SHOWN = 10


def summarise(
    log: Log,
    assignment: Assignment,
    policy: Policy,
    estimator: PrecisionEstimator,
    quality: JoinQuality,
    min_precision: float,
    attribution: AttributionReport | None,
    logins: Coded,
    on_this_log: JoinQuality | None = None,
) -> StitchSummary:
    """`quality` is that of the joined pairs, which the baselines are compared with. `logins` is by session."""
    baselines = {}
    if estimator.logins.returning_count:
        baselines = {name: estimator.quality(pairs) for name, pairs in baseline_pairs(assignment.sessions, log)}
    beaten_by = [
        name
        for name, baseline in baselines.items()
        if (baseline.precision or 0) >= min_precision and baseline.recall > quality.recall
    ]
    joins = dict(zip(REASONS, np.bincount(assignment.matches.reasons, minlength=len(REASONS)).tolist(), strict=True))
    return StitchSummary(
        verdict=verdict(log, joins, policy, attribution),
        precision_measured=policy.taught_by == "logins",
        taught_by=policy.taught_by,
        threshold=policy.threshold,
        threshold_for_known=policy.threshold_for_known,
        joined_outright_by=policy.rule,
        sessions=len(log.ids),
        visitors=int(np.count_nonzero(assignment.sizes)),
        returning_visitors=assignment.returning_count,
        merges=len(assignment.retired),
        joins=joins,
        largest_visitors=_largest_visitors(log, assignment, logins),
        known_people=len(estimator.logins.sizes),
        attribution=attribution,
        precision=policy.report.precision,
        precision_interval=policy.report.precision_interval,
        recall=policy.report.recall,
        recall_interval=policy.report.recall_interval,
        pair_model=policy.report.pair_model,
        login_rate=policy.report.login_rate,
        by_threshold=policy.report.by_threshold,
        on_this_log=on_this_log,
        baselines=baselines,
        beaten_by=beaten_by,
    )


def _largest_visitors(log: Log, assignment: Assignment, logins: Coded) -> list[LargeVisitor]:
    sizes = assignment.sizes
    largest = highest(sizes, LARGEST_SHOWN)
    largest = largest[sizes[largest] > 0]  # a retired id has no sessions
    first_sessions = assignment.members[assignment.starts[largest]]
    return [
        LargeVisitor(
            visitor=assignment.ids[visitor],
            person=logins.text(session),
            sessions=int(sizes[visitor]),
            known=bool(assignment.is_known[session]),
            session=log.ids[session],
            robot=bool(robot_flags(log)[session]),
        )
        for visitor, session in zip(largest, first_sessions, strict=True)
    ]
