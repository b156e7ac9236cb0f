import networkx as nx
import numpy as np
from hypothesis import given

from honestone.motifs.census import count_orbits
from honestone.motifs.node_orbits import count_node_orbits
from honestone.tasks.traits.measure import all_traits, plain_traits
from tests.support.graphs import from_networkx, small_graphs


@given(small_graphs())
def test_plain_traits_match_networkx_and_the_node_orbits(reference):
    graph = from_networkx(reference)
    census = count_orbits(graph)
    plain, orbits = plain_traits(graph, census).columns, all_traits(graph, count_node_orbits(census)).columns
    for trait in ("degree", "triangle", "cycle", "clique", "path_end"):
        assert plain[trait].tolist() == orbits[trait].tolist()
    for trait, values, least_degree in (
        ("cohesion", nx.clustering(reference), 2),
        ("neighbour_degree", nx.average_neighbor_degree(reference), 1),
    ):
        expected = [values[node] if degree >= least_degree else np.nan for node, degree in reference.degree]
        np.testing.assert_allclose(plain[trait], expected, rtol=1e-6)
