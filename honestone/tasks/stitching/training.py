"""Train a scorer on labelled sessions, and prepare the features that it reads."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from sklearn.metrics import average_precision_score, roc_auc_score

from honestone.embeddings.options import MethodOptions
from honestone.numerics.arrays import Flags, Floats, Ints
from honestone.runtime.progress import Progress
from honestone.runtime.threads import blas_pool
from honestone.tasks.stitching.batches import map_batches
from honestone.tasks.stitching.candidates import first_candidates
from honestone.tasks.stitching.context import EMBEDDING_COLUMN, Context
from honestone.tasks.stitching.features import PairFeatures
from honestone.tasks.stitching.fold_models import FoldModels
from honestone.tasks.stitching.labels import PersonLabels
from honestone.tasks.stitching.pair_keys import pairs_of
from honestone.tasks.stitching.profiles import Profiles
from honestone.tasks.stitching.scorer import Scorer, first_scores
from honestone.tasks.stitching.sessions import Sessions
from honestone.tasks.stitching.summary import SessionPairModelQuality, SessionPairRanking
from honestone.tasks.stitching.vectors import session_vectors

MIN_CANDIDATE_ROWS, MAX_CANDIDATE_ROWS = 80_000, 400_000  # between these, a candidate for each session trains
MAX_TRUE_PAIRS_DRAWN = 10_000
# Folds and rounds, for logs of under so many sessions. A larger log has more to learn from, and more to score.
EFFORT_BELOW = {20_000: (4, 120), 100_000: (4, 70), np.inf: (2, 50)}
LIMIT_MARGIN = 2  # times the frequency of the commonest value that training sees shared
MIN_SHARED_FREQUENCY = 5
POPULAR_VALUE_ONE_IN = 20  # sessions; the limit of an attribute with commoner values grows with the log
SURE_SCORE = 0.9
MIN_SURE_PARTNERS = 100  # to estimate the login rate from


@dataclass(frozen=True)
class Setup:
    seed: int
    embedding: MethodOptions | None  # whose vectors are among the features
    progress: Progress


@dataclass(frozen=True)
class Trained:
    scorer: Scorer
    features: PairFeatures
    login_rate: float  # the share of the labelled people's sessions that have their label
    quality: SessionPairModelQuality


def train(sessions: Sessions, labels: PersonLabels, attributes: list[str], setup: Setup) -> Trained | None:
    """Returns None if the candidates hold too few true pairs to learn from."""
    rng, progress = np.random.default_rng(setup.seed), setup.progress
    with blas_pool() as pool:
        limits = dict(zip(attributes, pool.map(partial(_frequency_limit, sessions, labels), attributes), strict=True))
    profiles, vectors, keys = _embed_and_find_candidates(sessions, limits, setup)
    fold_count, rounds = next(effort for limit, effort in EFFORT_BELOW.items() if len(sessions) < limit)
    folds = labels.folds(fold_count, rng)

    def fit_models(rows: Floats, names: list[str], pairs: Ints, odds_factor: float) -> FoldModels:
        return FoldModels.fit(rows, names, labels.same_person(pairs), folds[pairs], odds_factor, rounds, setup.seed)

    # The first stage learns from the labelled candidates. Every fold needs a true pair among them.
    progress("training")
    drawn = labels.sample_pairs(MAX_TRUE_PAIRS_DRAWN, rng)
    candidates = _labelled_candidates(keys, labels, rng)
    folds_with_true_pairs = np.unique(folds[candidates[labels.same_person(candidates), 0]])
    if len(folds_with_true_pairs) <= folds.max():
        return None
    rows = map_batches(lambda batch: profiles.features(candidates[batch]), len(candidates))
    first = fit_models(rows, profiles.feature_names, candidates, labels.labelled_share)
    del rows
    progress("screening")
    features = PairFeatures.of(profiles, keys, first_scores(first, profiles, keys, folds), vectors, folds)
    del keys

    # The second stage learns candidates from the labelled candidates, and other pairs from those drawn at random.
    progress("training")
    candidates = _labelled_candidates(features.context.keys, labels, rng)
    pairs = np.vstack([candidates, drawn.true_pairs, drawn.false_pairs])
    is_drawn = np.arange(len(pairs)) >= len(candidates)
    rows = map_batches(lambda batch: features.compute(pairs[batch]), len(pairs))
    login_rate = estimate_login_rate(features.context, labels)
    odds_factor = labels.labelled_share / login_rate

    def fit_second_stage(rows: Floats) -> Scorer:
        near = fit_models(rows[~is_drawn], features.names, pairs[~is_drawn], odds_factor)
        far = fit_models(rows[is_drawn], features.names, pairs[is_drawn], odds_factor / drawn.oversampling)
        return Scorer(limits, len(sessions), first, near, far, uses_embedding=setup.embedding is not None)

    scorer = fit_second_stage(rows)

    progress("evaluating")
    row_folds, is_true = folds[pairs[:, 0]], labels.same_person(pairs)
    ranking = without_embedding = _held_out_ranking(scorer, rows, row_folds, is_true, is_drawn)
    if scorer.uses_embedding:
        rows[:, EMBEDDING_COLUMN] = 0
        without_embedding = _held_out_ranking(fit_second_stage(rows), rows, row_folds, is_true, is_drawn)
    quality = SessionPairModelQuality(
        auc=ranking.auc, average_precision=ranking.average_precision, without_embedding=without_embedding
    )
    return Trained(scorer, features, login_rate, quality)


def features_for(scorer: Scorer, sessions: Sessions, setup: Setup) -> PairFeatures:
    """Prepare sessions that the scorer was not trained on."""
    # A popular page is in more sessions as the log grows, while a cookie is not.
    growth = max(1, len(sessions) / scorer.sessions)
    popular = scorer.sessions / POPULAR_VALUE_ONE_IN
    limits = {attribute: limit * growth if limit > popular else limit for attribute, limit in scorer.limits.items()}
    profiles, vectors, keys = _embed_and_find_candidates(sessions, limits, setup)
    setup.progress("screening")
    folds = (sessions.keys // 2 % len(scorer.first.trees)).astype(np.int8)  # a digest's last bit is always 1
    return PairFeatures.of(profiles, keys, first_scores(scorer.first, profiles, keys, folds), vectors, folds)


def estimate_login_rate(context: Context, labels: PersonLabels) -> float:
    """The share of known people's sessions that are logged in, judged by the surest partners of logged-in sessions."""
    is_known = labels.people[pairs_of(context.keys[context.first_scores >= SURE_SCORE])] >= 0
    known_partners = 2 * np.count_nonzero(is_known.all(axis=1))
    partners = known_partners + np.count_nonzero(is_known[:, 0] != is_known[:, 1])
    if partners < MIN_SURE_PARTNERS:
        return 1.0
    # Up to a tenth of those partners are other people, which the division allows for.
    return float(np.clip(known_partners / partners / SURE_SCORE, labels.labelled_share, 1))


