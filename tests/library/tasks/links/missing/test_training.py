from dataclasses import replace

import networkx as nx
import numpy as np
import pytest

from honestone.data.features import Features
from honestone.embeddings.graphstone.options import GraphstoneOptions
from honestone.embeddings.hone.options import HoneOptions, HoneRoleOptions
from honestone.tasks.links.missing import candidates, predict, screen, serving, suggestions, train, view
from honestone.tasks.links.missing.features import pair_features
from honestone.tasks.links.missing.paper import paper_protocol
from honestone.tasks.links.missing.predict import MAX_FOLDS, fit
from honestone.tasks.links.missing.sampling import edge_pairs, without_edges
from honestone.tasks.links.missing.serving import Predictor
from tests.support.graphs import from_networkx, numbered, random_edges, star

METHODS = [
    HoneRoleOptions(),
    HoneOptions(steps=1, dimensions=32),
    GraphstoneOptions(training_steps=50, walks=30, walk_length=6, dimensions=32),
]


@pytest.mark.parametrize("options", METHODS, ids=lambda options: options.method)
def test_nothing_leaks_so_a_random_graph_cannot_be_predicted(options):
    summary = fit(numbered(random_edges(2000)), options).summary
    assert summary.auc == pytest.approx(summary.baselines["degree_product"].auc, abs=0.05)
    assert summary.auc == pytest.approx(0.5, abs=0.04)


def test_the_shortcuts_of_a_large_graph_leak_nothing_and_scan_no_vectors(monkeypatch):
    monkeypatch.setattr(predict, "MIN_VISIBLE_SHARE", 0)
    monkeypatch.setattr(predict, "MAX_FOLDS", 1)
    monkeypatch.setattr(train, "MAX_SEARCHED_ROLES", 0)
    monkeypatch.delattr(serving, "nearest")
    graph = numbered(random_edges(1000))
    result = fit(graph, HoneRoleOptions())
    assert result.summary.auc == pytest.approx(0.5, abs=0.06)
    assert result.summary.suggestions.right < 25  # of 10,000, by chance
    assert len(Predictor(graph, result).suggest(0, 10)[0]) == 10


def test_no_pair_is_in_both_training_and_the_evaluation(monkeypatch):
    calls = []

    def unordered(pairs):
        return {frozenset(pair) for pair in pairs.tolist()}

    def spy(visible, node_features, pairs):
        calls.append((unordered(pairs), unordered(edge_pairs(visible))))
        return pair_features(visible, node_features, pairs)

    monkeypatch.setattr(view, "pair_features", spy)
    fit(from_networkx(nx.gnm_random_graph(14, 45, seed=0)), HoneRoleOptions())
    evaluated, visible_to_evaluation = calls[MAX_FOLDS]
    assert len(evaluated) > 4
    assert not evaluated & visible_to_evaluation
    for trained, visible in calls[:MAX_FOLDS]:
        assert not evaluated & (trained | visible)
        assert not trained & visible


def test_figures_that_do_not_apply_are_null_and_not_left_out():
    lone_edges = numbered(np.arange(80).reshape(-1, 2))
    summary = fit(lone_edges, HoneRoleOptions(dimensions=8)).summary.model_dump(mode="json")
    assert (summary["mrr"], summary["hits_at_10"], summary["held_out"]["ranked_edges"]) == (None, None, 0)
    paper_summary = paper_protocol(numbered(random_edges(50)), HoneRoleOptions(dimensions=8)).summary
    assert paper_summary.model_dump(mode="json")["steps"] is None


def test_hiding_an_edge_takes_its_weight_and_direction_too():
    graph = numbered([(0, 1), (2, 1), (2, 3)], directed=True, weights=np.array([1.0, 2, 3]))
    left = without_edges(replace(graph, features=Features([], np.empty((4, 0)))), np.array([[2, 1]]))
    assert (left.indices.tolist(), left.weights.tolist(), left.directions.tolist()) == (
        [1, 0, 3, 2],
        [1, 0, 3, 0],
        [1, 2, 1, 2],
    )


def test_probabilities_are_right_at_the_base_rate_that_they_state():
    whole = from_networkx(nx.powerlaw_cluster_graph(800, 6, 0.6, seed=0))
    hidden = np.random.default_rng(0).permutation(edge_pairs(whole))[: whole.edge_count // 11]
    graph = without_edges(whole, hidden)
    result = fit(graph, HoneRoleOptions())
    assert result.summary.base_rate == pytest.approx(len(hidden) / (800 * 799 / 2 - graph.edge_count), rel=0.01)
    unlinked = np.argwhere(np.triu(nx.to_numpy_array(nx.Graph(edge_pairs(graph).tolist()), range(800)) == 0, 1))
    assert Predictor(graph, result).score(unlinked.astype(np.int32)).sum() == pytest.approx(len(hidden), rel=0.25)
    assert result.summary.suggestions.expected_right == pytest.approx(result.summary.suggestions.right, rel=0.3)


def test_the_pairs_around_a_huge_hub_are_never_all_described(monkeypatch):
    """The limits are those of a graph five times as large."""
    leaves, described = 20_000, []

    def spy(graph, node_features, pairs, *scratch):
        described.append(len(pairs))
        return pair_features(graph, node_features, pairs, *scratch)

    for module in (view, candidates):
        monkeypatch.setattr(module, "pair_features", spy)
    monkeypatch.setattr(train, "LARGE_GRAPH_NODES", leaves)
    monkeypatch.setattr(suggestions, "TOTAL_CANDIDATES", suggestions.TOTAL_CANDIDATES // 5)
    monkeypatch.setattr(screen, "TOTAL_SCREENED", screen.TOTAL_SCREENED // 5)
    graph = numbered(np.vstack([star(leaves), 1 + random_edges(200)]))
    predictor = Predictor(graph, fit(graph, HoneRoleOptions(dimensions=8)))
    assert (len(predictor.suggest(0, 5)[0]), len(predictor.suggest(17_777, 5)[0])) == (0, 5)
    assert 10 * leaves < sum(described) < 50 * leaves
