import numpy as np

from honestone.tasks.classify.report import f1_scores


def test_macro_f1_leaves_out_a_class_that_is_neither_present_nor_predicted():
    truth = np.array([[1, 0, 0], [1, 0, 0], [0, 1, 0]], bool)
    predicted = np.array([[1, 0, 0], [0, 1, 0], [0, 1, 0]], bool)
    assert f1_scores(truth, predicted) == (0.6667, 0.6667)
    assert f1_scores(truth[:, :1], predicted[:, :1]) == (0.6667, 0.6667)
