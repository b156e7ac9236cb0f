"""A coarser and a finer grouping of a coreset's points, and how well all three survive resampling."""

from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import cut_tree, ward

from honestone.numerics.arrays import Floats, Ints
from honestone.tasks.roles.clustering import TRIAL_STARTS, Stretched, k_means, means

MIN_SPLIT_ERROR = 0.1  # a role stays whole if its squared error is under this share of the average role's
RESAMPLES = 10


class Groupings(NamedTuple):
    """Each point's cluster. A fine cluster lies within a main one, and a main one within a coarse one."""

    main: Ints
    coarse: Ints
    fine: Ints


def nest(stretched: Stretched, main: Ints, weights: Floats) -> Groupings:
    """Coarse clusters are numbered from the largest. Fine ones follow their main ones, the larger part first."""
    points, nodes = stretched.trial_points, stretched.coreset.nodes
    centres = means(points, weights, main)
    coarse = _largest_first(_merge(centres)[main], nodes)

    errors = np.bincount(main, weights * np.square(points - centres[main]).sum(axis=1))
    half = np.zeros(len(main), int)
    for cluster in np.flatnonzero((errors > MIN_SPLIT_ERROR * errors.mean()) & (np.bincount(main) > 1)):
        inside = main == cluster
        half[inside] = _largest_first(k_means(points[inside], weights[inside], 2, TRIAL_STARTS), nodes[inside])
    return Groupings(main, coarse, np.unique(2 * main + half, return_inverse=True)[1])


def stabilities(stretched: Stretched, groupings: Groupings) -> list[Floats]:
    """For each grouping, each cluster's mean overlap with its best match in a resample (Hennig, 2007).

    The weights are those of the Bayesian bootstrap. None is zero, so a role is not unstable merely for being small.
    """
    coreset, count = stretched.coreset, int(groupings.main.max()) + 1
    rng = np.random.default_rng(0)
    totals = [np.zeros(labels.max() + 1) for labels in groupings]
    for seed in range(1, RESAMPLES + 1):
        weights = coreset.emphasis * rng.gamma(coreset.nodes) / coreset.nodes
        resampled = nest(stretched, stretched.trial(count, weights, seed), weights)
        for total, labels, other_labels in zip(totals, groupings, resampled, strict=True):
            total += _best_overlaps(labels, other_labels, coreset.nodes)
    return [total / RESAMPLES for total in totals]


def _best_overlaps(labels: Ints, other_labels: Ints, nodes: Floats) -> Floats:
    """The Jaccard index of each cluster with the other cluster that is most like it."""
    shared = np.zeros((labels.max() + 1, other_labels.max() + 1))
    np.add.at(shared, (labels, other_labels), nodes)
    either = shared.sum(axis=1, keepdims=True) + shared.sum(axis=0) - shared
    return (shared / either).max(axis=1)  # type: ignore[no-any-return]


def _merge(centres: Floats) -> Ints:
    """Ward's method, down to half as many clusters. Sizes are ignored, or a few hubs would join their leaves."""
    if len(centres) <= 2:
        return np.arange(len(centres))
    return cut_tree(ward(centres), [max(len(centres) // 2, 2)]).ravel()


def _largest_first(labels: Ints, nodes: Floats) -> Ints:
    return np.argsort(np.argsort(-np.bincount(labels, nodes), kind="stable"))[labels]
