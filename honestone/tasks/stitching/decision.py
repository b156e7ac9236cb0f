"""Decide how far to join pairs of sessions, and say why."""

from dataclasses import replace

from honestone.tasks.stitching.clustering import Merges
from honestone.tasks.stitching.labels import MIN_RETURNING_PEOPLE, PersonLabels
from honestone.tasks.stitching.policy import Policy
from honestone.tasks.stitching.precision import PrecisionEstimator, caution_for
from honestone.tasks.stitching.rules import MAX_BROWSERS_AT_HOME, pairs_by_rule
from honestone.tasks.stitching.sessions import Sessions
from honestone.tasks.stitching.summary import HeldOutReport, LabelSource
from honestone.tasks.stitching.training import Trained


def measured(
    trained: Trained,
    rule: list[str],
    sessions: Sessions,
    merges: Merges,
    estimator: PrecisionEstimator,
    min_precision: float,
) -> Policy:
    """The lowest threshold whose whole precision interval keeps `min_precision`, and the rule if it does too."""
    if estimator.quality(pairs_by_rule(rule, sessions)).precision_interval[0] < min_precision:
        rule = []
    caution = caution_for(estimator.logins.labelled_share, trained.login_rate)
    rows = estimator.by_threshold(pairs_by_rule(rule, sessions), merges, caution, floor=min_precision)
    report = HeldOutReport(pair_model=trained.quality, login_rate=round(trained.login_rate, 3), by_threshold=rows)
    safe_rows = [row for row in rows if row.precision_interval[0] >= min_precision]
    if not safe_rows:
        most = max(row.precision_interval[0] for row in rows)
        verdict = f"Joining pairs of sessions can be shown to keep a precision of only {most}, and not {min_precision}."
        return Policy(verdict, "logins", None, rule, report, caution)

    chosen = safe_rows[-1]
    verdict = (
        f"On known people whom training never saw, joining pairs down to a score of {chosen.threshold} has a "
        f"precision of {chosen.precision} (at least {chosen.precision_interval[0]}), "
        f"and a recall of {chosen.recall}."
    )
    report = report.model_copy(update=chosen.model_dump(exclude={"threshold", "pairs"}))
    return Policy(verdict, "logins", chosen.threshold, rule, report, caution, floor_for_known=min_precision)


def unmeasured(taught_by: LabelSource | None, rule: list[str], logins: PersonLabels, min_precision: float) -> Policy:
    """With no model trained on logins, the rule is trusted, and a score is taken to be the precision."""
    if taught_by == "logins":
        return Policy("The known people's own sessions have nothing in common to learn from.")

    cause = "nobody is logged in"
    if len(logins.sizes):
        cause = (
            f"only {logins.returning_count} known people have two sessions or more, and it takes {MIN_RETURNING_PEOPLE}"
        )
    conditions = []
    if rule:
        at_home = f", at an address with at most {MAX_BROWSERS_AT_HOME} browsers" if len(rule) > 1 else ""
        conditions.append(f"they share a value of {' and of '.join(map(repr, rule))}{at_home}")
    if taught_by:
        conditions.append(
            f"a model taught by {'that column' if rule else taught_by} gives them {min_precision} or more"
        )
    outcome = f" Sessions may join where {', or '.join(conditions)}." if conditions else ""
    threshold = min_precision if taught_by else None
    return Policy(f"The precision is not measured: {cause}.{outcome}", taught_by, threshold, rule)


def contradicted(policy: Policy, precision: float) -> Policy:
    """Withdraw an unmeasured policy that the few known people show to be wrong."""
    verdict = (
        "The known people are too few to measure the precision by, but what would have been joined has a precision "
        f"of only {precision} among them."
    )
    return replace(policy, verdict=verdict, threshold=None, rule=[])


def carried_over(
    policy: Policy, sessions: Sessions, merges: Merges, estimator: PrecisionEstimator, min_precision: float
) -> Policy:
    """Another log's policy, with its threshold raised if this log's known people show that it falls short.

    The threshold is never lowered, since some of these people may have trained the model.
    """
    policy = replace(policy, verdict=f"The model was trained on another log. There: {policy.verdict}")
    if policy.threshold is None or estimator.logins.returning_count < MIN_RETURNING_PEOPLE:
        return policy
    rows = estimator.by_threshold(pairs_by_rule(policy.rule, sessions), merges, policy.caution, policy.floor_for_known)
    rows = [row for row in rows if row.threshold >= policy.threshold]
    current = rows[-1]
    safe_rows = [row for row in rows if row.precision is None or row.precision >= min_precision]
    if current in safe_rows:
        return policy

    shortfall = f"{policy.verdict} On this log's known people its precision is only {current.precision}"
    if not safe_rows:
        return replace(policy, verdict=f"{shortfall}, so no pairs are joined.", threshold=None, rule=[])
    threshold = safe_rows[-1].threshold
    return replace(policy, verdict=f"{shortfall}, so the threshold was raised to {threshold}.", threshold=threshold)
