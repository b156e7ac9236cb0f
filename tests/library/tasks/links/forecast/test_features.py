"""Features whose values can be worked out by hand."""

import numpy as np
import pytest

from honestone.tasks.links.forecast import factors
from honestone.tasks.links.forecast.candidates import candidate_pairs
from honestone.tasks.links.forecast.features import layout_of, pair_features
from honestone.tasks.links.forecast.node_traits import NEVER
from honestone.tasks.links.forecast.outcomes import Outcomes
from honestone.tasks.links.forecast.windows import Window
from tests.library.tasks.links.forecast.snapshots import Cut
from tests.support.events import HOUR, START, TWO_SIDES, club_events, timed_graph, trend_events

# Source, target, weight and day. With one event to a window, an event's age is the number of later events.
PAST = [("a", "b", 2, 0), ("b", "c", 4, 1), ("b", "a", -1, 3), ("c", "d", 3, 3), ("a", "b", 5, 7)]  # 4, 3, 1, 1, 0
FUTURE = [("a", "c", 1, 8), ("a", "c", 1, 9), ("c", "b", 1, 9), ("a", "b", 1, 10), ("e", "a", 1, 11)]
ROOT_HALF = 0.5**0.5


def small_cut(directed, **setup):
    rows = [(*event, START + 24 * HOUR * day) for *event, day in PAST + FUTURE]
    return Cut(timed_graph(rows, directed=directed, weight_column="weight"), len(PAST), window_events=1, **setup)


def assert_has(features, **expected):
    assert {name: features[name] for name in expected} == pytest.approx(expected, rel=1e-5)


def test_traits_count_a_nodes_events_and_fade_them():
    assert_has(
        small_cut(directed=False).features("b", "c"),
        source_degree=2,
        source_events=4,
        source_age=4,
        source_age_days=7,
        source_idle=0,
        source_since_new_partner=3,
        source_events_recently=2**-4 + 2**-3 + 2**-1 + 1,
        source_events_lately=2**-1 + 2**-0.75 + 2**-0.25 + 1,
        source_new_partners_recently=2**-4 + 2**-3,
        source_mean_weight=10 / 4.5,
        target_events=2,
        target_age=3,
        target_age_days=6,
        target_idle=1,
        target_idle_days=4,
        target_since_new_partner=1,
        target_new_partners_very_recently=2**-12 + 2**-4,
        target_recent_share=(2**-3 + 2**-1) / 2.1,
        target_partners_age=(1 + 4 * 2**-0.125) / (1 + 2**-0.125),  # d, and then b
    )


def test_directed_traits_tell_who_came_first_and_what_was_received():
    assert_has(
        small_cut(directed=True).features("a", "b"),
        source_approaches_ever=1,
        source_approached_ever=0,
        source_mean_weight=-1 / 1.5,
        target_approaches_recently=2**-3,
        target_approached_recently=2**-4,
        target_mean_weight=7 / 2.5,
        target_recent_mean_weight=(2 * 2**-4 + 5) / (2**-4 + 1.5),
    )


def test_a_node_that_is_yet_to_come_has_nothing():
    features = small_cut(directed=True).features("e", "a")
    ages = {f"source_{name}": NEVER for name in ("age", "age_days", "idle", "idle_days", "since_new_partner")}
    assert {name: value for name, value in features.items() if value and not name.startswith("target_")} == ages


def test_a_pairs_history_is_told_from_its_source():
    cut = small_cut(directed=True)
    for source, target, out, back in [("a", "b", "sent", "received"), ("b", "a", "received", "sent")]:
        by_way = {
            f"pair_events_{out}": 2,
            f"pair_events_{back}": 1,
            f"pair_weight_{out}": 7,
            f"pair_weight_{back}": -1,
            f"pair_recent_events_{out}": 2**-2 + 1,
            f"pair_very_recent_events_{back}": 2**-4,
        }
        assert_has(cut.features(source, target), pair_last_met=1, pair_first_met=1 / 5, **by_way)
    assert_has(cut.features("d", "c"), pair_last_met=1 / 2, pair_events_sent=0, pair_events_received=1)
    assert_has(cut.features("a", "c"), pair_last_met=0, pair_first_met=0, pair_events_sent=0)
    assert_has(small_cut(directed=False, repeats=True).features("b", "a"), pair_events=3, pair_weight=6)


