"""Train a scorer on the sessions whose people are known, or set one to work on other sessions."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.metrics import average_precision_score, roc_auc_score

from honestone.embeddings.methods import MethodOptions
from honestone.numerics.arrays import Floats, Ints
from honestone.runtime.progress import Progress
from honestone.tasks.stitching.candidates import first_candidates, in_pieces, pairs_of
from honestone.tasks.stitching.context import EMBEDDING, Context
from honestone.tasks.stitching.examples import Answers
from honestone.tasks.stitching.profiles import Profiles
from honestone.tasks.stitching.scorer import Panel, Scene, Scorer
from honestone.tasks.stitching.sessions import Sessions
from honestone.tasks.stitching.vectors import session_vectors

MOST_ROWS = 400_000
MOST_DRAWN = 10_000
LARGE = 100_000  # sessions, past which scoring is the main cost, and there are rows enough for two folds
SURE = 0.9


@dataclass(frozen=True)
class Trained:
    scorer: Scorer
    scene: Scene
    login_rate: float  # the share of the known people's sessions that are logged in
    quality: dict[str, Any]


def train(
    sessions: Sessions, answers: Answers, attributes: list[str], options: MethodOptions, progress: Progress
) -> Trained | None:
    """None if the candidates hold too few true pairs to learn from."""
    rng, limits = np.random.default_rng(options.seed), _limits(sessions, answers, attributes)
    profiles, vectors, keys = _survey(sessions, limits, options, progress)
    folds, rounds = answers.folds(4 if len(sessions) < LARGE else 2, rng), 120 if len(sessions) < LARGE else 50

    def fit(features: Floats, names: list[str], pairs: Ints, odds: float) -> Panel:
        return Panel.fit(features, names, answers.agree(pairs), folds[pairs], odds, rounds, options.seed)

    progress("training")
    same, apart, bias = answers.draw(MOST_DRAWN, rng)
    near = _answered(keys, answers, rng)
    if len(np.unique(folds[near[answers.agree(near), 0]])) <= folds.max():
        return None
    first = fit(in_pieces(lambda rows: profiles.features(near[rows]), len(near)), profiles.names, near, answers.share)
    progress("screening")
    scores = first.screen(profiles, keys, folds)
    scene = Scene.of(profiles, Context.of(keys, scores, vectors), folds)
    del keys, scores

    progress("training")
    near = _answered(scene.context.keys, answers, rng)
    pairs = np.vstack([near, same, apart])
    features = in_pieces(lambda rows: scene.features(pairs[rows]), len(pairs))
    is_drawn = np.arange(len(pairs)) >= len(near)
    logged_in = login_rate(scene.context, answers)
    odds = answers.share / logged_in

    def second_stage() -> Scorer:
        near = fit(features[~is_drawn], scene.names, pairs[~is_drawn], odds)
        return Scorer(
            limits, len(sessions), first, near, fit(features[is_drawn], scene.names, pairs[is_drawn], odds / bias)
        )

    def quality(of: Scorer) -> dict[str, float]:
        scores = in_pieces(lambda rows: of.probabilities(features[rows], folds[pairs[rows, 0]]), len(pairs))
        true = answers.agree(pairs)
        figures = {"auc": roc_auc_score(true[is_drawn], scores[is_drawn])}
        if true[~is_drawn].any():
            figures["average_precision"] = average_precision_score(true[~is_drawn], scores[~is_drawn])
        return {name: round(float(value), 4) for name, value in figures.items()}

    scorer = second_stage()
    progress("evaluating")
    figures = quality(scorer)
    features[:, EMBEDDING] = 0
    return Trained(scorer, scene, logged_in, figures | {"without_embedding": quality(second_stage())})


def scene_for(scorer: Scorer, sessions: Sessions, options: MethodOptions, progress: Progress) -> Scene:
    # A popular page's sessions grow with the log, while a cookie's do not.
    growth = max(1, len(sessions) / scorer.sessions)
    limits = {name: limit * growth if limit > scorer.sessions / 20 else limit for name, limit in scorer.limits.items()}
    profiles, vectors, keys = _survey(sessions, limits, options, progress)
    progress("screening")
    folds = (sessions.keys // 2 % len(scorer.first.trees)).astype(np.int8)
    return Scene.of(profiles, Context.of(keys, scorer.first.screen(profiles, keys, folds), vectors), folds)


def _survey(
    sessions: Sessions, limits: dict[str, float], options: MethodOptions, progress: Progress
) -> tuple[Profiles, Floats, Ints]:
    progress("embedding")
    profiles = Profiles.of(sessions, limits)
    vectors = session_vectors(profiles, options)
    progress("finding candidates")
    return profiles, vectors, first_candidates(profiles, vectors)


def _limits(sessions: Sessions, answers: Answers, attributes: list[str]) -> dict[str, float]:
    """Trees would judge a value that is far commoner than any they were shown as they did the commonest.

    So an office or a placeholder that only anonymous sessions have is not counted as shared at all.
    """

    def limit(attribute: str) -> float:
        rows, values = sessions.entries_of(attribute)
        _, own, spread = np.unique(values, return_inverse=True, return_counts=True)
        shown = np.bincount(own, answers.people[rows] >= 0) > 1
        return float(2 * spread[shown].max(initial=5))

    return {attribute: limit(attribute) for attribute in attributes}


def _answered(keys: Ints, answers: Answers, rng: np.random.Generator) -> Ints:
    pairs = pairs_of(keys)
    pairs = pairs[answers.covers(pairs)]
    share = MOST_ROWS / max(len(pairs), MOST_ROWS)
    return pairs[rng.random(len(pairs)) < share]


def login_rate(context: Context, answers: Answers) -> float:
    """Of a logged-in session's surest partners, the share that are logged in too. Mistakes among them allow a tenth."""
    known = answers.people[pairs_of(context.keys[context.first_scores >= SURE])] >= 0
    both, one = 2 * np.count_nonzero(known.all(axis=1)), np.count_nonzero(known[:, 0] != known[:, 1])
    return float(np.clip(both / (both + one) / SURE, answers.share, 1)) if both + one >= 100 else 1.0
