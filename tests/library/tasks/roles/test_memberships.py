import numpy as np
import pytest
from scipy.optimize import minimize

from honestone.tasks.roles.clustering import assign
from honestone.tasks.roles.memberships import MIN_SHARE, memberships


def shares_of(vectors, centres, metric):
    vectors = np.asarray(vectors, np.float32)
    nodes, roles, shares = memberships(vectors, assign(vectors, centres, metric)[0], centres, metric)
    dense = np.zeros((len(vectors), len(centres)))
    dense[nodes, roles] = shares
    return dense


def test_a_blend_of_centres_gives_back_its_shares():
    centres = np.array([[4.0, 0, 1], [0, 2, 1], [1, 1, 5]])
    blends = np.array([[1, 0, 0], [0.25, 0.75, 0], [0.2, 0.3, 0.5]])
    np.testing.assert_allclose(shares_of(blends @ centres, centres, np.eye(3)), blends, atol=1e-4)


def test_a_tiny_share_is_dropped():
    assert shares_of([[0.996, 0.004]], np.eye(2), np.eye(2)).tolist() == [[1, 0]]


def test_shares_match_a_general_solver():
    rng = np.random.default_rng(0)
    centres, vectors, stretch = rng.random((5, 8)), rng.random((20, 8)), rng.standard_normal((8, 8))
    for vector, shares in zip(vectors, shares_of(vectors, centres, stretch @ stretch.T), strict=True):
        best = minimize(
            lambda weights, vector=vector: np.square((weights @ centres - vector) @ stretch).sum(),
            np.full(5, 0.2),
            bounds=[(0, 1)] * 5,
            constraints={"type": "eq", "fun": lambda weights: weights.sum() - 1},
            tol=1e-12,
        )
        assert shares == pytest.approx(best.x, abs=2 * MIN_SHARE)
