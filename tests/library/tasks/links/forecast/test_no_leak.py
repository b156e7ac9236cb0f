"""Nothing that a forecast knows at a cut depends on what happens after it."""

from functools import cache

import numpy as np
import pytest

from honestone.tasks.links.forecast.candidates import candidate_pairs
from honestone.tasks.links.forecast.features import layout_of
from tests.library.tasks.links.forecast.snapshots import Cut
from tests.support.events import HOUR, TWO_SIDES, club_events, timed_graph, trend_events
from tests.support.jobs import run_job

CUT = 250
GRAPHS = {
    "undirected": {},
    "directed_and_weighted": {"directed": True, "weight_column": "weight"},
    "two_sided": TWO_SIDES,
}


def history(shape):
    """Ids are even, so that newcomers with odd ones are numbered in between. Events share their times in pairs."""
    rows = trend_events(400, users=30, items=20) if shape == "two_sided" else club_events(400, clubs=3, members=15)
    rows[:, :2] *= 2
    rows[:, 2] = rows[np.arange(len(rows)) // 2 * 2, 2]
    if shape == "directed_and_weighted":
        rows = np.insert(rows, 2, np.random.default_rng(0).integers(-3, 6, len(rows)), axis=1)
    return rows


def changed(future):
    future[:, 1:-1] = future[::-1, 1:-1].copy()  # the targets, and any weights
    future[:, -1] += 1000 * HOUR
    return future


def with_newcomers(future):
    newcomers = future.copy()
    newcomers[::2, 0] += 1
    newcomers[::3, 1] += 1
    return np.vstack([future, newcomers])


def removed(future):
    return future[:0]


def cut_of(shape, rows, cut=CUT):
    return Cut(timed_graph(rows, **GRAPHS[shape]), cut, repeats=True, uses_embedding=True)


@cache
def original(shape):
    return cut_of(shape, history(shape))


def candidates(cut):
    sources = [node for node in cut.nodes(cut.known) if node in cut.graph.side_ranges[0]]
    return cut.named(candidate_pairs(cut.snapshot, np.array(sources), 20))


def differing_features(one, other):
    features, others = one.features_among(one.known), other.features_among(one.known)
    return {name for name in features if not np.array_equal(features[name], others[name])}


@pytest.mark.parametrize("shape", GRAPHS)
@pytest.mark.parametrize("rewrite", [changed, with_newcomers, removed])
def test_events_after_a_cut_change_no_feature_and_no_candidate(shape, rewrite):
    rows = history(shape)
    before, after = original(shape), cut_of(shape, np.vstack([rows[:CUT], rewrite(rows[CUT:])]))
    assert after.known == before.known
    assert differing_features(before, after) == set()
    assert candidates(after) == candidates(before)


@pytest.mark.parametrize("shape", GRAPHS)
def test_the_same_events_change_every_feature_once_the_cut_has_passed_them(shape):
    before, after = original(shape), cut_of(shape, history(shape), CUT + 50)
    assert differing_features(before, after) == set(layout_of(before.setup).names) > {"embedding_cosine"}


def gain_over_rules_that_ignore_time(rows):
    summary = run_job("links", timed_graph(rows, **TWO_SIDES), horizon_days=6).summary
    model = summary.baselines.get("model", summary)
    rules = [summary.baselines.get(name, summary) for name in ("popularity", "three_step_paths", "item_to_item")]
    return model.recall_at_10 - max(rule.recall_at_10 for rule in rules)


def test_the_gain_from_times_is_gone_when_they_are_shuffled():
    rows = trend_events(1200)
    assert gain_over_rules_that_ignore_time(rows) > 0.3
    rows[:, 2] = np.random.default_rng(0).permutation(rows[:, 2])
    assert gain_over_rules_that_ignore_time(rows) < 0.05


def test_the_report_gives_no_credit_for_what_only_the_last_window_shows():
    """In the last window everyone turns to the items that have been out of fashion longest."""
    rows = trend_events(1200)
    rows[-60:, 1] = 100 + 20 + np.arange(60) % 4
    summary = run_job("links", timed_graph(rows, **TWO_SIDES)).summary
    assert summary.baselines.get("model", summary).recall_at_10 < 0.15
