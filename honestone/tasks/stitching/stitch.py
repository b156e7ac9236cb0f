"""Stitch a log: choose what to learn from, score and cluster the sessions, and join as far as is safe."""

from dataclasses import asdict, replace
from typing import Any

import numpy as np

from honestone.data.graph import Graph
from honestone.data.result import Result
from honestone.data.weblog import Log
from honestone.embeddings.methods import MethodOptions
from honestone.numerics.arrays import Floats, Ints
from honestone.runtime.progress import Progress, silent
from honestone.tasks.stitching import hierarchy
from honestone.tasks.stitching.candidates import pairs_of
from honestone.tasks.stitching.examples import FEWEST_PEOPLE, Answers, Teacher, halved
from honestone.tasks.stitching.memory import Timeline
from honestone.tasks.stitching.needs import check_attributes
from honestone.tasks.stitching.options import StitchOptions
from honestone.tasks.stitching.policy import Policy, carried_over, contradicted, measured, rechecked, unmeasured
from honestone.tasks.stitching.precision import Judge, caution_for
from honestone.tasks.stitching.rules import baselines, joined_by, surest_rule
from honestone.tasks.stitching.scorer import Scene, Scorer
from honestone.tasks.stitching.sessions import Sessions, log_of
from honestone.tasks.stitching.training import Trained, login_rate, scene_for, train
from honestone.tasks.stitching.visitors import Joins, settle

LEAST_CEILING = 0.5


def stitch(
    graph: Graph,
    options: StitchOptions,
    embedding: MethodOptions,
    progress: Progress = silent,
    model: dict[str, Any] | None = None,
    memory: dict[str, Any] | None = None,
) -> Result:
    """`model` is an earlier result's, to use in place of training. `memory` is what an earlier result remembers."""
    progress("preparing")
    log, timeline = log_of(graph), Timeline.of(graph, memory, options.lookback_days)
    sessions, answers = timeline.sessions, Answers.of(timeline.sessions.people)
    trained, teacher = (None, None) if model else _learn(sessions, answers, log, embedding, progress)
    scorer, scene = (trained.scorer, trained.scene) if trained else (None, None)
    if model:
        check_attributes(model, log)
        scorer = Scorer.restored(model["scorer"]) if model["scorer"] else None
        scene = scene_for(scorer, sessions, embedding, progress) if scorer else None
    pairs, linkages = _cluster(scorer, scene, progress)

    progress("evaluating")
    by_logins = (model["policy"]["taught_by"] if model else teacher) == "logins"
    judge = Judge(answers, login_rate(scene.context, answers) if scene and by_logins else 1, embedding.seed)
    if model:
        policy = carried_over(Policy(**model["policy"]))
        if answers.returning >= FEWEST_PEOPLE:
            rows = judge.by_threshold(joined_by(policy.rule, sessions), pairs, linkages, policy.caution)
            policy = rechecked(policy, rows, options.min_precision)
    elif trained and teacher == "logins":
        rule = surest_rule(log)
        if judge.figures(joined_by(rule, sessions))["precision_interval"][0] < options.min_precision:
            rule = []
        caution = caution_for(answers.share, trained.login_rate)
        rows = judge.by_threshold(joined_by(rule, sessions), pairs, linkages, caution)
        policy = replace(measured(rows, options.min_precision, trained), rule=rule, caution=caution)
    else:
        policy = unmeasured(teacher, surest_rule(log), answers, options.min_precision)
    inferred = _joins(policy, timeline, pairs, linkages)
    to_known = np.vstack([joins.pairs for joins in inferred if joins.to_known])
    observed = judge.figures(np.vstack([joins.pairs for joins in inferred]), to_known)
    if not model and teacher != "logins" and observed["pairs"] and observed["precision"] < options.min_precision:
        policy, inferred = contradicted(policy, observed["precision"]), []

    progress("making tables")
    visitors = settle(timeline, log, inferred)
    summary = {
        "verdict": policy.verdict,
        "precision_measured": policy.taught_by == "logins",
        "taught_by": policy.taught_by,
        "threshold": policy.threshold,
        "threshold_for_known": policy.threshold_for_known,
        "joined_outright_by": policy.rule,
        **visitors.summary,
        "known_people": len(answers.sizes),
        **policy.report,
        **({"on_this_log": observed} if model and answers.returning else {}),
        "baselines": {name: judge.figures(joins) for name, joins in baselines(sessions, log) if answers.returning},
    }
    summary["beaten_by"] = [
        name
        for name, own in summary["baselines"].items()
        if (own["precision"] or 0) >= options.min_precision and own["recall"] > observed["recall"]
    ]
    index = visitors.index | {"scene": scene.stored() if scene else None}
    index["memory"] = timeline.remember(visitors.sessions, options.lookback_days)
    handed_on = model or {"scorer": asdict(scorer) if scorer else None, "policy": vars(policy)}
    return Result(summary, visitors.tables, index, handed_on)


def _learn(
    sessions: Sessions, logins: Answers, log: Log, embedding: MethodOptions, progress: Progress
) -> tuple[Trained | None, Teacher | None]:
    if logins.returning >= FEWEST_PEOPLE:
        return train(sessions, logins, sessions.attributes, embedding, progress), "logins"
    if identifier := log.meanings.get("identifier"):
        browsers = Answers.of(sessions.value_of(identifier))
        others = [name for name in sessions.attributes if name != identifier]
        trained = (
            train(sessions, browsers, others, embedding, progress) if browsers.returning >= FEWEST_PEOPLE else None
        )
        return (_with_ceiling(trained, browsers), "identifier") if trained else (None, None)
    if surest_rule(log):
        return None, None
    halves = halved(sessions, np.random.default_rng(embedding.seed))
    if len(halves) < 2 * FEWEST_PEOPLE or not sessions.attributes:
        return None, None
    trained = train(halves, Answers.of(halves.people), sessions.attributes, embedding, progress)
    if trained is None:
        return None, None
    return replace(trained, scene=scene_for(trained.scorer, sessions, embedding, progress)), "halved sessions"


def _with_ceiling(trained: Trained, browsers: Answers) -> Trained:
    """People change their cookies, so even the surest pairs share one only so often (Elkan and Noto, 2008)."""
    same, _, _ = browsers.draw(5000, np.random.default_rng(0))
    ceiling = max(float(np.median(trained.scorer.score(trained.scene, same))), LEAST_CEILING)
    return replace(trained, scorer=replace(trained.scorer, ceiling=ceiling))


def _cluster(scorer: Scorer | None, scene: Scene | None, progress: Progress) -> tuple[Ints, Floats]:
    if scorer is None or scene is None:
        return np.empty((0, 2), np.int32), np.empty(0)
    progress("scoring")
    pairs, scores = pairs_of(scene.context.keys), scorer.score_candidates(scene)
    progress("clustering")
    best, linkages = hierarchy.merges(pairs, scores, len(scene.folds))
    return pairs[best], linkages


def _joins(policy: Policy, timeline: Timeline, pairs: Ints, linkages: Floats) -> list[Joins]:
    """Earlier visitors merge only on the evidence of a new session."""
    by_identifier = joined_by(policy.rule, timeline.sessions)
    chosen = (linkages >= (policy.threshold or np.inf)) & timeline.is_new[pairs].any(axis=1)
    sure = linkages >= (policy.threshold_for_known or np.inf)
    return [
        Joins("identifier", by_identifier[timeline.is_new[by_identifier].any(axis=1)]),
        Joins("model", pairs[chosen & sure], linkages[chosen & sure]),
        Joins("model", pairs[chosen & ~sure], linkages[chosen & ~sure], to_known=False),
    ]
