"""A few thousand weighted vectors that stand for all of a graph's, rare ones included.

They are put in order of distance from the mean, so neither a seed nor the nodes' names can change the roles found.
"""

from dataclasses import dataclass

import numpy as np

from honestone.numerics.arrays import Array, Flags, Floats, Ints, chunks

SIZE = 8192
SAME = 1e-5  # vectors this close, as a share of their length, differ only by rounding
RARE = 0.01  # the largest share of the nodes that can be set apart


@dataclass(frozen=True)
class Coreset:
    points: Floats
    nodes: Floats  # how many each point stands for
    emphasis: Floats  # the same, but raised for rare points that lie far from all the others


def squared_distances(vectors: Floats, centre: Floats) -> Floats:
    parts = (vectors[rows] - centre for rows in chunks(len(vectors), 4096))
    return np.concatenate([np.einsum("ij,ij->i", part, part) for part in parts]).astype(np.float64)


def summarise(vectors: Floats, degrees: Ints) -> Coreset:
    firsts, counts = _distinct(vectors)
    remoteness = squared_distances(vectors, vectors.mean(axis=0, dtype=np.float64).astype(np.float32))[firsts]
    outward = np.argsort(remoteness)
    firsts, counts, remoteness = firsts[outward], counts[outward], remoteness[outward]
    apart = _beyond_gap(remoteness, counts) | _beyond_gap(degrees[firsts], counts)

    # k-means would sooner halve a million leaves than spare a centre for five hubs, so nodes that stand apart are
    # weighted to matter as much as all the rest.
    error, boost = counts * remoteness, np.ones(len(firsts))
    if error[apart].any():
        boost[apart] = max(1, error[~apart].sum() / error[apart].sum())

    # Half of the draws go by weight and half by squared distance (Bachem et al., 2018), evenly spaced.
    chance = np.ones(len(firsts))
    if len(firsts) > SIZE:
        error *= boost
        chance = np.minimum(SIZE / 2 * (counts / counts.sum() + error / error.sum()), 1)
    kept = (np.diff(np.cumsum(chance).astype(int), prepend=0) > 0) | (chance == 1)
    nodes = counts[kept] / chance[kept]
    return Coreset(vectors[firsts[kept]].astype(np.float64), nodes, nodes * boost[kept])


def _distinct(vectors: Floats) -> tuple[Ints, Ints]:
    """One node for each distinct vector, and how many share it. Equal vectors are neighbours along any line."""
    lines = np.random.default_rng(0).standard_normal((vectors.shape[1], 4), np.float32)
    shadows = vectors @ lines
    order = np.argsort(shadows[:, 0])
    shadows = shadows[order]
    differs = np.linalg.norm(np.diff(shadows, axis=0), axis=1) > SAME * np.linalg.norm(shadows[1:], axis=1)
    starts = np.flatnonzero(np.append(True, differs))
    return order[starts], np.diff(starts, append=len(order))


def _beyond_gap(values: Array, counts: Ints) -> Flags:
    """The few points, if any, whose values are over four times those of all the others."""
    order = np.argsort(-values)
    is_gap = values[order[:-1]] > 4 * values[order[1:]]
    gaps = np.flatnonzero(is_gap & (np.cumsum(counts[order[:-1]]) <= RARE * counts.sum()))
    return values >= values[order[gaps[-1]]] if len(gaps) else np.zeros(len(values), bool)
