import numpy as np
import pytest
import scipy.sparse as sp

from honestone.kernels import lanes, panels
from honestone.numerics.sparse import SparseMatrix

SHAPES = [(1, 16), (130, 16), (9000, 48)]


def random_panel(rows, columns):
    return lanes.panel_of(np.random.default_rng(0).standard_normal((rows, columns)))


def random_matrix(rows):
    matrix = sp.random_array((rows, rows), density=min(1, 5 / rows), format="csr", dtype=np.float32, rng=0)
    return matrix, SparseMatrix(matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32), matrix.data)


def test_panels_are_aligned_and_padded():
    panel = lanes.panel(5, 17)
    assert (panel.shape, panel.ctypes.data % 64, panel.any()) == ((5, 32), 0, False)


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


@pytest.mark.parametrize("shape", SHAPES)
def test_gram_and_transform(shape):
    panel = random_panel(*shape)
    wide, square = panel.astype(float), np.random.default_rng(1).standard_normal((shape[1], shape[1]))
    np.testing.assert_allclose(panels.gram(panel), wide.T @ wide, atol=1e-9)
    panels.transform(panel, square)
    np.testing.assert_allclose(panel, wide @ square, atol=1e-5)


def test_gathered_rows_are_zero_where_absent():
    source, out = random_panel(3, 16), np.ones((2, 32), np.float32)
    panels.gather_rows(source, np.array([2, -1], np.int32), out, 16)
    assert np.array_equal(out, np.hstack([np.ones((2, 16)), [source[2], np.zeros(16)]]))


def test_random_values_are_uniform_and_follow_the_seed():
    first, again, other = (lanes.panel(4000, 16) for _ in range(3))
    for panel, seed in ((first, 1), (again, 1), (other, 2)):
        panels.fill_random(panel, seed)
    assert np.array_equal(first, again)
    np.testing.assert_allclose(np.cov(np.hstack([first, other]).T), np.eye(32) / 3, atol=0.025)
