import numpy as np
import pytest

from honestone.runtime import threads
from honestone.search.all_nodes import BLOCK_ROWS_FOR_MANY, MANY_VECTORS, roughly_alike
from honestone.search.exact import cosines


def random_vectors(count, dimensions=8):
    return np.random.default_rng(0).standard_normal((count, dimensions), np.float32)


def test_few_vectors_are_searched_exactly():
    vectors = random_vectors(300)
    expected = [np.argsort(-cosines(vectors, vector))[1:4] for vector in vectors]
    np.testing.assert_array_equal(roughly_alike(vectors, 3), expected)


def test_neighbours_come_from_the_other_group_and_short_rows_are_padded():
    neighbours = roughly_alike(random_vectors(300), 3, np.arange(300) < 2)
    assert (np.sort(neighbours[2:]) == [-1, 0, 1]).all()
    assert (neighbours[:2] >= 2).all()
    assert (roughly_alike(random_vectors(5), 3, np.ones(5, bool)) == -1).all()
    assert roughly_alike(random_vectors(1), 2).tolist() == [[-1, -1]]


def test_many_vectors_find_neighbours_in_their_cluster():
    clusters = np.arange(MANY_VECTORS + 1) % 1000
    vectors = random_vectors(1000, 32)[clusters] + 0.02 * random_vectors(len(clusters), 32)
    assert (clusters[roughly_alike(vectors, 2)] == clusters[:, None]).mean() > 0.9


@pytest.mark.parametrize("value", [0, 1])
def test_identical_vectors_find_others_and_do_not_all_choose_the_same(value):
    neighbours = roughly_alike(np.full((100_000, 8), value, np.float32), 2)
    assert (neighbours >= 0).all()
    assert (neighbours != np.arange(100_000)[:, None]).all()
    assert np.bincount(neighbours.ravel()).max() <= BLOCK_ROWS_FOR_MANY


def test_the_number_of_threads_changes_nothing(monkeypatch):
    tied_vectors = random_vectors(MANY_VECTORS + 1).round()
    monkeypatch.setattr(threads, "thread_count", lambda: 1)
    on_one_thread = roughly_alike(tied_vectors, 3)
    monkeypatch.setattr(threads, "thread_count", lambda: 3)
    np.testing.assert_array_equal(roughly_alike(tied_vectors, 3), on_one_thread)
