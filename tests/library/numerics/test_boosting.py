import re

import lightgbm
import numpy as np
import pytest

from honestone.kernels.forest import BLOCK_ROWS, MAX_REPLAYED_SPLITS, MIN_BLOCK_ROWS, ZERO_LIMIT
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


def trained(with_nan=False, **settings):
    """Five trees on a rule in which zeros and NaN matter."""
    rng = np.random.default_rng(0)
    features = rng.standard_normal((3000, 5)) * (rng.random((3000, 5)) < 0.8)
    if with_nan:
        features[:, :3][rng.random((3000, 3)) < 0.2] = np.nan
    effects = np.where(np.isnan(features) | (features == 0), [2, -2, 1, -1, 0], np.sin(2 * features))
    labels = effects.sum(axis=1) + rng.standard_normal(3000) > 0
    settings = {"objective": "binary", "num_threads": 1, "verbosity": -1, **settings}
    groups = [100] * 30 if settings["objective"] == "lambdarank" else None
    return lightgbm.train(settings, lightgbm.Dataset(features, labels.astype(float), group=groups), 5)


def awkward_rows(text, dtype, count):
    """Rows of values on and beside the model's thresholds, and of zeros, NaN and infinities."""
    thresholds = np.array(" ".join(re.findall("^threshold=(.*)", text, re.MULTILINE)).split(), float)
    with np.errstate(over="ignore"):
        thresholds = thresholds.astype(dtype)
    special = np.array([0, -0.0, np.nan, np.inf, -np.inf, ZERO_LIMIT, -ZERO_LIMIT, 1e-40, -1e-40, 2e-35], dtype)
    beside = [np.nextafter(thresholds, dtype(direction)) for direction in (-np.inf, np.inf)]
    values = np.concatenate([thresholds, *beside, special.repeat(1 + len(thresholds) // 10)])
    return np.random.default_rng(1).choice(values, (count, 5))


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"with_nan": True},
        {"with_nan": True, "zero_as_missing": True},
        {"with_nan": True, "use_missing": False},
        {"with_nan": True, "objective": "regression", "num_leaves": MAX_REPLAYED_SPLITS + 50, "min_data_in_leaf": 1},
        {"objective": "lambdarank", "num_leaves": 100, "min_data_in_leaf": 5},
        {"num_leaves": 2},
        {"min_data_in_leaf": 2000},  # one tree of one leaf
    ],
    ids=str,
)
def test_log_odds_equal_lightgbms_for_awkward_values_in_any_layout(settings, dtype):
    booster = trained(**settings)
    model = BoostedTrees(booster.model_to_string())
    rows = awkward_rows(model.text, dtype, 20 * BLOCK_ROWS + MIN_BLOCK_ROWS - 1)
    expected = booster.predict(rows, raw_score=True, num_threads=1)
    for layout in (rows, np.asfortranarray(rows), np.hstack([rows, rows])[:, :5]):
        np.testing.assert_allclose(model.log_odds(layout), expected, rtol=0, atol=1e-12)
        np.testing.assert_allclose(model.log_odds(layout[:100]), expected[:100], rtol=0, atol=1e-12)
    one_by_one = [model.log_odds(row[None])[0] for row in rows[:500]]
    np.testing.assert_allclose(one_by_one, expected[:500], rtol=0, atol=1e-12)


def test_rows_of_the_wrong_width_and_trees_of_other_kinds_are_refused():
    with pytest.raises(ValueError, match="takes 5 features, and was given 3"):
        BoostedTrees(trained().model_to_string()).log_odds(FEATURES)
    for settings in ({"linear_tree": True}, {"objective": "multiclass", "num_class": 2}):
        with pytest.raises(ValueError, match="Only trees with one output"):
            BoostedTrees(trained(**settings).model_to_string()).log_odds(np.zeros((1, 5)))
