"""Choose what to train on: logins, or else an identifier such as a cookie, or else sessions cut in half."""

from dataclasses import replace

import numpy as np

from honestone.data.weblog import Log
from honestone.tasks.stitching.labels import MIN_RETURNING_PEOPLE, PersonLabels
from honestone.tasks.stitching.rules import surest_rule
from honestone.tasks.stitching.sessions import Sessions
from honestone.tasks.stitching.summary import LabelSource
from honestone.tasks.stitching.training import Setup, Trained, features_for, train

MAX_HALVED_SESSIONS = 50_000
CEILING_SAMPLE_PAIRS = 5000
MIN_CEILING = 0.5


def train_on_best_labels(
    sessions: Sessions, logins: PersonLabels, log: Log, setup: Setup
) -> tuple[Trained | None, LabelSource | None]:
    """Where there are enough logins, they are named as the source even if training on them fails."""
    if logins.returning_count >= MIN_RETURNING_PEOPLE:
        return train(sessions, logins, sessions.attributes, setup), "logins"
    if log.identifiers:
        trained = _train_on_identifier(sessions, log.identifiers, setup)
        return trained, "identifier" if trained else None
    if surest_rule(log):  # the address and the browser, which join sessions with no model
        return None, None
    trained = _train_on_halves(sessions, setup)
    return trained, "halved sessions" if trained else None


def _train_on_identifier(sessions: Sessions, identifiers: list[str], setup: Setup) -> Trained | None:
    browsers = PersonLabels.of(sessions.commonest_values(identifiers[0]))
    if browsers.returning_count < MIN_RETURNING_PEOPLE:
        return None
    other_attributes = [name for name in sessions.attributes if name not in identifiers]
    trained = train(sessions, browsers, other_attributes, setup)
    if trained is None:
        return None
    # People change their cookies, so only some true pairs share one. The typical score of those that do estimates
    # that share, and dividing by it gives the probability of one person (Elkan and Noto, 2008).
    same_browser = browsers.sample_pairs(CEILING_SAMPLE_PAIRS, np.random.default_rng(0)).true_pairs
    ceiling = max(float(np.median(trained.scorer.score(trained.features, same_browser))), MIN_CEILING)
    return replace(trained, scorer=replace(trained.scorer, ceiling=ceiling))


def _train_on_halves(sessions: Sessions, setup: Setup) -> Trained | None:
    halves = _halve(sessions, np.random.default_rng(setup.seed))
    if len(halves) < 2 * MIN_RETURNING_PEOPLE or not sessions.attributes:
        return None
    trained = train(halves, PersonLabels.of(halves.people), sessions.attributes, setup)
    if trained is None:
        return None
    return replace(trained, features=features_for(trained.scorer, sessions, setup))


def _halve(sessions: Sessions, rng: np.random.Generator) -> Sessions:
    """Split each session's events at random into two sessions with no times, labelled as one person's."""
    chosen = rng.permutation(np.flatnonzero(sessions.events > 1))[:MAX_HALVED_SESSIONS]
    whole = sessions.take(np.sort(chosen))
    no_times = np.full(len(whole), np.nan)
    whole = replace(whole, people=whole.visitors, starts=no_times, ends=no_times, events=whole.events // 2)

    first_visits = rng.binomial(whole.visits, 0.5)
    return whole.with_visits(first_visits).followed_by(whole.with_visits(whole.visits - first_visits))
