from dataclasses import replace

import networkx as nx
import numpy as np
import pytest

from honestone.data.graph import Features
from honestone.embeddings.graphstone.options import GraphstoneOptions
from honestone.embeddings.hone.options import HoneOptions, HoneRoleOptions
from honestone.tasks.links.features import Scene
from honestone.tasks.links.report import _rank_figures
from honestone.tasks.links.sampling import edge_pairs, without
from honestone.tasks.links.serving import Predictor
from honestone.tasks.links.train import predict_links
from tests.support.graphs import from_networkx, numbered, random_edges, star

METHODS = [HoneRoleOptions(), HoneOptions(steps=1, dimensions=32), GraphstoneOptions(training_steps=50, dimensions=32)]


@pytest.mark.parametrize("options", METHODS, ids=lambda options: options.method)
def test_nothing_leaks_so_a_random_graph_cannot_be_predicted(options):
    summary = predict_links(numbered(random_edges(2000)), options).summary
    assert summary["auc"] == pytest.approx(summary["baselines"]["degree_product"]["auc"], abs=0.05)
    assert summary["auc"] == pytest.approx(0.5, abs=0.04)


def test_no_pair_is_in_both_training_and_the_report(monkeypatch):
    graph, seen, features = from_networkx(nx.gnm_random_graph(14, 45, seed=0)), [], Scene.features

    def spy(scene, pairs, scratch=None):
        seen.append(
            ({frozenset(pair) for pair in pairs.tolist()}, set(map(frozenset, edge_pairs(scene.graph).tolist())))
        )
        return features(scene, pairs, scratch)

    monkeypatch.setattr(Scene, "features", spy)
    predict_links(graph, HoneRoleOptions())
    folds, (reported, _) = seen[:9], seen[9]
    assert len(reported) > 4
    assert all(not reported & (pairs | visible) and not pairs & visible for pairs, visible in folds)


def test_hiding_an_edge_takes_its_weight_and_direction_too():
    graph = numbered([(0, 1), (2, 1), (2, 3)], directed=True, weights=np.array([1.0, 2, 3]))
    left = without(replace(graph, features=Features([], np.empty((4, 0)))), np.array([[2, 1]]))
    assert (left.indices.tolist(), left.weights.tolist(), left.directions.tolist()) == (
        [1, 0, 3, 2],
        [1, 0, 3, 0],
        [1, 2, 1, 2],
    )


def test_probabilities_are_right_at_the_base_rate_that_they_state():
    whole = from_networkx(nx.powerlaw_cluster_graph(800, 6, 0.6, seed=0))
    hidden = np.random.default_rng(0).permutation(edge_pairs(whole))[: whole.edge_count // 11]
    graph = without(whole, hidden)
    result = predict_links(graph, HoneRoleOptions())
    assert result.summary["base_rate"] == pytest.approx(len(hidden) / (800 * 799 / 2 - graph.edge_count), rel=0.01)
    unlinked = np.argwhere(np.triu(nx.to_numpy_array(nx.Graph(edge_pairs(graph).tolist()), range(800)) == 0, 1))
    assert Predictor(graph, result).score(unlinked.astype(np.int32)).sum() == pytest.approx(len(hidden), rel=0.25)
    assert result.summary["suggestions"]["expected_right"] == pytest.approx(
        result.summary["suggestions"]["right"], rel=0.3
    )


def test_ties_share_their_ranks():
    assert _rank_figures(np.array([1, 2, 1, 0])) == pytest.approx(((1 / 2 + 1 / 3) / 2, 1))
    assert _rank_figures(np.zeros(40))[1] == 0.25


def test_a_hub_of_100000_neighbours_stalls_nothing():
    graph = numbered(np.vstack([star(100_000), 1 + random_edges(1000)]))
    predictor = Predictor(graph, predict_links(graph, HoneRoleOptions(dimensions=8)))
    assert (len(predictor.suggest(0, 5)[0]), len(predictor.suggest(77_777, 5)[0])) == (0, 5)
