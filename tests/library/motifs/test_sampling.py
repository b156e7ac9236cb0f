from math import comb

import networkx as nx
import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from honestone import count_motifs
from honestone.data import int128
from honestone.kernels.linked import is_linked
from honestone.motifs.catalogue import EDGE_ORBITS
from honestone.motifs.census import count_orbits, rank_edges
from honestone.motifs.cost import counting_cost
from honestone.motifs.node_orbits import count_node_orbits
from honestone.motifs.sampling import Sampler, index_links
from tests.support.graphs import (
    complete_bipartite,
    from_networkx,
    numbered,
    random_edges,
    small_graphs,
    star,
)

CLUSTERED = from_networkx(nx.powerlaw_cluster_graph(60, 4, 0.8, seed=1))


def estimates(graph, max_sampled_degree, seed=0):
    """A row for each orbit: of the edges in the census's order, and of the nodes."""
    sampler = Sampler(graph, max_sampled_degree, seed)
    end_sums = sampler.new_end_sums()
    census = sampler.census(end_sums)
    return census.counts(slice(None)), np.array(list(end_sums.node_orbits(census).values()))


def exact_counts(graph):
    census = count_orbits(graph)
    return census.counts(slice(None)), np.array(list(count_node_orbits(census).values()))


def test_the_mean_over_seeds_is_the_exact_count():
    runs = [estimates(CLUSTERED, 8, seed) for seed in range(400)]
    for by_seed, exact in zip(map(np.array, zip(*runs, strict=True)), exact_counts(CLUSTERED), strict=True):
        assert by_seed.min() == 0
        assert (by_seed[0] != exact).mean() > 0.3
        # Each count, with a floor for one that the samples seldom meet; then each orbit's total.
        errors = np.sqrt((by_seed.var(axis=0) + exact) / len(runs))
        assert (abs(by_seed.mean(axis=0) - exact) <= 5 * errors).all()
        totals = by_seed.sum(axis=2)
        assert (abs(totals.mean(axis=0) - exact.sum(axis=1)) <= 4 * totals.std(axis=0) / len(runs) ** 0.5).all()
        np.testing.assert_allclose(totals.mean(axis=0), exact.sum(axis=1), rtol=0.03)


@given(small_graphs(12))
def test_lists_that_are_read_whole_give_the_exact_counts(graph):
    """A limit of 1,000 reads every candidate, so this checks how each is classified."""
    graph = from_networkx(graph)
    sampler, counts = Sampler(graph, 1000, seed=0), count_orbits(graph).counts(slice(None))
    [(edges, by_end)] = sampler._estimates(np.ones(graph.edge_count, bool))
    assert np.array_equal(by_end.sum(axis=1).T, counts[:, edges])


@given(st.integers(0, 100), st.integers(4, 14))
def test_counts_away_from_hubs_are_exact(seed, limit):
    graph = nx.powerlaw_cluster_graph(40, 3, 0.7, seed=seed)
    census = count_orbits(from_networkx(graph))
    (by_edge, by_node), (exact_by_edge, exact_by_node) = (
        estimates(from_networkx(graph), limit),
        exact_counts(from_networkx(graph)),
    )
    ordinary = census.edges.degrees[census.edges.higher] <= limit
    assert np.array_equal(by_edge[:, ordinary], exact_by_edge[:, ordinary])
    far = [node for node in graph if all(graph.degree[near] <= limit for near in (node, *graph[node]))]
    assert np.array_equal(by_node[:, far], exact_by_node[:, far])
    assert np.array_equal(by_node[0], exact_by_node[0])  # the degrees


def test_a_huge_hub_is_sampled_and_never_squared():
    by_edge, by_node = estimates(numbered(star(100_000)), 4)
    assert set(by_edge[EDGE_ORBITS.index("star")]) == {comb(99_999, 2)}
    assert by_node[:, 0].max() == pytest.approx(comb(100_000, 3), rel=1e-9)


def test_a_sample_of_a_sparse_graph_finds_links_outside_the_bit_matrix():
    graph = numbered(random_edges(2000))
    _, first_edge, edges = rank_edges(graph)
    links, linked = index_links(first_edge, edges.higher), set(zip(edges.lower, edges.higher, strict=True))
    assert 0 < links.first_top < 2000
    pairs = np.vstack([np.column_stack([edges.higher, edges.lower])[::5], random_edges(2000, seed=1)[:2000]])
    assert [is_linked(links, *pair) for pair in pairs] == [tuple(sorted(pair)) in linked for pair in pairs]


def test_the_seed_changes_the_estimates_and_the_threads_do_not():
    several = estimates(CLUSTERED, 8)[0]
    numba.set_num_threads(1)
    try:
        assert np.array_equal(estimates(CLUSTERED, 8)[0], several)
    finally:
        numba.set_num_threads(numba.config.NUMBA_NUM_THREADS)
    assert not np.array_equal(estimates(CLUSTERED, 8, seed=1)[0], several)


def test_the_library_estimates_the_graphlets():
    graph = nx.gnp_random_graph(80, 0.5, seed=0)
    exact, estimated = (count_motifs(graph, max_sampled_degree=limit).graphlets for limit in (None, 16))
    assert estimated != exact
    assert estimated == pytest.approx(exact, rel=0.1)


def test_estimates_past_int64_widen_their_column():
    column = int128.with_floats(np.array([1, 2, 3]), np.array([0, 2]), np.array([2.0**70, 5.0]))
    assert int128.total(column) == 2**70 + 2 + 5


def test_the_forecast_grows_with_the_wedges_and_triangles_and_not_with_a_hub():
    def cost(graph, limit=None):
        return counting_cost(graph, limit, can_estimate=True)

    small, large, hub = map(numbered, (complete_bipartite(100), complete_bipartite(1000), star(100_000)))
    assert cost(large).seconds > 500 * cost(small).seconds
    assert cost(large, 16).seconds == pytest.approx(100 * cost(small, 16).seconds)
    assert cost(hub).seconds < cost(large).seconds / 200
    assert (cost(small).advice, cost(hub).advice) == (None, None)
    assert "`max_sampled_degree` at 16" in cost(large).advice
    assert "Leave out `max_sampled_degree`" in cost(hub, 256).advice