def _embed_and_find_candidates(
    sessions: Sessions, limits: dict[str, float], setup: Setup
) -> tuple[Profiles, Floats, Ints]:
    profiles, vectors = Profiles.of(sessions, limits), np.zeros((len(sessions), 1), np.float32)
    if setup.embedding:
        setup.progress("embedding")
        vectors = session_vectors(profiles, setup.embedding)
    setup.progress("finding candidates")
    return profiles, vectors, first_candidates(profiles, vectors)


def _frequency_limit(sessions: Sessions, labels: PersonLabels, attribute: str) -> float:
    """The most sessions that a value may be in and still count as shared.

    Trees cannot extrapolate: they would treat a far commoner value like the commonest that they were trained on.
    The limit leaves out such values, as of an office or a placeholder that only anonymous sessions have.
    """
    rows, digests = sessions.entries_of(attribute)
    values, frequencies = np.unique(digests, return_counts=True)
    labelled_values, labelled_frequencies = np.unique(digests[labels.people[rows] >= 0], return_counts=True)
    shared_in_training = np.searchsorted(values, labelled_values[labelled_frequencies > 1])
    return float(LIMIT_MARGIN * frequencies[shared_in_training].max(initial=MIN_SHARED_FREQUENCY))


def _labelled_candidates(keys: Ints, labels: PersonLabels, rng: np.random.Generator) -> Ints:
    pairs = pairs_of(keys)
    pairs = pairs[labels.both_labelled(pairs)]
    limit = int(np.clip(len(labels.people), MIN_CANDIDATE_ROWS, MAX_CANDIDATE_ROWS))
    share_kept = limit / max(len(pairs), limit)
    return pairs[rng.random(len(pairs)) < share_kept]


def _held_out_ranking(scorer: Scorer, rows: Floats, folds: Ints, is_true: Flags, is_drawn: Flags) -> SessionPairRanking:
    scores = map_batches(lambda batch: scorer.probabilities(rows[batch], folds[batch]), len(rows))
    auc = round(float(roc_auc_score(is_true[is_drawn], scores[is_drawn])), 4)
    average_precision = None
    if is_true[~is_drawn].any():
        average_precision = round(float(average_precision_score(is_true[~is_drawn], scores[~is_drawn])), 4)
    return SessionPairRanking(auc=auc, average_precision=average_precision)
