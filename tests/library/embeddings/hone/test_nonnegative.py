"""Non-negative and Poisson factors, against scikit-learn's solvers on the dense matrices."""

import networkx as nx
import numpy as np
import pytest
import scipy.sparse as sp
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import nnls
from scipy.special import kl_div
from sklearn.decomposition import NMF, non_negative_factorization
from sklearn.metrics import adjusted_rand_score

from honestone.embeddings.hone import nonnegative_factor as global_solver
from honestone.embeddings.hone.global_factor import Block, Concatenation
from honestone.embeddings.hone.local_factor import local_factor
from honestone.embeddings.hone.motif_graph import motif_graphs
from honestone.embeddings.hone.operators import matrix_functions
from honestone.embeddings.hone.options import HoneOptions
from honestone.embeddings.hone.sampled_entries import sampled_entries
from honestone.embeddings.methods import embed
from honestone.kernels import lanes
from honestone.motifs.census import count_orbits
from honestone.numerics import nmf
from tests.support import oracles
from tests.support.graphs import from_networkx, numbered, small_graphs, star

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")

SOLVERS = {"squared": {"solver": "cd"}, "poisson": {"solver": "mu", "beta_loss": "kullback-leibler"}}
CENSUS = count_orbits(from_networkx(nx.powerlaw_cluster_graph(80, 3, 0.7, seed=0)))


def loss_of(matrix, fitted, loss):
    return np.square(matrix - fitted).sum() if loss == "squared" else kl_div(matrix, fitted + 1e-12).sum()


def dense_solver_loss(matrix, rank, loss):
    solver = NMF(rank, init="nndsvda", random_state=0, **SOLVERS[loss])
    return loss_of(matrix, solver.fit_transform(matrix) @ solver.components_, loss)


def operators_and_matrix(variant, power):
    weights = motif_graphs(CENSUS, ["triangle"])["triangle"].matrix()
    *_, operators = matrix_functions(weights, variant, power)
    dense = sp.csr_array((weights.weights, weights.indices, weights.indptr)).toarray().astype(float)
    return *operators, oracles.matrix_function(dense, variant, power)


def test_coordinate_descent_reaches_non_negative_least_squares():
    rng = np.random.default_rng(0)
    matrix, other, factor = rng.normal(size=(300, 60)), lanes.panel_of(rng.random((60, 20)) ** 4), lanes.panel(300, 20)
    nmf.lower_squared_loss(factor, lanes.panel_of(matrix @ other), other.T.astype(float) @ other, sweeps=200)
    np.testing.assert_allclose(factor[:, :20], [nnls(other[:, :20], row)[0] for row in matrix], atol=1e-4)
    assert not factor[:, 20:].any()


def test_a_poisson_step_is_the_multiplicative_update():
    rng = np.random.default_rng(0)
    matrix = (rng.poisson(0.5, (200, 60)) * (np.arange(200) < 195)[:, None]).astype(np.float32)
    factor, other = rng.random((200, 20)), rng.random((60, 20))
    found = lanes.panel_of(factor)
    nmf.lower_poisson_loss(sp.csr_array(matrix), found, lanes.panel_of(other))
    expected = factor * ((matrix / (factor @ other.T)) @ other) / other.sum(axis=0)
    np.testing.assert_allclose(found, lanes.panel_of(expected), atol=1e-6)


@pytest.mark.parametrize(("variant", "power"), [("P", 1), ("P", 2), ("W", 3)])
def test_sampled_entries_average_to_the_dense_matrix(variant, power):
    operator, _, matrix = operators_and_matrix(variant, power)
    samples = [sampled_entries(operator, seed).toarray() for seed in range(25)]
    np.testing.assert_allclose(samples[0].sum(axis=1), matrix.sum(axis=1), rtol=1e-4)
    assert not samples[0][matrix == 0].any()
    # With no bias, the mean of 25 has a fifth of the error of one. One step is exact.
    error_of_one, error_of_mean = (abs(found - matrix).sum() for found in (samples[0], np.mean(samples, axis=0)))
    assert error_of_mean < (1e-4 if power == 1 else error_of_one / 4)


