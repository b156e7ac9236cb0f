"""The kernels of the link forecast, against dense matrices."""

from itertools import product

import numpy as np
import pytest

from honestone.kernels.recent_paths import (
    DAMPED,
    LATEST,
    PLAIN,
    RANKINGS,
    RECEIVED,
    RECENT,
    RECENT_THREE_STEP,
    SENT,
    SIMILAR_THREE_STEP,
    THREE_STEP,
    TWO_STEP,
    Budget,
    ItemModel,
    Partners,
    factor_products,
    find_candidates,
    gather_columns,
    sum_paths,
)
from honestone.tasks.links.forecast.factors import no_item_model

NODES, HUB, LONER = 150, 0, 149
CHANNELS = RECEIVED + 1
NO_LIMIT = NODES
NO_NODES = np.empty(0, np.int32)
ALL_NODES = np.arange(NODES, dtype=np.int32)
ALL_PAIRS = np.array(list(product(ALL_NODES, repeat=2)), np.int32)
TWO_STEP_TERMS = np.array([(PLAIN, PLAIN), (DAMPED, LATEST), (SENT, RECEIVED), (RECEIVED, SENT)], np.int32)
THREE_STEP_TERMS = np.array([(DAMPED, RECENT), (LATEST, PLAIN), (SENT, RECEIVED)], np.int32)

with_and_without_limits = pytest.mark.parametrize("limit", [NO_LIMIT, 4])


class Dense:
    """A random graph with a hub and a lone node, as `partners` and as matrices."""

    def __init__(self, limit):
        rng = np.random.default_rng(0)
        met = rng.random((NODES, NODES)) < 0.02
        met[HUB] = rng.random(NODES) < 0.6
        met[LONER] = met[:, LONER] = False
        self.met = (met | met.T) & ~np.eye(NODES, dtype=bool)
        self.rows = [rng.permutation(np.flatnonzero(row)) for row in self.met]  # the most recent partner first
        self.degrees = self.met.sum(axis=1)
        entries = ALL_NODES.repeat(self.degrees), np.concatenate(self.rows)
        self.entry_of = np.full((NODES, NODES), -1)
        self.entry_of[entries] = np.arange(self.met.sum())

        self.is_outer = np.zeros_like(self.met)
        for node, row in enumerate(self.rows):
            self.is_outer[node, row[:limit]] = True
        self.is_middle = self.is_outer & self.is_outer.T
        self.is_offered = self.met & (rng.random(self.met.shape) < 0.5)
        self.weights = rng.uniform(0.1, 1, (CHANNELS, NODES, NODES)).astype(np.float32)
        self.outer = (self.weights * self.is_outer).astype(float)
        self.partners = Partners(
            np.cumulative_sum(self.degrees, include_initial=True),
            entries[1].astype(np.int32),
            self.weights[:, *entries].T.copy(),
            self.is_middle[entries],
            self.is_offered[entries],
            limit,
            limit,
        )

        items = rng.permutation(ALL_NODES)[:40]
        row_of = np.full(NODES, -1, np.int32)
        row_of[items] = np.arange(len(items))
        self.item_model = ItemModel(items, row_of, rng.normal(size=(len(items), len(items))).astype(np.float32))

    def item_scores(self):
        """The mean similarity to a source's partners: evenly, and with the latest weighing most."""
        similarities = np.zeros((NODES, NODES))
        similarities[np.ix_(self.item_model.items, self.item_model.items)] = self.item_model.weights
        shares = np.array([self.is_outer, self.outer[LATEST] / self.weights[DAMPED]])
        return shares / np.maximum(shares.sum(axis=2, keepdims=True), 1e-9) @ similarities

    def partners_of(self, nodes, is_step):
        return [partner for node in nodes for partner in self.rows[node].tolist() if is_step[node, partner]]

    def candidates(self, budget, popular=NO_NODES):
        rows, counts = find_candidates(self.partners, self.item_model, popular, budget, ALL_NODES)
        return [row[:count].tolist() for row, count in zip(rows, counts, strict=True)]


def best_first(nodes, scores):
    """Ties go to the node that is listed first."""
    return sorted(dict.fromkeys(nodes), key=lambda node: -scores[node])


