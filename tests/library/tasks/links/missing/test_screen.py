from dataclasses import replace

import networkx as nx
import numpy as np

from honestone.embeddings.hone.options import HoneRoleOptions
from honestone.kernels.pairs import are_linked
from honestone.numerics.boosting import BoostedTrees
from honestone.tasks.links.missing import predict, screen, suggestions, train
from honestone.tasks.links.missing.candidates import Candidates
from honestone.tasks.links.missing.sampling import edge_pairs, without_edges
from tests.support.graphs import from_networkx


def test_a_shortlist_has_the_best_guesses_first_and_keeps_the_order_of_ties():
    levels = np.repeat(np.float32([1, 2, 3]), 50)
    trees = BoostedTrees.fit_values(np.tile(levels, (5, 1)).T, levels - 9, rounds=5, seed=0).text
    nodes, clues = np.int32([[7, 5, -1, 6, 4], [-1, -1, 8, -1, -1]]), np.float32([[2, 1, 3, 3, 2], [3, 3, 1, 3, 3]])
    kept = screen.shortlist(trees, Candidates(nodes, np.stack([clues] * 5)), 3)
    assert kept.tolist() == [[6, 7, 4], [8, -1, -1]]


def test_the_screen_finds_nearly_as_many_hidden_edges_as_scoring_every_candidate(monkeypatch):
    for module in screen, suggestions:
        monkeypatch.setattr(module, "MIN_SCREENED_NODES", 1000)
    monkeypatch.setattr(train, "LARGE_GRAPH_NODES", 1000)
    whole = from_networkx(nx.powerlaw_cluster_graph(1200, 5, 0.6, seed=0))
    graph = without_edges(whole, np.random.default_rng(0).permutation(edge_pairs(whole))[:600])
    result, sources = predict.fit(graph, HoneRoleOptions()), np.arange(graph.node_count, dtype=np.int32)

    def hits(model):
        pairs, _ = suggestions.suggest_links(graph, result.index.node_features, model, sources)
        assert not are_linked(graph.indptr, graph.indices, pairs).any()
        return are_linked(whole.indptr, whole.indices, pairs).sum()

    assert result.model.screen is not None
    assert hits(result.model) > 0.95 * hits(replace(result.model, screen=None)) > 300
