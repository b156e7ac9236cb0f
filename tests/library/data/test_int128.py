import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from honestone.data import int128
from honestone.data.tables import batches


@given(st.lists(st.integers(0, 2**63 - 1), min_size=1), st.sampled_from([0, 2**63 - 1, 2**63, 2**64 + 5, 2**100]))
def test_a_count_of_any_size_is_stored_and_summed_exactly(counts, replacement):
    column = int128.with_values(np.array(counts), np.array([0]), np.array([replacement], object))
    expected = [replacement, *counts[1:]]
    assert (column.dtype == int128.INT128) == (replacement >= 2**63)
    assert next(batches({"count": column}))["count"].to_pylist() == expected
    assert int128.total(column) == sum(expected)
    assert int128.as_floats(column).tolist() == pytest.approx(expected)
