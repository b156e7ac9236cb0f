"""k-means, with k chosen by minimum description length.

Distances are measured with each principal axis stretched by its own spread. For `hone-role` that undoes the
partial whitening, which sharpens a neighbour search but lets minor axes split roles.
"""

import numpy as np
from sklearn.cluster import KMeans

from honestone.errors import InputError
from honestone.numerics.arrays import Floats, Ints, chunks
from honestone.tasks.roles.coreset import Coreset

MAX_CHOSEN = 16  # roles, when the user does not say how many
EXPLAINED = 0.9  # the share of the variance whose axes count as the data's dimensions
RESOLUTION = 0.15  # differences below this share of the variance are not worth describing


def find_centres(coreset: Coreset, roles: int | None) -> tuple[Floats, Floats]:
    """The centres, and the metric that says which is nearest."""
    distinct = len(coreset.points)
    if roles is not None and roles > distinct:
        raise InputError(
            f"The graph's nodes have only {distinct} distinct vectors, so it cannot have {roles} roles. "
            f"Ask for at most {distinct}, or leave `roles` out."
        )
    variances, axes = _principal_axes(coreset.points, coreset.emphasis)
    stretch = (axes * np.sqrt(variances))[:, variances >= 1e-9 * variances[0]]
    points = coreset.points @ stretch

    def cluster(count: int, starts: int) -> Ints:
        labels = KMeans(count, n_init=starts, random_state=0).fit_predict(points, sample_weight=coreset.emphasis)
        return np.unique(labels, return_inverse=True)[1]

    if roles is None and distinct > 1:
        has_outliers = (coreset.emphasis > coreset.nodes).any()
        counts = range(2 if has_outliers else 1, min(MAX_CHOSEN, distinct) + 1)
        roles = min(counts, key=lambda count: _description_length(points, coreset.nodes, cluster(count, starts=3)))
    return _means(coreset.points, coreset.emphasis, cluster(roles or 1, starts=20)), stretch @ stretch.T


def assign(vectors: Floats, centres: Floats, metric: Floats) -> tuple[Ints, Floats]:
    """Each vector's nearest centre by the metric, and its plain distance from that centre."""
    normals = centres @ metric
    nearest, distances = np.empty(len(vectors), np.int32), np.empty(len(vectors))
    for rows in chunks(len(vectors), 1024):
        chunk = vectors[rows].astype(np.float64)
        nearest[rows] = (np.vecdot(normals, centres) - 2 * (chunk @ normals.T)).argmin(axis=1)
        chunk -= centres[nearest[rows]]
        distances[rows] = np.sqrt(np.vecdot(chunk, chunk))
    return nearest, distances


def _principal_axes(points: Floats, weights: Floats) -> tuple[Floats, Floats]:
    centred = points - np.average(points, axis=0, weights=weights)
    variances, axes = np.linalg.eigh((centred.T * weights) @ centred / weights.sum())
    return variances[::-1].clip(0), axes[:, ::-1]


def _means(points: Floats, weights: Floats, labels: Ints) -> Floats:
    members = (labels == np.arange(labels.max() + 1)[:, None]) * weights
    return members @ points / members.sum(axis=1, keepdims=True)  # type: ignore[no-any-return]


def _description_length(points: Floats, nodes: Floats, labels: Ints) -> float:
    """In nats: the nodes' offsets from their centres, then which role each has, then the centres."""
    variances, _ = _principal_axes(points, nodes)
    dimensions = np.searchsorted(np.cumsum(variances), EXPLAINED * variances.sum()) + 1
    errors = np.square(points - _means(points, nodes, labels)[labels]).sum(axis=1)
    unexplained = np.average(errors, weights=nodes) / variances.sum()
    total, sizes = nodes.sum(), np.bincount(labels, nodes)
    offsets = total * dimensions / 2 * np.log(unexplained + RESOLUTION)
    return float(offsets - sizes @ np.log(sizes / total) + len(sizes) * dimensions / 2 * np.log(total))
