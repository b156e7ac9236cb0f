import numpy as np

from honestone.numerics.boosting import BoostedTrees

ROWS = 1000
FEATURES = np.random.default_rng(0).standard_normal((ROWS, 3))


def test_the_model_learns_a_rule_and_credits_the_feature_behind_it():
    is_true = FEATURES[:, 1] > 0
    model = BoostedTrees.fit(FEATURES, is_true, np.zeros(ROWS, bool), 30, 0)
    log_odds, contributions = model.log_odds(FEATURES), model.contributions(FEATURES)
    assert np.mean((log_odds > 0) == is_true) > 0.98
    assert abs(contributions).mean(axis=0).argmax() == 1
    assert np.ptp(log_odds - contributions.sum(axis=1)) < 1e-9  # they differ by the bias alone
    assert (model.log_odds(FEATURES[:0]).shape, model.contributions(FEATURES[:0]).shape) == ((0,), (0, 3))


def test_validation_rows_stop_the_model_from_learning_noise():
    noise = np.random.default_rng(1).random(ROWS) < 0.5
    stopped = BoostedTrees.fit(FEATURES, noise, np.arange(ROWS) % 4 == 0, 100, 0)
    unstopped = BoostedTrees.fit(FEATURES, noise, np.zeros(ROWS, bool), 100, 0)
    assert stopped.text.count("Tree=") < 30 < unstopped.text.count("Tree=")
