import numpy as np
from scipy.special import expit

from honestone.tasks.classify.blend import Blend
from honestone.tasks.classify.examples import Classes, Examples


def test_an_overconfident_model_is_calibrated_and_a_useless_one_ignored():
    rng = np.random.default_rng(0)
    log_odds = rng.normal(-3, 2, 50_000)
    is_bad = rng.random(len(log_odds)) < expit(log_odds)
    examples = Examples(Classes(["good", "bad"], True), np.arange(len(is_bad)), np.column_stack([~is_bad, is_bad]))
    scores = np.column_stack([4 * log_odds + 5, rng.standard_normal(len(log_odds))])[..., None]
    blend = Blend.fit(scores, examples)
    np.testing.assert_allclose(blend.weights, [0.25, 0], atol=0.03)
    np.testing.assert_allclose(expit(blend.apply(scores)[:, 0]), expit(log_odds), atol=0.03)
