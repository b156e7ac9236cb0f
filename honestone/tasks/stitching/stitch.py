"""Stitch a log: give sessions to known people, and group the rest, each as far as the requested precision allows."""

from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from honestone.data.graph import Graph
from honestone.data.result import Result
from honestone.data.weblog import Log
from honestone.numerics.arrays import Floats, Ints
from honestone.runtime.threads import blas_pool
from honestone.tasks.stitching import decision
from honestone.tasks.stitching.clustering import Merges, average_linkage
from honestone.tasks.stitching.features import PairFeatures
from honestone.tasks.stitching.handover import Handover
from honestone.tasks.stitching.joins import JoinBatch, inferred_joins
from honestone.tasks.stitching.label_sources import train_on_best_labels
from honestone.tasks.stitching.labels import PersonLabels
from honestone.tasks.stitching.logins import login_column
from honestone.tasks.stitching.model import EarlierValues, StitchIndex, StitchModel, StitchResult
from honestone.tasks.stitching.options import StitchOptions
from honestone.tasks.stitching.pair_keys import pairs_of
from honestone.tasks.stitching.people.attribution import Attribution, Matching
from honestone.tasks.stitching.policy import Policy
from honestone.tasks.stitching.precision import PrecisionEstimator
from honestone.tasks.stitching.report import summarise
from honestone.tasks.stitching.rows import table_of_rows
from honestone.tasks.stitching.rules import surest_rule
from honestone.tasks.stitching.scorer import Scorer
from honestone.tasks.stitching.sessions import NOBODY, Sessions, log_of
from honestone.tasks.stitching.summary import JoinQuality, LabelSource
from honestone.tasks.stitching.tables import likely_people, make_tables
from honestone.tasks.stitching.timeline import Timeline
from honestone.tasks.stitching.training import Setup, estimate_login_rate, features_for
from honestone.tasks.stitching.visitors import assign_visitors


@dataclass(frozen=True)
class _Pairing:
    """The outcome of the step that joins pairs of sessions."""

    features: PairFeatures | None
    policy: Policy
    joins: list[JoinBatch]
    estimator: PrecisionEstimator
    quality: JoinQuality


