from itertools import permutations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given

from honestone.embeddings.hone.options import HoneRoleOptions
from honestone.kernels.pairs import are_linked, compare_vectors
from honestone.kernels.reach import reach
from honestone.tasks.links.missing.features import HUB_DEGREE, PATH_FEATURES, feature_column, new_scratch, pair_features
from honestone.tasks.links.missing.node_features import compute_node_features
from tests.support import oracles
from tests.support.graphs import from_networkx, numbered, small_graphs, star


@given(small_graphs(8))
def test_features_equal_their_slow_twins_in_both_orders(graph):
    stored, pairs = from_networkx(graph), np.array(list(permutations(graph, 2)), np.int32)
    node_features = compute_node_features(stored, HoneRoleOptions())
    features = pair_features(stored, node_features, pairs)
    expected = [
        oracles.path_counts(graph, *sorted(pair, key=lambda node: (graph.degree[node], node))) for pair in pairs
    ]
    np.testing.assert_allclose(features[:, : len(PATH_FEATURES)], expected, rtol=1e-5)
    np.testing.assert_allclose(features, pair_features(stored, node_features, pairs[:, ::-1]), rtol=1e-5)
    assert are_linked(stored.indptr, stored.indices, pairs).tolist() == [graph.has_edge(*p) for p in pairs]


def test_pairs_that_end_at_a_recurring_hub_have_the_features_that_each_has_alone():
    graph = from_networkx(nx.barabasi_albert_graph(300, 4, seed=0))
    hubs, node_features = np.flatnonzero(graph.degrees > HUB_DEGREE), compute_node_features(graph, HoneRoleOptions())
    pairs = np.array([[source, target] for source in range(290, 300) for target in (*hubs, 200)])
    alone = [pair_features(graph, node_features, pair[None])[0] for pair in pairs]
    assert len(hubs) > 3
    np.testing.assert_allclose(pair_features(graph, node_features, pairs), alone, rtol=1e-5)


def test_vectors_are_compared_by_cosine_and_distance():
    compared = compare_vectors(np.float32([[3, 4], [0, 8], [0, 0]]), np.int32([[0, 1], [2, 0]]))
    np.testing.assert_allclose(compared, [[0.8, 5], [0, 5]])


@given(small_graphs())
def test_candidates_are_the_unlinked_nodes_two_and_three_steps_away(graph):
    stored = from_networkx(graph)
    scratch = new_scratch(stored)
    sources, hubs = np.arange(len(graph), dtype=np.int32), np.tile(np.int32([0, 1, -1]), (len(graph), 1))
    reached, clues = reach(stored.indptr, stored.indices, sources, 10, 10, hubs, scratch)
    assert not scratch.any()
    for node, row in enumerate(reached):
        two = {end for middle in graph[node] for end in graph[middle]} - {node}
        three = {end for middle in two for end in graph[middle]} - {node}
        expected = [two, three - two, {0, 1} - three - two - {node}]
        assert [sorted(part[part >= 0]) for part in np.split(row, [10, 20])] == [
            sorted(nodes - set(graph[node])) for nodes in expected
        ]
        assert (np.diff(clues[0, node, :10]) <= 0).all()
        for column in np.flatnonzero(row >= 0):
            np.testing.assert_allclose(clues[:, node, column], slow_clues(graph, node, row[column]), rtol=1e-5)


def slow_clues(graph, source, target):
    def two_steps(end, power):
        return sum(graph.degree[middle] ** -power for middle in set(graph[source]) & set(graph[end]))

    three_steps = sum(two_steps(middle, 1) / graph.degree[middle] for middle in graph[target] if middle != source)
    return [two_steps(target, 1), two_steps(target, 0.5), three_steps, graph.degree[source], graph.degree[target]]


def test_paths_through_hubs_of_100000_neighbours_are_sampled_to_the_right_size():
    leaves = star(100_000, hub=1)
    graph = numbered(np.vstack([leaves, leaves * [0, 1]]))
    features = pair_features(graph, compute_node_features(graph, HoneRoleOptions()), np.array([[0, 1], [5, 6]]))
    assert feature_column(features, "common_neighbours") == pytest.approx([100_000, 2], rel=1e-4)
    assert feature_column(features, "resource_allocation") == pytest.approx([50_000, 2e-5], rel=1e-4)
