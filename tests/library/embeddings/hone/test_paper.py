from dataclasses import replace
from typing import get_args

import networkx as nx
import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.linalg import orth, svdvals

from honestone.data.features import Features
from honestone.embeddings.hone.global_factor import Block, Concatenation
from honestone.embeddings.hone.options import HoneOptions, HoneRoleOptions, Loss, Variant
from honestone.embeddings.methods import embed
from honestone.errors import InputError
from honestone.kernels import lanes
from honestone.runtime.spill import workspace
from tests.support import oracles
from tests.support.graphs import from_networkx, numbered, random_edges, small_graphs, star

CLUSTERED = nx.powerlaw_cluster_graph(300, 4, 0.7, seed=0)


def vectors(graph, **options):
    return embed(from_networkx(graph), HoneOptions(**options)).vectors


@pytest.mark.parametrize("variant", get_args(Variant))
@pytest.mark.parametrize("local_dimensions", [5, 16, 20])
def test_a_local_factor_holds_most_of_what_the_exact_one_does(variant, local_dimensions):
    adjacency = nx.to_numpy_array(CLUSTERED, range(300))
    matrix = oracles.matrix_function(adjacency * (adjacency @ adjacency), variant, 1)
    basis = orth(vectors(CLUSTERED, variant=variant, motifs=["triangle"], steps=1, local_dimensions=local_dimensions))
    assert basis.shape[1] == local_dimensions
    held = np.square(basis.T @ matrix).sum() / np.square(svdvals(matrix)[:local_dimensions]).sum()
    assert held > (0.8 if "_" in variant else 0.95)


@pytest.mark.parametrize("variant", get_args(Variant))
def test_the_whole_method_equals_its_dense_form_when_no_factor_is_cut(variant):
    """Under 16 nodes every local factor is exact, so Z Z' must be the sum of their projections and of X X'."""
    graph, motifs = nx.gnp_random_graph(9, 0.55, seed=3), ["edge", "triangle", "paw_tail"]
    by_orbit = [
        oracles.motif_weights(graph, [orbit]) for names in oracles.EDGE_ORBITS.values() for orbit in names.values()
    ]
    degrees = by_orbit[0].sum(axis=1)
    features = np.linspace(-1, 1, 9)[:, None] ** 3
    counts = [summary for w in by_orbit for summary in (w.sum(axis=1), w.sum(axis=1) / degrees, w.max(axis=1))]

    expected = np.zeros((9, 9))
    for motif in motifs:
        attributes = np.column_stack([*counts, features])
        for power in (1, 2):
            matrix = oracles.matrix_function(oracles.motif_weights(graph, [motif]), variant, power)
            expected += orth(matrix, 1e-6) @ orth(matrix, 1e-6).T
            attributes = matrix @ attributes
        lengths = np.linalg.norm(attributes, axis=0)
        attributes = attributes[:, lengths > 1e-9] / lengths[lengths > 1e-9]
        expected += attributes @ attributes.T

    featured = replace(from_networkx(graph), features=Features(["x"], features.astype(np.float32)))
    found = embed(featured, HoneOptions(variant=variant, motifs=motifs, diffusion=True)).vectors
    np.testing.assert_allclose(found @ found.T, expected, atol=2e-3)


def test_fewer_dimensions_are_the_best_of_more():
    whole, cut = vectors(CLUSTERED, dimensions=300), vectors(CLUSTERED, dimensions=8)
    np.testing.assert_allclose(np.linalg.norm(cut, axis=0), svdvals(whole)[:8], rtol=1e-4)


def test_concatenation_equals_the_joined_matrix():
    rng, nodes = np.random.default_rng(0), 7000
    rare, common = np.array([3, 4000]), np.flatnonzero(rng.random(nodes) < 0.4)
    blocks = [Block([lanes.panel_of(rng.random((len(n), 16)))], n) for n in (rare, np.arange(nodes), common)]
    joined = np.zeros((nodes, 48))
    for position, block in enumerate(blocks):
        joined[block.nodes, 16 * position : 16 * position + 16] = block.panels[0]
    axes, rows = rng.random((48, 5)), rng.permutation(nodes)
    concatenation = Concatenation(blocks, nodes)
    np.testing.assert_allclose(concatenation.gram(), joined.T @ joined, rtol=1e-5)
    np.testing.assert_allclose(concatenation.project(axes, rows)[rows], joined @ axes, rtol=1e-5)


@given(small_graphs(), st.sampled_from(get_args(Variant)), st.booleans())
def test_any_small_graph_gets_finite_vectors(graph, variant, diffusion):
    found = vectors(graph, variant=variant, diffusion=diffusion)
    assert np.isfinite(found).all()
    assert found.any(axis=1).tolist() == [graph.degree[node] > 0 for node in graph]


def test_a_star_of_100000_leaves_is_never_squared():
    result = embed(numbered(star(100_000)), HoneOptions())
    assert result.summary.rank == 2
    assert np.ptp(result.vectors[1:], axis=0).max() < 1e-6


def test_absent_motifs_are_listed_or_refused():
    assert "triangle" in embed(numbered(star(5)), HoneOptions()).summary.absent_motifs
    with pytest.raises(InputError, match="lower delta"):
        embed(numbered(star(5)), HoneOptions(motifs=["star"], delta=7))


@pytest.mark.parametrize(
    "options",
    [
        HoneOptions(diffusion=True),
        HoneRoleOptions(),
        *(HoneOptions(motifs=["triangle"], dimensions=8, nonnegative=True, loss=loss) for loss in get_args(Loss)),
    ],
)
def test_threads_change_nothing(options):
    graph = from_networkx(nx.powerlaw_cluster_graph(5000, 3, 0.3, seed=0))
    several = embed(graph, options).vectors
    numba.set_num_threads(1)
    try:
        assert np.array_equal(embed(graph, options).vectors, several)
    finally:
        numba.set_num_threads(numba.config.NUMBA_NUM_THREADS)


def test_the_seed_changes_the_vectors():
    assert abs(vectors(CLUSTERED, seed=1) - vectors(CLUSTERED, seed=2)).max() > 0.01


def test_spilling_changes_no_vector(tmp_path):
    graph, options = numbered(random_edges(500)), HoneOptions(diffusion=True)
    with workspace(tmp_path, memory=1000):
        spilled = embed(graph, options)
    held = embed(graph, options)
    assert (spilled.summary.spilled_to_disk, held.summary.spilled_to_disk) == (True, False)
    assert np.array_equal(spilled.vectors, held.vectors)
