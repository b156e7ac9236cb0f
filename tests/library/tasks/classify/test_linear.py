import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score

from honestone.tasks.classify import linear
from honestone.tasks.classify.predict import f1_scores


@pytest.mark.parametrize("exclusive", [True, False])
def test_probabilities_equal_scikit_learns(monkeypatch, exclusive):
    monkeypatch.setattr(linear, "PENALTIES", (0.1, 0.1))
    rng = np.random.default_rng(0)
    inputs = rng.standard_normal((400, 4)) / 2 + 3
    classes = (inputs[:, :3] + rng.standard_normal((400, 3)) / 2).argmax(axis=1)
    found = linear.Classifier.fit(inputs, np.eye(3, dtype=bool)[classes], exclusive, rng).probabilities(inputs)
    expected = LogisticRegression(C=10).fit(inputs, classes if exclusive else classes == 1).predict_proba(inputs)
    np.testing.assert_allclose(found[:, 1], expected[:, 1], atol=0.01)


def test_f1_equals_scikit_learns():
    targets, decided = np.random.default_rng(0).random((2, 50, 4)) < [0.1, 0.3, 0.5, 0.9]
    expected = {f"{kind}_f1": f1_score(targets, decided, average=kind) for kind in ("macro", "micro")}
    assert f1_scores(targets, decided) == pytest.approx(expected, abs=1e-4)