@dataclass(frozen=True)
class Stitching:
    """One log. The visitors in `handover` keep their ids."""

    graph: Graph
    options: StitchOptions
    setup: Setup
    handover: Handover

    def fit(self) -> StitchResult:
        """Train a model on this log, and stitch the log with it."""
        sessions, logins, min_precision = self._timeline.without_robots(), self._logins, self.options.min_precision
        trained, taught_by = train_on_best_labels(sessions, logins, self._log, self.setup)
        scorer, features = (trained.scorer, trained.features) if trained else (None, None)
        with self._scored_and_clustered(scorer, features) as clustering:
            people, attribution = self._matching(features).fit() if features and taught_by == "logins" else (None, None)
        merges = clustering.result()

        self.setup.progress("evaluating")
        estimator, rule = self._estimator(features, taught_by), surest_rule(self._log)
        if trained and taught_by == "logins":
            policy = decision.measured(trained, rule, sessions, merges, estimator, min_precision)
        else:
            policy = decision.unmeasured(taught_by, rule, logins, min_precision)
        joins = inferred_joins(policy, self._timeline, merges)
        quality = _quality_of(joins, estimator)
        if taught_by != "logins" and quality.precision is not None and quality.precision < min_precision:
            policy, joins = decision.contradicted(policy, quality.precision), []

        pairing = _Pairing(features, policy, joins, estimator, quality)
        return self._result(StitchModel(scorer, policy, people), pairing, attribution, on_this_log=None)

    def apply(self, model: StitchModel) -> StitchResult:
        """Stitch this log with another log's model, and no training."""
        sessions = self._timeline.without_robots()
        features = features_for(model.scorer, sessions, self.setup) if model.scorer else None
        with self._scored_and_clustered(model.scorer, features) as clustering:
            attribution = self._matching(features).apply(model.people) if features and model.people else None
        merges = clustering.result()

        self.setup.progress("evaluating")
        estimator = self._estimator(features, model.policy.taught_by)
        policy = decision.carried_over(model.policy, sessions, merges, estimator, self.options.min_precision)
        joins = inferred_joins(policy, self._timeline, merges)
        pairing = _Pairing(features, policy, joins, estimator, _quality_of(joins, estimator))
        return self._result(model, pairing, attribution, pairing.quality if self._logins.returning_count else None)

    @property
    def _log(self) -> Log:
        return log_of(self.graph)

    @cached_property
    def _timeline(self) -> Timeline:
        return Timeline.of(self.graph, self.handover.sessions, self.options.lookback_days)

    @cached_property
    def _logins(self) -> PersonLabels:
        return PersonLabels.of(np.where(self._timeline.is_robot, NOBODY, self._timeline.sessions.people))

    @contextmanager
    def _scored_and_clustered(self, scorer: Scorer | None, features: PairFeatures | None) -> Iterator[Future[Merges]]:
        """Clustering is work for one thread, so it runs beside the body of the `with`."""
        pairs: Ints = np.empty((0, 2), np.int32)
        scores: Floats = np.empty(0)
        if scorer and features:
            self.setup.progress("scoring")
            pairs, scores = pairs_of(features.context.keys), scorer.score_candidates(features)
            is_robot = self._timeline.is_robot
            scores[is_robot[pairs[:, 0]] | is_robot[pairs[:, 1]]] = 0
        with blas_pool() as pool:
            yield pool.submit(average_linkage, pairs, scores, len(self._timeline.sessions))

    def _estimator(self, features: PairFeatures | None, taught_by: LabelSource | None) -> PrecisionEstimator:
        """Only a model trained on logins can estimate the login rate. Otherwise it is taken to be 1."""
        login_rate = estimate_login_rate(features.context, self._logins) if features and taught_by == "logins" else 1
        return PrecisionEstimator(self._logins, login_rate, self.setup.seed)

    def _matching(self, features: PairFeatures) -> Matching:
        self.setup.progress("matching people")
        min_precision, seed = self.options.min_precision, self.setup.seed
        return Matching(self._log, self._timeline, self._logins, features.profiles, min_precision, seed)

    def _remembered(self, stitched: Sessions) -> tuple[Sessions, int | None]:
        return self.handover.close(self._timeline.sessions_to_remember(stitched, self.options.lookback_days))

    def _result(
        self, model: StitchModel, pairing: _Pairing, attribution: Attribution | None, on_this_log: JoinQuality | None
    ) -> StitchResult:
        self.setup.progress("making tables")
        log, timeline, joins = self._log, self._timeline, pairing.joins
        if attribution:  # after the rule, which is surer, and before the pairs, which know less of a person
            by_model = [batch for batch in joins if batch.reason == "model"]
            joins = [*(batch for batch in joins if batch.reason != "model"), attribution.joins(timeline), *by_model]
        assignment = assign_visitors(timeline, joins)
        with blas_pool() as pool:
            remembering = pool.submit(self._remembered, assignment.sessions)
            logins = self.handover.logins(timeline.sessions)
            visitor_logins = login_column(logins, assignment.people)
            tables = make_tables(log, assignment, visitor_logins)
            tables["likely_people"] = likely_people(log, timeline, assignment.sessions, logins, attribution)
        if log.rows:
            tables["rows"] = table_of_rows(log.rows, tables["visitors"])
        memory, forgotten = remembering.result()
        summary = summarise(
            log,
            assignment,
            pairing.policy,
            pairing.estimator,
            pairing.quality,
            self.options.min_precision,
            attribution.report if attribution else None,
            visitor_logins,
            on_this_log,
        )
        index = StitchIndex(
            places=timeline.places,
            people=timeline.sessions.people,
            members=assignment.members,
            starts=assignment.starts,
            matched=assignment.matches.places,
            earlier=EarlierValues.of(timeline.sessions, assignment.matches),
            pair_features=pairing.features,
            memory=memory,
            key_fingerprint=self.handover.key.fingerprint,
            logins=logins,
            directory=attribution.directory if attribution else None,
            positions=timeline.positions,
        )
        return Result(summary.model_copy(update={"forgotten": forgotten}), tables, index, model)


def _quality_of(joins: list[JoinBatch], estimator: PrecisionEstimator) -> JoinQuality:
    pairs = np.vstack([batch.pairs for batch in joins])
    pairs_to_known = np.vstack([batch.pairs for batch in joins if batch.to_known])
    return estimator.quality(pairs, pairs_to_known)
