import networkx as nx
import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from honestone.embeddings.hone.options import HoneRoleOptions
from honestone.embeddings.methods import apply, embed
from honestone.search.exact import cosines
from tests.support.graphs import from_networkx, numbered, small_graphs


@given(small_graphs(), st.randoms(), st.sampled_from([1, 8, 128]))
def test_a_node_and_its_twin_get_one_vector_and_score_one(graph, random, dimensions):
    size = len(graph)
    twins = random.sample(range(size, 2 * size), size)
    both = numbered([*graph.edges, *((twins[u], twins[v]) for u, v in graph.edges)], 2 * size)
    vectors = embed(both, HoneRoleOptions(dimensions=dimensions)).vectors
    np.testing.assert_allclose(vectors[:size], vectors[twins], atol=1e-4)
    assert dimensions == 1 or (cosines(vectors[:size], vectors[twins]) == 1).all()


@given(small_graphs(), small_graphs())
def test_a_model_keeps_its_vectors_whatever_is_added_beside_them(graph, other):
    fitted = embed(from_networkx(graph), HoneRoleOptions())
    applied = apply(from_networkx(nx.disjoint_union(graph, other)), fitted.model).vectors
    assert np.isfinite(applied).all()
    np.testing.assert_allclose(applied[: len(graph)], fitted.vectors, atol=1e-4)


def test_exactly_the_karate_clubs_27_orbits_are_told_apart():
    vectors = embed(from_networkx(nx.karate_club_graph()), HoneRoleOptions()).vectors
    distances = np.linalg.norm(vectors[:, None] - vectors, axis=2)
    assert len(set((distances < 1e-3).argmax(axis=1))) == 27


def test_a_model_that_never_saw_a_triangle_still_notices_one():
    model = embed(from_networkx(nx.path_graph(8)), HoneRoleOptions()).model
    vectors = apply(from_networkx(nx.disjoint_union(nx.cycle_graph(3), nx.cycle_graph(9))), model).vectors
    assert cosines(vectors[:1], vectors[3])[0] < 0.9
