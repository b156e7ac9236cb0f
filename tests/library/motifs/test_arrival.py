import networkx as nx
import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from honestone.data.arrival import Arrival, Spokes
from honestone.data.surroundings import Surroundings, walk
from honestone.motifs.arrival import TO_EDGE_SUMS, OrbitChanges
from honestone.motifs.catalogue import NODE_ORBITS
from honestone.motifs.census import count_orbits
from honestone.motifs.node_orbits import count_node_orbits
from tests.support.graphs import from_networkx, numbered, small_graphs, star
from tests.support.oracles import orbits_by_enumeration


def arriving(graph, node, others):
    ones = np.ones(len(others))
    return Arrival.at(graph, "new", node, Spokes(np.array(others, np.int32), ones > 0, ones, ones), None, True)


def enumerated(network):
    counts, _ = orbits_by_enumeration(network)
    return np.array([[counts[node, orbit] for orbit in NODE_ORBITS] for node in sorted(network)], float)


def counted(graph):
    return np.column_stack(list(count_node_orbits(count_orbits(graph)).values())).astype(float)


def assert_changes_exactly(before, node, others, count):
    after = before.copy()
    after.add_node(node)
    after.add_edges_from((node, other) for other in others)
    rest = np.setdiff1d(list(before), node).astype(np.int32)
    old, new, arrival = count(before), count(after), arriving(from_networkx(before), node, others)
    changes = OrbitChanges.of(arrival, rest, old[rest, NODE_ORBITS.index("triangle")])
    assert changes.own.tolist() == new[node].tolist()
    assert (old[rest] + changes.gains).tolist() == new[rest].tolist()

    spliced, whole = arrival.spliced(), from_networkx(after)
    assert (spliced.indptr.tolist(), spliced.indices.tolist()) == (whole.indptr.tolist(), whole.indices.tolist())


@given(small_graphs(most_nodes=7), st.data())
def test_every_nodes_orbits_change_as_enumerating_says(network, data):
    node = data.draw(st.integers(0, len(network)))
    others = data.draw(st.lists(st.sampled_from([other for other in network if other != node])))
    assert_changes_exactly(network, node, others, enumerated)


def test_more_neighbours_than_a_word_has_bits():
    for node in (7, 150):
        network = nx.gnp_random_graph(150, 0.2, seed=0)
        assert_changes_exactly(network, node, range(10, 150, 2), lambda each: counted(from_networkx(each)))


def test_node_orbits_give_the_sums_of_edge_orbits():
    graph = from_networkx(nx.gnp_random_graph(20, 0.4, seed=0))
    census = count_orbits(graph)
    assert (counted(graph) @ TO_EDGE_SUMS)[census.order].tolist() == census.sums.T.tolist()


def test_a_hub_is_counted_exactly_and_only_sampled():
    arrival = arriving(numbered(star(100_000)), 100_001, [0, 1])
    own = dict(zip(NODE_ORBITS, OrbitChanges.of(arrival, arrival.neighbours, np.zeros(2)).own, strict=True))
    assert (own["triangle"], own["paw_base"], own["star_leaf"]) == (1, 99_999, 99_999 * 99_998 // 2)
    assert len(Surroundings.of(arrival).outer) <= 2048


def test_a_walk_has_the_chances_of_the_graph_with_the_node():
    network = nx.karate_club_graph()
    arrival = arriving(from_networkx(network), 34, [0, 16, 33])
    network.add_edges_from((34, other) for other in (0, 16, 33))
    links = nx.to_numpy_array(network, weight=None)
    for steps, (nodes, chances) in enumerate(walk(arrival, 4, budget=1000), 1):
        expected = np.linalg.matrix_power(links / links.sum(axis=1, keepdims=True), steps)[34]
        np.testing.assert_allclose(np.bincount(nodes, chances, 35), expected)