def test_paths_follow_the_directions_of_events():
    cut = small_cut(directed=True)
    assert_has(
        cut.features("a", "c"),
        common_partners=1,
        resource_allocation=1 / 2,
        recent_common_partners=2**-3 / 2,
        latest_common_partners=2**-0.125 / 2,
        forwards_paths=1 / 2,
        backwards_paths=0,
        common_targets=0,
        common_sources=1 / 2,
        paths_of_3=0,
    )
    assert_has(cut.features("c", "a"), forwards_paths=0, backwards_paths=1 / 2)
    assert_has(
        cut.features("a", "d"),
        common_partners=0,
        paths_of_3=1 / 2,
        paths_of_3_recent_at_source=1 / 2,
        paths_of_3_recent_at_target=1 / 4,
        shared_audience_at_target=ROOT_HALF,
        paths_of_3_from_sent_to_received=1 / 2,
    )
    assert_has(cut.features("d", "a"), paths_of_3_from_sent_to_received=0)


def test_paths_go_only_through_the_latest_partners():
    cut = small_cut(directed=False, max_partners=1)  # b is not c's latest partner
    assert_has(cut.features("a", "c"), common_partners=0)
    assert_has(cut.features("a", "d"), paths_of_3=0)


@pytest.mark.parametrize(
    ("directed", "repeats", "offered", "happened"),
    [
        (False, False, "ac ad bd ca da db", "ac ca"),
        (True, False, "ac ad bd ca cb da db dc", "ac cb"),
        (False, True, "ab ac ad ba bc bd ca cb cd da db dc", "ab ac ba bc ca cb"),
        (True, True, "ab ac ad ba bc bd ca cb cd da db dc", "ab ac cb"),
    ],
)
def test_which_pairs_are_offered_and_which_count_as_links(directed, repeats, offered, happened):
    cut = small_cut(directed, repeats=repeats)
    candidates = candidate_pairs(cut.snapshot, cut.nodes("abcd"), 20)
    outcomes = Outcomes.of(cut.timeline, cut.snapshot, Window(len(PAST), len(PAST + FUTURE)))
    assert sorted(map("".join, cut.named(candidates))) == offered.split()
    assert list(map("".join, cut.named(outcomes.links_of(outcomes.gainers)))) == happened.split()


@pytest.mark.parametrize("max_partners", [3, 256])
def test_mirrored_features_are_those_of_the_reversed_pair(max_partners):
    graph = timed_graph(club_events(300, clubs=2, members=15))
    cut = Cut(graph, repeats=True, uses_embedding=True, max_partners=max_partners)
    pairs = np.column_stack(np.triu_indices(graph.node_count, 1))
    mirrored = pair_features(cut.snapshot, pairs)[layout_of(cut.setup).mirror]
    np.testing.assert_allclose(mirrored, pair_features(cut.snapshot, pairs[:, ::-1]), rtol=1e-4, atol=1e-6)


def link_weights(graph, window_events):
    """A dense matrix, for events that all have different times."""
    weights, events = np.zeros((graph.node_count, graph.node_count)), graph.events
    for position, (source, target) in enumerate(zip(events.sources, events.targets, strict=True)):
        age = (len(events) - 1 - position) / window_events
        weight = factors.OLD_WEIGHT + (1 - factors.OLD_WEIGHT) * 0.5 ** (age / factors.HALF_LIFE)
        weights[source, target] = weights[target, source] = weight
    return weights


def test_the_item_model_is_a_ridge_regression_of_each_item_on_the_others():
    graph = timed_graph(trend_events(400, users=40, items=20), **TWO_SIDES)
    cut = Cut(graph, window_events=50)
    model = cut.snapshot.item_model
    assert sorted(model.items) == list(graph.of_type("item"))

    ratings = link_weights(graph, 50)[np.ix_(graph.of_type("user"), model.items)]
    ridge = factors.RIDGE * (ratings**2).sum(axis=0).mean() * np.eye(19)
    expected = np.zeros((20, 20))
    for item in range(20):
        others = np.delete(ratings, item, axis=1)
        expected[np.arange(20) != item, item] = np.linalg.solve(others.T @ others + ridge, others.T @ ratings[:, item])
    np.testing.assert_allclose(model.weights, expected, atol=1e-6)

    user, item = cut.names[graph.of_type("user")[0]], cut.names[model.items[3]]
    assert_has(cut.features(user, item), item_model=expected[ratings[0] > 0, 3].mean())


def test_factors_of_full_rank_give_back_the_damped_links():
    graph = timed_graph(club_events(60, clubs=2, members=6))
    snapshot = Cut(graph, window_events=10).snapshot
    damping = np.outer(graph.degrees, graph.degrees) ** -0.25
    product = snapshot.factors * snapshot.factor_signs @ snapshot.factors.T
    np.testing.assert_allclose(product, link_weights(graph, 10) * damping, atol=1e-4)
