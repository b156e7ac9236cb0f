import networkx as nx
import numpy as np
import pytest
import scipy.sparse as sp

from honestone.kernels import lanes
from honestone.numerics.sparse import SparseMatrix, mean_over_neighbours, row_sums, smooth
from tests.support.graphs import from_networkx

SHAPES = [(1, 16), (130, 16), (9000, 48)]


def random_panel(rows, columns):
    return lanes.panel_of(np.random.default_rng(0).standard_normal((rows, columns)))


def random_matrix(rows):
    matrix = sp.random_array((rows, rows), density=min(1, 5 / rows), format="csr", dtype=np.float32, rng=0)
    return matrix, SparseMatrix(matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32), matrix.data)


@pytest.mark.parametrize("shape", SHAPES)
def test_sparse_products(shape):
    dense, (reference, matrix) = random_panel(*shape), random_matrix(shape[0])
    left, right = dense[:, 0].astype(float), dense[:, 1].astype(float)
    np.testing.assert_allclose(matrix.multiply(dense, lanes.panel(*shape)), reference @ dense, atol=1e-5)
    np.testing.assert_allclose(matrix.multiply_vector(left), reference @ left, atol=1e-9)
    scaled = matrix.rescaled(left, right).multiply(dense, lanes.panel(*shape))
    np.testing.assert_allclose(scaled, left[:, None] * (reference @ (right[:, None] * dense)), atol=1e-4)


def test_a_mean_over_a_million_neighbours_keeps_its_digits():
    count = 1_000_000
    indptr = np.full(count + 1, count)
    indptr[0] = 0
    matrix = SparseMatrix(indptr, np.arange(count, dtype=np.int32), np.ones(count, np.float32)).averaging()
    tenths = lanes.panel_of(np.full((count, 16), 0.1))
    assert matrix.multiply(tenths, lanes.panel(count, 16))[0, 0] == pytest.approx(0.1, rel=1e-6)


def test_smoothing_equals_its_formula():
    karate = nx.karate_club_graph()
    graph, features = from_networkx(karate), np.random.default_rng(0).standard_normal((len(karate), 5))
    mean = nx.to_numpy_array(karate, weight=None)
    mean /= mean.sum(axis=1, keepdims=True)
    expected = features + 2 * mean @ features + 3 * mean @ mean @ features
    expected /= np.linalg.norm(expected, axis=1, keepdims=True)
    np.testing.assert_allclose(smooth(features, mean_over_neighbours(graph.indptr, graph.indices)), expected, atol=1e-5)


def test_row_sums_allow_empty_rows_and_count_flags():
    indptr = np.array([0, 0, 2, 2, 3, 3])
    assert row_sums(indptr, np.array([1.5, 2, 4])).tolist() == [0, 3.5, 0, 4, 0]
    assert row_sums(indptr, np.array([True, True, False])).tolist() == [0, 2, 0, 0, 0]
