import numba
import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from honestone.kernels.rows import count_below, look_ahead


@given(st.lists(st.integers(0, 5), min_size=1), st.integers(-1, 40))
def test_counting_below_is_numpys_search(lengths, value):
    indptr = np.cumsum([0, *lengths])
    assert count_below(indptr, len(lengths), value) == np.searchsorted(indptr[:-1], value)


def test_looking_ahead_stops_at_the_last_value_of_a_strided_array():
    column = np.arange(-4, 4, dtype=np.int32).reshape(4, 2)[:, 0]
    two_ahead = numba.njit(lambda values, position: look_ahead(values, position, 2))
    assert [two_ahead(column, np.uint64(position)) for position in range(4)] == [0, 2, 2, 2]
