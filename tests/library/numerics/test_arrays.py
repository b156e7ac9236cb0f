import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from honestone.numerics.arrays import chunks, ranges, reciprocal, stable_order, unit_rows


@given(st.lists(st.tuples(st.integers(0, 50), st.integers(0, 5)), min_size=1))
def test_ranges_are_concatenated(spans):
    starts, lengths = np.array(spans).T
    assert ranges(starts, lengths).tolist() == [start + step for start, length in spans for step in range(length)]


def test_the_last_chunk_is_short():
    assert list(chunks(5, 2)) == [slice(0, 2), slice(2, 4), slice(4, 5)]


def test_zeros_are_never_divided_by():
    assert reciprocal(np.array([0.0, 4.0])).tolist() == [0, 0.25]
    assert unit_rows(np.array([[0.0, 3, 0, 4], [0, 0, 0, 0]])).tolist() == [[0, 0.6, 0, 0.8], [0.5] * 4]


def test_stable_order_equals_a_stable_argsort():
    keys = np.random.default_rng(0).choice([-(2**31), -1, 0, 7, 2**31 - 1], 200)
    assert stable_order(keys).tolist() == np.argsort(keys, kind="stable").tolist()
