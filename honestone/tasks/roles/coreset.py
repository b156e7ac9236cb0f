"""A few thousand weighted vectors that stand for all of a graph's, rare ones included.

They are put in order of distance from the mean, so neither a seed nor the nodes' names can change the roles found.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from honestone.numerics.arrays import Array, Flags, Floats, Ints, chunks

MAX_POINTS = 8192
ROUNDING = 1e-5  # vectors this close, as a share of their length, differ only by rounding
MAX_OUTLIER_SHARE = 0.01  # of the nodes


@dataclass(frozen=True)
class Coreset:
    points: Floats
    nodes: Floats  # how many nodes each point stands for
    emphasis: Floats  # the same, but raised for rare points that lie far from all the others
    degrees: Ints
    distinct: int  # how many different vectors the graph has, of which the points may be a sample

    @classmethod
    def of(cls, vectors: Floats, degrees: Ints) -> Self:
        examples, counts = _distinct(vectors)
        mean = vectors.mean(axis=0, dtype=np.float64).astype(np.float32)
        remoteness = _squared_distances(vectors, mean)[examples]
        outward = np.argsort(remoteness)
        examples, counts, remoteness = examples[outward], counts[outward], remoteness[outward]
        is_outlier = _beyond_gap(remoteness, counts) | _beyond_gap(degrees[examples], counts)

        # k-means would sooner halve a million leaves than spare a centre for five hubs, so outliers are weighted to
        # matter as much as all the rest.
        error, boost = counts * remoteness, np.ones(len(examples))
        if error[is_outlier].any():
            boost[is_outlier] = max(1, error[~is_outlier].sum() / error[is_outlier].sum())

        # Half of the draws go by weight and half by squared distance (Bachem et al., 2018), evenly spaced.
        chance = np.ones(len(examples))
        if len(examples) > MAX_POINTS:
            error *= boost
            chance = np.minimum(MAX_POINTS / 2 * (counts / counts.sum() + error / error.sum()), 1)
        kept = (np.diff(np.cumsum(chance).astype(int), prepend=0) > 0) | (chance == 1)
        nodes = counts[kept] / chance[kept]
        return cls(
            vectors[examples[kept]].astype(np.float64),
            nodes,
            nodes * boost[kept],
            degrees[examples[kept]],
            len(examples),
        )


def _squared_distances(vectors: Floats, centre: Floats) -> Floats:
    offsets = (vectors[rows] - centre for rows in chunks(len(vectors), 4096))
    return np.concatenate([np.einsum("ij,ij->i", part, part) for part in offsets]).astype(np.float64)


def _distinct(vectors: Floats) -> tuple[Ints, Ints]:
    """One node for each distinct vector, and how many share it. Sorting by a random projection brings them together."""
    lines = np.random.default_rng(0).standard_normal((vectors.shape[1], 4), np.float32)
    projections = vectors @ lines
    order = np.argsort(projections[:, 0])
    projections = projections[order]
    differs = np.linalg.norm(np.diff(projections, axis=0), axis=1) > ROUNDING * np.linalg.norm(projections[1:], axis=1)
    starts = np.flatnonzero(np.append(True, differs))
    return order[starts], np.diff(starts, append=len(order))


def _beyond_gap(values: Array, counts: Ints) -> Flags:
    """The few points, if any, whose values are over four times those of all the others."""
    order = np.argsort(-values)
    is_gap = values[order[:-1]] > 4 * values[order[1:]]
    gaps = np.flatnonzero(is_gap & (np.cumsum(counts[order[:-1]]) <= MAX_OUTLIER_SHARE * counts.sum()))
    return values >= values[order[gaps[-1]]] if len(gaps) else np.zeros(len(values), bool)