@pytest.mark.parametrize("loss", SOLVERS)
@pytest.mark.parametrize(("variant", "power"), [("P", 1), ("W", 1), ("P", 2), ("W", 2)])
def test_a_local_factor_is_nearly_as_good_as_the_dense_solvers(variant, power, loss):
    operator, transpose, matrix = operators_and_matrix(variant, power)
    options = HoneOptions(nonnegative=True, loss=loss, local_dimensions=5)
    left = local_factor(operator, transpose, options, lanes.panel(2 * len(matrix), 5).reshape(2, len(matrix), -1))
    assert left.min() == 0
    np.testing.assert_allclose(np.linalg.norm(left, axis=0), np.arange(16) < 5, atol=1e-5)
    right, *_ = non_negative_factorization(matrix.T, H=left[:, :5].T.astype(float), update_H=False, **SOLVERS[loss])
    assert loss_of(matrix, left[:, :5] @ right.T, loss) < 1.1 * dense_solver_loss(matrix, 5, loss)


@pytest.mark.parametrize("loss", SOLVERS)
@pytest.mark.parametrize("sampled_rows", [4096, 700])
def test_the_global_factor_is_nearly_as_good_as_the_dense_solvers(loss, sampled_rows, monkeypatch):
    """One block rests on four nodes of 2,500, which a uniform sample of the rows would miss."""
    monkeypatch.setattr(global_solver, "MIN_SAMPLED_ROWS", sampled_rows)
    rng, nodes, rare = np.random.default_rng(0), 2500, np.array([5, 70, 900, 2400])
    matrix = np.zeros((nodes, 48))
    matrix[:, :32] = rng.poisson(10 * rng.random((nodes, 6)) ** 4 @ rng.random((6, 32)) ** 4)
    matrix[rare, 32:] = 500 * rng.random(16)
    blocks = [Block([lanes.panel_of(matrix[:, :32])]), Block([lanes.panel_of(matrix[rare, 32:])], rare)]
    rows = rng.permutation(nodes)
    factor = global_solver.nonnegative_factor(Concatenation(blocks, nodes), rows, 7, loss, seed=0)
    assert (factor.rank, factor.vectors.min(), factor.axes.min()) == (7, 0, 0)
    assert loss_of(matrix, factor.vectors[rows] @ factor.axes.T, loss) < 1.1 * dense_solver_loss(matrix, 7, loss)


@pytest.mark.parametrize("loss", SOLVERS)
def test_the_largest_part_of_a_mixture_is_the_planted_group(loss):
    graph = nx.planted_partition_graph(3, 30, 0.5, 0.02, seed=0)
    options = HoneOptions(nonnegative=True, loss=loss, dimensions=3, local_dimensions=3, motifs=["edge", "triangle"])
    assert adjusted_rand_score(embed(from_networkx(graph), options).vectors.argmax(axis=1), np.arange(90) // 30) == 1


@given(small_graphs(), st.sampled_from(list(SOLVERS)), st.sampled_from("WP"), st.sampled_from([None, "out", "in"]))
def test_any_small_graph_gets_finite_vectors_of_the_stated_rank(graph, loss, variant, degree):
    options = HoneOptions(nonnegative=True, loss=loss, variant=variant, motif_degree=degree, motifs=["edge", "paw"])
    result = embed(numbered(graph.edges, len(graph), directed=True), options)
    assert np.isfinite(result.vectors).all()
    assert result.vectors.min() == 0
    assert result.vectors.any()
    assert not result.vectors[:, result.summary.rank :].any()
    assert not result.vectors[list(nx.isolates(graph))].any()


@pytest.mark.parametrize("loss", SOLVERS)
def test_a_star_of_20000_leaves_is_never_squared(loss):
    vectors = embed(numbered(star(20_000)), HoneOptions(nonnegative=True, loss=loss, motifs=["edge"])).vectors
    assert vectors.any(axis=1).all()
    np.testing.assert_allclose(vectors[1:].sum(axis=1), vectors[1].sum(), rtol=0.5)


@pytest.mark.parametrize("options", [{"nonnegative": True}, {"loss": "poisson"}])
def test_a_laplacian_is_refused(options):
    with pytest.raises(ValueError, match="use variant W or P"):
        HoneOptions(variant="L_rw", **options)
