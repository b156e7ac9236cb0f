import networkx as nx
import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

from tests.support.graphs import from_networkx, numbered, shaded_network, star
from tests.support.jobs import run_job


def roles_of(graph):
    return run_job("roles", graph).column("roles", "role")


@pytest.mark.parametrize("sizes", [(5, 5), (50, 60, 70), range(4, 12)])
def test_stars_of_like_sizes_have_two_roles(sizes):
    graph = numbered(np.vstack([star(size, sum(sizes[:place]) + place) for place, size in enumerate(sizes)]))
    assert roles_of(graph).tolist() == (graph.degrees > 1).tolist()


def test_a_ring_of_houses_has_exactly_its_orbits():
    graph, orbits = nx.cycle_graph(20), ["holds a house", "ring"] * 10
    for holder in range(0, 20, 2):
        roof = len(graph)
        graph.add_edge(holder, roof)
        graph.add_edges_from(roof + np.array([(0, 1), (0, 2), (1, 2), (1, 3), (2, 4), (3, 4)]))
        orbits += ["roof", "eaves", "eaves", "floor", "floor"]
    assert adjusted_rand_score(orbits, roles_of(from_networkx(graph))) == 1


def test_roles_that_shade_into_each_other_are_split_with_hubs_apart_from_the_periphery():
    graph = numbered(shaded_network())
    roles, by_degree = roles_of(graph), np.argsort(graph.degrees)
    assert 4 <= roles.max() + 1 <= 12
    assert set(roles[by_degree[-10:]]).isdisjoint(roles[by_degree[: len(roles) // 2]])


def test_a_few_odd_nodes_are_enough_for_a_second_role():
    roles = roles_of(from_networkx(nx.path_graph(200)))
    assert np.flatnonzero(roles == roles[0]).tolist() == [0, 199]
