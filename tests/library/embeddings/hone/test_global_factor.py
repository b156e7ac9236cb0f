import numpy as np

from honestone.embeddings.hone.global_factor import Block, Concatenation, leading_axes
from honestone.kernels import lanes


def test_a_wide_matrix_has_the_same_axes_by_its_rows_as_by_its_columns(monkeypatch):
    rng = np.random.default_rng(0)
    common, rare = (lanes.panel_of(rng.standard_normal((rows, 30), np.float32)) for rows in (20, 3))
    factors = Concatenation([Block([common]), Block([rare], np.array([2, 5, 11]))], 20)
    axes, energies = leading_axes(factors, 24)
    monkeypatch.setattr("honestone.embeddings.hone.global_factor.MANY_COLUMNS", 0)
    monkeypatch.delattr(Concatenation, "gram")
    by_rows, energies_by_rows = leading_axes(factors, 24)
    np.testing.assert_allclose(by_rows, axes, atol=1e-4)
    np.testing.assert_allclose(energies_by_rows, energies, atol=1e-4)
    assert np.count_nonzero(by_rows.any(axis=0)) == 20
