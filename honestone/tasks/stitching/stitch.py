"""Stitch a log: score and cluster its sessions, and join them as far as the requested precision allows."""

import numpy as np

from honestone.data.graph import Graph
from honestone.data.result import Result
from honestone.data.weblog import Log
from honestone.embeddings.options import MethodOptions
from honestone.runtime.progress import Progress, silent
from honestone.tasks.stitching import decision
from honestone.tasks.stitching.clustering import Merges, average_linkage
from honestone.tasks.stitching.features import PairFeatures
from honestone.tasks.stitching.joins import JoinBatch, inferred_joins
from honestone.tasks.stitching.label_sources import train_on_best_labels
from honestone.tasks.stitching.labels import PersonLabels
from honestone.tasks.stitching.model import EarlierValues, StitchIndex, StitchModel, StitchResult
from honestone.tasks.stitching.options import StitchOptions
from honestone.tasks.stitching.pair_keys import pairs_of
from honestone.tasks.stitching.precision import PrecisionEstimator
from honestone.tasks.stitching.report import summarise
from honestone.tasks.stitching.rules import surest_rule
from honestone.tasks.stitching.scorer import Scorer
from honestone.tasks.stitching.sessions import log_of
from honestone.tasks.stitching.summary import JoinQuality, LabelSource
from honestone.tasks.stitching.tables import make_tables
from honestone.tasks.stitching.timeline import Timeline
from honestone.tasks.stitching.training import estimate_login_rate, features_for
from honestone.tasks.stitching.visitors import Assignment, assign_visitors


def fit(
    graph: Graph,
    options: StitchOptions,
    embedding_options: MethodOptions,
    progress: Progress = silent,
    previous: StitchResult | None = None,
) -> StitchResult:
    """Train a model on this log, and stitch the log with it. The visitors of `previous` keep their ids."""
    progress("preparing")
    log, timeline, logins = _prepare(graph, previous, options.lookback_days)
    trained, taught_by = train_on_best_labels(timeline.sessions, logins, log, embedding_options, progress)
    scorer, features = (trained.scorer, trained.features) if trained else (None, None)
    merges = _score_and_cluster(scorer, features, progress)

    progress("evaluating")
    estimator = _precision_estimator(logins, features, taught_by, embedding_options.seed)
    rule = surest_rule(log)
    if trained and taught_by == "logins":
        policy = decision.measured(trained, rule, timeline.sessions, merges, estimator, options.min_precision)
    else:
        policy = decision.unmeasured(taught_by, rule, logins, options.min_precision)
    joins = inferred_joins(policy, timeline, merges)
    quality = _quality_of(joins, estimator)
    if taught_by != "logins" and quality.precision is not None and quality.precision < options.min_precision:
        policy, joins = decision.contradicted(policy, quality.precision), []

    progress("making tables")
    assignment = assign_visitors(timeline, joins)
    summary = summarise(log, assignment, policy, estimator, quality, options.min_precision)
    index = _make_index(timeline, assignment, features, options.lookback_days)
    return Result(summary, make_tables(log, assignment), index, StitchModel(scorer, policy))


def apply(
    graph: Graph,
    model: StitchModel,
    options: StitchOptions,
    embedding_options: MethodOptions,
    progress: Progress = silent,
    previous: StitchResult | None = None,
) -> StitchResult:
    """Stitch a log with another log's model, and no training. The visitors of `previous` keep their ids."""
    progress("preparing")
    log, timeline, logins = _prepare(graph, previous, options.lookback_days)
    model.check_applies_to(log)
    features = features_for(model.scorer, timeline.sessions, embedding_options, progress) if model.scorer else None
    merges = _score_and_cluster(model.scorer, features, progress)

    progress("evaluating")
    estimator = _precision_estimator(logins, features, model.policy.taught_by, embedding_options.seed)
    policy = decision.carried_over(model.policy, timeline.sessions, merges, estimator, options.min_precision)
    joins = inferred_joins(policy, timeline, merges)
    quality = _quality_of(joins, estimator)

    progress("making tables")
    assignment = assign_visitors(timeline, joins)
    on_this_log = quality if logins.returning_count else None
    summary = summarise(log, assignment, policy, estimator, quality, options.min_precision, on_this_log)
    index = _make_index(timeline, assignment, features, options.lookback_days)
    return Result(summary, make_tables(log, assignment), index, model)


def _prepare(graph: Graph, previous: StitchResult | None, lookback_days: float) -> tuple[Log, Timeline, PersonLabels]:
    timeline = Timeline.of(graph, previous.index.memory if previous else None, lookback_days)
    return log_of(graph), timeline, PersonLabels.of(timeline.sessions.people)


def _score_and_cluster(scorer: Scorer | None, features: PairFeatures | None, progress: Progress) -> Merges:
    if scorer is None or features is None:
        return Merges(np.empty((0, 2), np.int32), np.empty(0))
    progress("scoring")
    pairs, scores = pairs_of(features.context.keys), scorer.score_candidates(features)
    progress("clustering")
    return average_linkage(pairs, scores, len(features.profiles))


def _precision_estimator(
    logins: PersonLabels, features: PairFeatures | None, taught_by: LabelSource | None, seed: int
) -> PrecisionEstimator:
    """Only a model trained on logins can estimate the login rate. Otherwise known people count as always logged in."""
    login_rate = estimate_login_rate(features.context, logins) if features and taught_by == "logins" else 1
    return PrecisionEstimator(logins, login_rate, seed)


def _quality_of(joins: list[JoinBatch], estimator: PrecisionEstimator) -> JoinQuality:
    pairs = np.vstack([batch.pairs for batch in joins])
    pairs_to_known = np.vstack([batch.pairs for batch in joins if batch.to_known])
    return estimator.quality(pairs, pairs_to_known)


def _make_index(
    timeline: Timeline, assignment: Assignment, features: PairFeatures | None, lookback_days: float
) -> StitchIndex:
    matches = assignment.matches
    with_earlier = matches.positions[:, 1] < 0
    earlier_sessions = timeline.sessions.take(matches.places[with_earlier, 1])
    value_counts = np.zeros(len(with_earlier), int)
    value_counts[with_earlier] = np.diff(earlier_sessions.indptr)
    return StitchIndex(
        places=timeline.places,
        people=timeline.sessions.people,
        members=assignment.members,
        starts=assignment.starts,
        matched=matches.places,
        earlier=EarlierValues(np.cumulative_sum(value_counts, include_initial=True), earlier_sessions.values),
        pair_features=features,
        memory=timeline.sessions_to_remember(assignment.sessions, lookback_days),
    )
