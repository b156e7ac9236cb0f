import numpy as np
import pytest
from scipy.stats import binomtest, norm
from sklearn.metrics import average_precision_score, roc_auc_score

from honestone.numerics.measures import Ranking, share_interval


@pytest.mark.parametrize("decimals", [0, 6])
def test_auc_and_average_precision_equal_scikit_learns_with_and_without_ties(decimals):
    rng = np.random.default_rng(0)
    is_positive = rng.random(500) < 0.1
    scores = (rng.standard_normal(500) + is_positive).round(decimals)
    ranking = Ranking.of(scores, is_positive)
    assert ranking.auc() == pytest.approx(roc_auc_score(is_positive, scores))
    assert ranking.average_precision() == pytest.approx(average_precision_score(is_positive, scores))


def test_a_cut_takes_in_the_nodes_that_tie_with_it():
    ranking = Ranking.of(np.array([0.9, 0.5, 0.5, 0.1]), np.array([True, False, True, True]))
    assert ranking.score_at(2) == 0.5
    assert ranking.counts_from(0.5) == (3, 2)


def test_the_interval_of_a_share_is_wilsons():
    assert share_interval(3 / 20, 20) == pytest.approx(binomtest(3, 20).proportion_ci(method="wilson"), abs=1e-4)


def test_the_auc_interval_holds_the_truth_19_times_in_20_and_is_wide_for_two_nodes():
    rng, is_positive, truth = np.random.default_rng(0), np.arange(200) < 20, norm.cdf(1.5 / 2**0.5)
    rankings = [Ranking.of(rng.standard_normal(200) + 1.5 * is_positive, is_positive) for _ in range(400)]
    assert 0.93 < np.mean([low <= truth <= high for low, high in map(Ranking.auc_interval, rankings)]) < 0.99
    assert Ranking.of(np.array([0.0, 1.0]), np.array([False, True])).auc_interval() == pytest.approx(
        (0.207, 1), abs=1e-3
    )