def slow_candidates(graph, source, budget, item_scores, popular):
    damped, latest = (graph.outer[channel, source] @ graph.is_middle for channel in (DAMPED, LATEST))
    two_step, partners = damped + latest, graph.rows[source].tolist()
    reached = partners + graph.partners_of(graph.partners_of([source], graph.is_outer), graph.is_middle)
    middles = [node for node in best_first(reached, two_step) if two_step[node] and node != source][: budget.total // 2]
    reached += graph.partners_of(middles, graph.is_outer)
    is_used, damping = np.isin(ALL_NODES, middles), np.maximum(graph.degrees, 1) ** -0.5
    rankings = {
        TWO_STEP: two_step,
        THREE_STEP: (is_used * damped * damping) @ graph.is_outer,
        RECENT_THREE_STEP: (is_used * two_step * damping) @ (graph.outer[RECENT] / graph.weights[DAMPED]),
        SIMILAR_THREE_STEP: (is_used * damped) @ graph.outer[DAMPED],
    }
    is_open, taken = (~graph.met[source] | graph.is_offered[source]) & (source != ALL_NODES), []

    def take(nodes, count):
        taken.extend([node for node in nodes if is_open[node]][:count])
        is_open[taken] = False

    take(partners, budget.partners)
    for ranking, scores in rankings.items():
        take([node for node in best_first(reached, scores) if scores[node]], budget.by_ranking[ranking])
    if graph.is_outer[source, graph.item_model.items].any():
        take(best_first(graph.item_model.items.tolist(), item_scores[source]), budget.items)
    take(popular.tolist(), budget.total - len(taken))
    return taken


def path_sums(graph, pairs, item_model=None):
    out = np.full(
        (len(TWO_STEP_TERMS) + len(THREE_STEP_TERMS) + (2 if item_model else 0), len(pairs)), np.nan, np.float32
    )
    entries = sum_paths(graph.partners, item_model or no_item_model(), TWO_STEP_TERMS, THREE_STEP_TERMS, pairs, out)
    return out, entries


@with_and_without_limits
def test_path_sums_are_matrix_products(limit):
    graph = Dense(limit)
    assert (graph.is_middle == graph.met).all() == (limit == NO_LIMIT)
    two_steps = [graph.outer[first] @ graph.outer[last].T for first, last in TWO_STEP_TERMS]
    three_steps = [graph.outer[first] @ graph.is_middle @ graph.outer[last].T for first, last in THREE_STEP_TERMS]
    sums, entries = path_sums(graph, ALL_PAIRS)
    np.testing.assert_allclose(sums.reshape(-1, NODES, NODES), two_steps + three_steps, rtol=1e-5)
    assert entries.tolist() == graph.entry_of.ravel().tolist()


@with_and_without_limits
def test_item_scores_are_means_over_the_sources_partners(limit):
    graph = Dense(limit)
    sums, _ = path_sums(graph, ALL_PAIRS, graph.item_model)
    np.testing.assert_allclose(sums[-2:].reshape(2, NODES, NODES), graph.item_scores(), atol=1e-5)


def test_a_pair_has_the_same_sums_whatever_comes_before_it():
    graph = Dense(4)
    shuffled = np.random.default_rng(0).permutation(len(ALL_PAIRS))[:2000]
    in_order, _ = path_sums(graph, ALL_PAIRS, graph.item_model)
    np.testing.assert_array_equal(path_sums(graph, ALL_PAIRS[shuffled], graph.item_model)[0], in_order[:, shuffled])


@with_and_without_limits
@pytest.mark.parametrize("total", [30, 100])
def test_each_place_gives_its_best_candidates_in_turn(limit, total):
    graph, budget = Dense(limit), Budget(partners=6, by_ranking=np.array([5, 2, 4, 3]), items=7, total=total)
    popular, item_scores = np.random.default_rng(1).permutation(ALL_NODES), graph.item_scores().sum(axis=0)
    expected = [slow_candidates(graph, source, budget, item_scores, popular) for source in range(NODES)]
    assert graph.candidates(budget, popular) == expected
    assert expected[LONER] == popular[popular != LONER][:total].tolist()


@with_and_without_limits
def test_an_ample_budget_offers_every_open_node_once(limit):
    graph = Dense(limit)
    budget = Budget(partners=NODES, by_ranking=np.full(RANKINGS, NODES), items=NODES, total=7 * NODES)
    is_open = (~graph.met | graph.is_offered) & ~np.eye(NODES, dtype=bool)
    candidates = graph.candidates(budget, popular=ALL_NODES)
    assert [sorted(row) for row in candidates] == [np.flatnonzero(row).tolist() for row in is_open]


@pytest.mark.parametrize(
    ("partners", "by_ranking", "items", "most"),
    [(3, [0, 0, 0, 0], 0, 3), (0, [0, 0, 5, 0], 0, 5), (0, [0, 0, 0, 0], 7, 7), (1, [2, 3, 4, 5], 6, 21)],
)
def test_no_place_goes_over_its_budget(partners, by_ranking, items, most):
    candidates = Dense(NO_LIMIT).candidates(Budget(partners, np.array(by_ranking), items, total=40))
    assert (max(map(len, candidates)), candidates[LONER]) == (most, [])


@pytest.mark.parametrize("count", [0, 1, 64, 150])
def test_columns_are_gathered_with_zeros_for_no_row(count):
    rng = np.random.default_rng(0)
    table, rows = rng.random((9, 21), np.float32), np.arange(count) * 7 % 10 - 1
    out = np.full((21, count), np.nan, np.float32)
    gather_columns(table, rows, out)
    np.testing.assert_array_equal(out, np.vstack([table, np.zeros(21)])[rows].T)


def test_factor_products_are_signed_and_a_zero_vector_has_no_cosine():
    rng = np.random.default_rng(0)
    factors, signs = rng.normal(size=(NODES, 32)).astype(np.float32), rng.choice(np.float32([-1, 1]), 32)
    factors[LONER] = 0
    out = np.full((2, len(ALL_PAIRS)), np.nan, np.float32)
    factor_products(factors, signs, ALL_PAIRS, out)
    products, lengths = factors @ np.diag(signs) @ factors.T, np.maximum(np.linalg.norm(factors, axis=1), 1e-9)
    np.testing.assert_allclose(
        out.reshape(2, NODES, NODES), [products, products / np.outer(lengths, lengths)], atol=1e-5
    )
