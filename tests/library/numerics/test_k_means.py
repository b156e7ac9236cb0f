import numpy as np
import pytest
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score

from honestone.numerics import k_means
from honestone.runtime.machine import in_new_thread


@pytest.mark.parametrize(("count", "starts", "seed"), [(2, 1, 0), (5, 3, 1), (16, 3, 2), (7, 20, 3)])
def test_the_clusters_are_scikit_learns(count, starts, seed):
    rng = np.random.default_rng(seed)
    points, weights = rng.normal(size=(200, 6)), rng.exponential(size=200)
    model = KMeans(count, n_init=starts, random_state=seed)
    expected = in_new_thread(model.fit_predict, points, sample_weight=weights)
    assert adjusted_rand_score(k_means.cluster(points, weights, count, starts, seed), expected) == 1


def test_a_centre_that_has_no_points_starts_again():
    points, centres = np.array([[0.0], [1], [10], [12]]), np.array([[5.0], [100]])
    assert k_means._lloyd(points, np.ones(4), centres, settled=0).argmin(axis=0).tolist() == [0, 0, 1, 1]
