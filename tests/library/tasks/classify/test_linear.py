import numpy as np
import pytest
from honestone.tasks.classify.evaluation import f1_scores
from scipy.special import expit, softmax

from honestone.tasks.classify.linear import LinearClassifier

RNG = np.random.default_rng(0)
INPUTS = 100 + 10 * RNG.standard_normal((20_000, 3))  # far from zero and from unit scale


@pytest.mark.parametrize("classes", [2, 3])
def test_the_probabilities_of_exclusive_classes_are_recovered(classes):
    true = softmax((INPUTS[:, :classes] - 100) / 10, axis=1)
    targets = np.random.default_rng(1).multinomial(1, true).astype(bool)
    never_seen = np.insert(targets, 1, False, axis=1)
    found = LinearClassifier.fit(INPUTS, never_seen, True, RNG).probabilities(INPUTS)
    np.testing.assert_allclose(found, np.insert(true, 1, 0, axis=1), atol=0.05)


def test_the_probabilities_of_independent_classes_are_recovered():
    true = np.column_stack([expit((INPUTS[:, :2] - 100) / 10), np.zeros(len(INPUTS)), np.ones(len(INPUTS))])
    targets = np.random.default_rng(1).random(true.shape) < true
    np.testing.assert_allclose(LinearClassifier.fit(INPUTS, targets, False, RNG).probabilities(INPUTS), true, atol=0.05)


def test_macro_f1_leaves_out_a_class_that_is_neither_present_nor_predicted():
    targets = np.array([[1, 0, 0], [1, 0, 0], [0, 1, 0]], bool)
    predicted = np.array([[1, 0, 0], [0, 1, 0], [0, 1, 0]], bool)
    assert f1_scores(targets, predicted).model_dump() == {"macro_f1": 0.6667, "micro_f1": 0.6667}
    assert f1_scores(targets[:, :1], predicted[:, :1]).model_dump() == {"macro_f1": 0.6667, "micro_f1": 0.6667}
