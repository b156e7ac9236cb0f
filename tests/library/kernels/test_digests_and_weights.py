import numpy as np

from honestone.kernels.hashing import digest_rows
from honestone.kernels.ranking import weights_by_entry


def test_rows_have_equal_digests_when_they_are_equal():
    rows = np.random.default_rng(0).integers(-2, 2, (500, 4)).astype(np.float32)
    digests, largest = digest_rows(rows)
    assert np.array_equal(digests[:, None] == digests, (rows[:, None] == rows).all(axis=2))
    assert np.array_equal(largest, abs(rows).max(axis=0))


def test_weights_are_spread_to_both_entries_of_an_edge():
    weights = np.empty(4, np.float32)
    weights_by_entry(np.array([5, 7], np.float32), np.array([0, 0, 1, 1], np.int32), weights)
    assert weights.tolist() == [5, 5, 7, 7]
