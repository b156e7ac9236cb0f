"""k-means on a coreset.

Distances are measured with each principal axis stretched by its own spread. For `hone-role` that undoes the
partial whitening, which sharpens a neighbour search but lets minor axes split roles.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from honestone.lazy import sklearn
from honestone.numerics.arrays import Floats, Ints
from honestone.numerics.k_means import cluster
from honestone.runtime.machine import in_new_thread
from honestone.runtime.parts import Output, fill_parts
from honestone.runtime.peak_memory import FLOAT64, eigh_bytes
from honestone.runtime.threads import one_blas_thread
from honestone.tasks.roles.coreset import MAX_POINTS, Coreset

FINAL_STARTS = 20  # of k-means, for the roles that are served
TRIAL_STARTS = 3  # for a clustering that is only measured
TRIAL_VARIANCE = 0.995  # trials keep the main axes, which hold this share of the stretched variance
FEW_POINTS = 1000
CHUNK_ROWS = 1024


@dataclass(frozen=True)
class Stretched:
    """A coreset in the coordinates that k-means sees."""

    coreset: Coreset
    stretch: Floats  # from a vector to those coordinates
    points: Floats
    trial_points: Floats  # the first columns of `points`, or all of them if there are few points to tell apart

    @classmethod
    def of(cls, coreset: Coreset) -> Self:
        variances, axes = principal_axes(coreset.points, coreset.emphasis)
        stretch = (axes * np.sqrt(variances))[:, variances >= 1e-9 * variances[0]]
        points = coreset.points @ stretch
        main_axes = axes_holding(TRIAL_VARIANCE, variances**2) if len(points) > FEW_POINTS else None
        return cls(coreset, stretch, points, np.ascontiguousarray(points[:, :main_axes]))

    @property
    def metric(self) -> Floats:
        return self.stretch @ self.stretch.T

    def cluster(self, count: int) -> Ints:
        return k_means(self.points, self.coreset.emphasis, count, FINAL_STARTS)

    def trial(self, count: int, weights: Floats | None = None, seed: int = 0) -> Ints:
        """A quicker `cluster`."""
        weights = self.coreset.emphasis if weights is None else weights
        return k_means(self.trial_points, weights, count, TRIAL_STARTS, seed)


def clustering_bytes(nodes: int, dimensions: int, rank: int) -> float:
    """From the coreset to the last k-means, for vectors that fill `rank` of their dimensions."""
    count = min(nodes, MAX_POINTS)
    points = centred = weighted = FLOAT64 * count * dimensions
    covariance = metric = FLOAT64 * dimensions**2
    finding_axes = centred + covariance + max(weighted + covariance, eigh_bytes(dimensions))
    stretched = 2 * FLOAT64 * count * rank  # all the columns, and those for trials
    in_k_means = 2 * FLOAT64 * count * rank  # scikit-learn's centred copy, and its squares
    return points + max(finding_axes, metric + stretched + in_k_means)


def k_means(points: Floats, weights: Floats, count: int, starts: int, seed: int = 0) -> Ints:
    if count in (1, len(points)):
        return np.arange(len(points)) % count
    if len(points) <= FEW_POINTS:
        with one_blas_thread():
            labels = cluster(points, weights, count, starts, seed)
    else:
        model = sklearn.cluster.KMeans(count, n_init=starts, random_state=seed)
        with one_blas_thread():  # scikit-learn sets this limit too, and would lift it under another thread's fit
            labels = in_new_thread(model.fit_predict, points, sample_weight=weights)  # it uses OpenMP
    return np.unique(labels, return_inverse=True)[1]


def assign(vectors: Floats, centres: Floats, metric: Floats) -> tuple[Ints, Floats]:
    """Each vector's nearest centre by the metric, and its plain distance from that centre."""
    normals = centres @ metric

    def fill(rows: slice, nearest: Ints, distances: Floats) -> None:
        chunk = vectors[rows].astype(np.float64)
        nearest[rows] = (np.vecdot(normals, centres) - 2 * (chunk @ normals.T)).argmin(axis=1)
        chunk -= centres[nearest[rows]]
        distances[rows] = np.sqrt(np.vecdot(chunk, chunk))

    outputs = Output((len(vectors),), np.int32), Output((len(vectors),), np.float64)
    with one_blas_thread():
        nearest, distances = fill_parts(fill, len(vectors), CHUNK_ROWS, *outputs)
    return nearest, distances


def assign_within(vectors: Floats, roles: Ints, centres: Floats, role_of_centre: Ints, metric: Floats) -> Ints:
    """Each vector's nearest centre, among those that belong to its role."""
    normals = centres @ metric

    def fill(rows: slice, nearest: Ints) -> None:
        remoteness = np.vecdot(normals, centres) - 2 * (vectors[rows].astype(np.float64) @ normals.T)
        nearest[rows] = np.where(role_of_centre == roles[rows, None], remoteness, np.inf).argmin(axis=1)

    with one_blas_thread():
        return fill_parts(fill, len(vectors), CHUNK_ROWS, Output((len(vectors),), np.int32))[0]


def principal_axes(points: Floats, weights: Floats) -> tuple[Floats, Floats]:
    centred = points - np.average(points, axis=0, weights=weights)
    variances, axes = np.linalg.eigh((centred.T * weights) @ centred / weights.sum())
    return variances[::-1].clip(0), axes[:, ::-1]


def axes_holding(share: float, variances: Floats) -> int:
    """How many of the first axes it takes to hold this share of the variance."""
    return int(np.searchsorted(np.cumsum(variances), share * variances.sum())) + 1


def means(points: Floats, weights: Floats, labels: Ints) -> Floats:
    members = (labels == np.arange(labels.max() + 1)[:, None]) * weights
    return members @ points / members.sum(axis=1, keepdims=True)  # type: ignore[no-any-return]


def mean_squared_error(points: Floats, weights: Floats, labels: Ints) -> float:
    errors = np.square(points - means(points, weights, labels)[labels]).sum(axis=1)
    return float(np.average(errors, weights=weights))
