import numpy as np
import pytest

from honestone.numerics.pca import PCA


def test_units_do_not_matter_and_the_total_variance_is_one():
    values = np.random.default_rng(0).random((200, 3), np.float32)
    values[:, 2] = 7
    in_other_units = values * np.float32([1000, 1, 1])
    output = PCA.fit(values, 3).apply(values)
    np.testing.assert_allclose(PCA.fit(in_other_units, 3).apply(in_other_units), output, atol=1e-5)
    assert output.var(axis=0).sum() == pytest.approx(1, rel=1e-4)
    assert not output[:, 2].any()


def test_a_wide_table_of_low_rank_loses_nothing():
    rng = np.random.default_rng(0)
    values = (rng.standard_normal((200, 2)) @ rng.standard_normal((2, 40))).astype(np.float32)
    narrow, wide = PCA.fit(values, 2).apply(values), PCA.fit(values, 40).apply(values)
    assert narrow.shape == (200, 2)
    np.testing.assert_allclose(narrow @ narrow.T, wide @ wide.T, atol=1e-4)
