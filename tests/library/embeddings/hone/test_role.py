import networkx as nx
import numba
import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from honestone.embeddings.hone.options import HoneRoleOptions
from honestone.embeddings.hone.profiles import NodeCounts
from honestone.embeddings.methods import apply, embed
from honestone.motifs.census import count_orbits
from honestone.search.exact import cosines
from honestone.search.query import query_vector
from tests.support.graphs import from_networkx, numbered, random_edges, small_graphs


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


def test_the_diffused_profiles_equal_their_formula():
    network = nx.disjoint_union(nx.karate_club_graph(), nx.empty_graph(1))
    census, features = count_orbits(from_networkx(network)), np.random.default_rng(0).standard_normal((35, 5))
    counts, logs = NodeCounts.of(census), np.log1p(census.sums[:, census.rank].T)
    mean, deviation = counts.mean_and_deviation()
    np.testing.assert_allclose([mean, deviation], [logs.mean(axis=0), logs.std(axis=0)])

    links = nx.to_numpy_array(network, weight=None)
    step, by_triangles = (
        each / (2 * each.sum(axis=1, keepdims=True).clip(1)) for each in (links, links @ links * links)
    )
    profiles = np.pad(np.hstack([(logs - mean) / deviation, features]), [(0, 0), (0, 14)])
    expected = np.hstack([profiles, step @ profiles, step @ step @ profiles, by_triangles @ profiles])
    diffused = counts.diffuse(mean, deviation, features)
    np.testing.assert_allclose(np.hstack(diffused.panels)[census.rank], expected, atol=1e-5)
    np.testing.assert_allclose(diffused.mean_and_covariance()[1], np.cov(expected.T, bias=True), atol=1e-5)


def test_zeros_are_not_stored_and_a_users_vector_keeps_its_cosines():
    result = embed(from_networkx(nx.karate_club_graph()), HoneRoleOptions())
    whole, given = result.unpack(result.vectors), np.random.default_rng(0).standard_normal(128)
    assert (result.vectors.shape, whole.shape, result.dimensions) == ((34, 54), (34, 128), 128)
    assert (whole[:, 52:-1].any(), set(whole[:, -1])) == (False, {1})
    np.testing.assert_allclose(cosines(result.vectors, query_vector(result, given)), cosines(whole, given), atol=2e-6)


def test_vectors_do_not_depend_on_threads():
    graph = numbered(random_edges(20_000))
    on_all_threads = embed(graph, HoneRoleOptions()).vectors
    numba.set_num_threads(1)
    try:
        assert np.array_equal(embed(graph, HoneRoleOptions()).vectors, on_all_threads)
    finally:
        numba.set_num_threads(numba.config.NUMBA_NUM_THREADS)
