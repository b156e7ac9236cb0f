from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

from benchmarks.planted import planted_roles
from tests.support.graphs import from_networkx, numbered, random_edges, star
from tests.support.jobs import run_job, task_of


def roles_of(graph, **options):
    return run_job("roles", graph, **options).column("roles", "role")


def test_planted_roles_are_found_and_counted():
    edges, planted = planted_roles(noise=0, seed=7)
    found = roles_of(numbered(edges))
    assert 9 <= found.max() + 1 <= 13
    assert adjusted_rand_score(planted, found) > 0.85


def test_numbers_do_not_depend_on_the_nodes_names():
    edges, planted = planted_roles(noise=0.05, seed=1)
    renamed = np.random.default_rng(0).permutation(len(planted))
    assert np.array_equal(roles_of(numbered(edges), roles=6), roles_of(numbered(renamed[edges]), roles=6)[renamed])


@pytest.mark.parametrize("roles", [None, 2])
def test_a_few_hubs_among_a_million_leaves_get_a_role(roles):
    hubs = [0, 100_001, 300_002, 600_003]
    edges = np.vstack([star(100_000 * size, hub) for size, hub in enumerate(hubs, 1)])
    found = roles_of(numbered(edges), roles=roles)
    assert np.flatnonzero(found == found.max()).tolist() == hubs


def test_hubs_survive_sampling_among_nodes_that_all_differ():
    spokes = np.column_stack([np.arange(3).repeat(500), np.arange(1000, 2500)])
    found = roles_of(numbered(np.vstack([random_edges(50_000), spokes])), roles=4)
    assert np.flatnonzero(np.isin(found, found[:3])).tolist() == [0, 1, 2]


@pytest.mark.parametrize("graph", [nx.cycle_graph(50), nx.petersen_graph(), nx.complete_graph(2)])
def test_nodes_that_are_all_alike_have_one_role(graph):
    result = run_job("roles", from_networkx(graph))
    assert (result.summary.role_count, set(result.column("roles", "typicality"))) == (1, {1})


def test_an_embedding_that_samples_the_motifs_is_never_followed_by_an_exact_count():
    def run(kind, embedding=None, **options):
        task = task_of(kind, from_networkx(nx.complete_bipartite_graph(6, 12)), **options)
        return replace(task, embedding=embedding, count_orbits=lambda graph: pytest.fail("Counted exactly")).run()

    embedding = run("embed", method="hone", max_sampled_degree=8)
    assert embedding.index.traits.of_node(0) == {"degree": 12, "neighbour_degree": 6}
    assert run("roles", embedding, roles=2).summary.estimated.hubs == 6
