import numpy as np
import pytest

from honestone.kernels import lanes, panels

SHAPES = [(1, 16), (130, 16), (9000, 48)]


def random_panel(rows, columns):
    return lanes.panel_of(np.random.default_rng(0).standard_normal((rows, columns)))


def test_panels_are_aligned_and_padded():
    panel = lanes.panel(5, 17)
    assert (panel.shape, panel.ctypes.data % 64, panel.any()) == ((5, 32), 0, False)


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
