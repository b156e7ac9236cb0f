"""Weighted k-means for a few points, in NumPy: greedy k-means++ seeding, then Lloyd's rounds.

It makes the same draws as scikit-learn's `KMeans`, and so finds the same clusters unless distances tie. On a few
hundred points it is done in less time than that library takes to import.
"""

import numpy as np

from honestone.numerics.arrays import Floats, Ints

MAX_ROUNDS = 300
TOLERANCE = 1e-4  # of the mean variance; once the centres' squared moves add up to less, they have settled


def cluster(points: Floats, weights: Floats, count: int, starts: int, seed: int) -> Ints:
    """Each point's cluster, from the start that leaves the least squared error."""
    points, rng = points - points.mean(axis=0), np.random.RandomState(seed)
    settled = TOLERANCE * points.var(axis=0).mean()
    runs = [_lloyd(points, weights, _seed_centres(points, weights, count, rng), settled) for _ in range(starts)]
    best = min(runs, key=lambda distances: distances.min(axis=0) @ weights)
    return best.argmin(axis=0)  # type: ignore[no-any-return]


def _seed_centres(points: Floats, weights: Floats, count: int, rng: np.random.RandomState) -> Floats:
    """Each further centre is the best of a few points, which are drawn by their squared distance from the others."""
    chosen = [rng.choice(len(points), p=weights / weights.sum())]
    to_nearest = _squared_distances(points[chosen], points)[0]
    for _ in range(count - 1):
        draws = rng.uniform(size=2 + int(np.log(count))) * (to_nearest @ weights)
        candidates = np.searchsorted(np.cumsum(weights * to_nearest)[:-1], draws)
        with_each = np.minimum(to_nearest, _squared_distances(points[candidates], points))
        best = (with_each @ weights).argmin()
        chosen.append(candidates[best])
        to_nearest = with_each[best]
    return points[chosen]


def _lloyd(points: Floats, weights: Floats, centres: Floats, settled: float) -> Floats:
    """The squared distances from the final centres to the points."""
    clusters = np.arange(len(centres))
    for _ in range(MAX_ROUNDS):
        distances = _squared_distances(centres, points)
        members = (distances.argmin(axis=0) == clusters[:, None]) * weights
        if len(empty := clusters[~members.any(axis=1)]):  # each starts again, at one of the worst-served points
            members[empty, np.argsort(-distances.min(axis=0))[: len(empty)]] = 1
        previous, centres = centres, members @ points / members.sum(axis=1, keepdims=True)
        if np.square(centres - previous).sum() <= settled:
            break
    return _squared_distances(centres, points)


def _squared_distances(centres: Floats, points: Floats) -> Floats:
    """A row for each centre."""
    squares = np.vecdot(centres, centres)[:, None] + np.vecdot(points, points)
    return np.maximum(squares - 2 * (centres @ points.T), 0)  # type: ignore[no-any-return]
