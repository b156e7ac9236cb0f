from itertools import permutations

import networkx as nx
import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from honestone.embeddings.graphstone.anchors import anchor_topics, co_occurrence
from honestone.embeddings.graphstone.topics import _commonest, spell
from honestone.kernels import mixtures, walks
from tests.support import oracles
from tests.support.graphs import from_networkx, small_graphs


@given(small_graphs(), st.integers(3, 15), st.integers(0, 2**32 - 1))
def test_walks_equal_their_slow_twin(graph, length, seed):
    stored, words = from_networkx(graph), np.empty((len(graph), 5), np.int64)
    walks.anonymous_walks(stored.indptr, stored.indices, np.arange(len(graph)), length, seed, words)
    for node in graph:
        expected = [oracles.anonymous_walk(graph, node, length, seed, n, 5) if graph[node] else "0" for n in range(5)]
        assert list(map(spell, words[node])) == expected


def test_walks_are_the_same_in_any_block():
    graph = from_networkx(nx.gnm_random_graph(60, 50, seed=0))
    together, alone = np.empty((2, 60, 37), np.int64)
    walks.anonymous_walks(graph.indptr, graph.indices, np.arange(60), 8, 0, together)
    for node in range(60):
        walks.anonymous_walks(graph.indptr, graph.indices, np.array([node]), 8, 0, alone[node : node + 1])
    np.testing.assert_array_equal(together, alone)


def test_words_that_collide_in_the_table_find_their_positions():
    vocabulary, words = np.arange(0, 3000, 3), np.arange(3000).reshape(30, 100)
    expected = np.where(words % 3, -1, words // 3)
    mixtures.to_vocabulary_positions(vocabulary, words)
    np.testing.assert_array_equal(words, expected)


def test_walks_choose_neighbours_evenly():
    clique, words = from_networkx(nx.complete_graph(5)), np.empty((1, 2000), np.int64)
    walks.anonymous_walks(clique.indptr, clique.indices, np.arange(1), 3, 0, words)
    assert abs(np.mean(words == 0x121) - 1 / 4) < 0.03


def test_counts_mixtures_and_affinities_equal_their_slow_twins():
    rng = np.random.default_rng(0)
    vocabulary, words = np.array([3, 5, 8, 13, 21]), rng.integers(0, 25, (70, 40))
    expected = (words[:, :, None] == vocabulary).sum(axis=1)
    topic_words = rng.dirichlet(np.ones(5), 3).astype(np.float32)
    counts, shares = np.zeros((70, 4), np.float32), np.empty((70, 3), np.float32)
    mixtures.to_vocabulary_positions(vocabulary, words)
    mixtures.count_words(words, np.array([0, 1, 2, 3, -1]), counts)
    mixtures.fit_mixtures(words, topic_words, shares)
    assert np.array_equal(counts, expected[:, :4])
    np.testing.assert_allclose(shares, [oracles.topic_mixture(row, topic_words) for row in expected], atol=1e-5)

    graph, overlaps = from_networkx(nx.wheel_graph(6)), np.empty(20, np.float32)
    mixtures.affinities(graph.indptr, graph.indices, shares[:6], overlaps)
    np.testing.assert_allclose(overlaps, (shares @ shares.T)[graph.rows, graph.indices], atol=1e-5)


def test_the_vocabulary_is_the_same_when_it_is_counted_in_pieces(monkeypatch):
    monkeypatch.setattr("honestone.embeddings.graphstone.topics.WALKS_AT_ONCE", 70)
    monkeypatch.setattr("honestone.embeddings.graphstone.topics.VOCABULARY", 12)
    words = np.random.default_rng(0).permutation(200)[np.random.default_rng(1).zipf(1.5, (20, 25)) % 200]
    distinct, frequency = np.unique(words, return_counts=True)
    kept = np.sort(np.argsort(-frequency, kind="stable")[:12])
    np.testing.assert_array_equal(_commonest(words), [distinct[kept], frequency[kept]])


def test_co_occurrence_counts_pairs_of_different_walks(monkeypatch):
    monkeypatch.setattr("honestone.embeddings.graphstone.anchors.NODES_AT_ONCE", 2)
    found = co_occurrence(np.array([[2, 1], [0, 2], [1, 0]], np.float32))
    np.testing.assert_allclose(found, [[1 / 6, 1 / 6], [1 / 6, 1 / 2]], rtol=1e-5)


def test_planted_topics_and_their_anchors_are_recovered():
    rng = np.random.default_rng(0)
    planted = np.hstack([0.4 * np.eye(3), 0.6 * rng.dirichlet(np.ones(12), 3)])
    counts = rng.multinomial(200, rng.dirichlet(np.full(3, 0.3), 3000) @ planted).astype(np.float32)
    found, anchors = anchor_topics(counts, 3)
    assert sorted(anchors) == [0, 1, 2]
    assert min(abs(found[list(order)] - planted).max() for order in permutations(range(3))) < 0.01
