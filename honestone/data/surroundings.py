"""Means over the nodes near an arrival, at a cost that no hub can raise."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Self

import numpy as np

from honestone.data.arrival import Arrival
from honestone.lazy import sp
from honestone.numerics.arrays import Array, Floats, Ints, positions_in

BUDGET = 4096  # the second steps that are followed, over all of the neighbours
MIN_STEPS = 8  # from each neighbour, however many there are


@dataclass(frozen=True)
class Surroundings:
    """An arrival's star, and the nodes two steps away. Its *rows* are those of the star, and then those of `outer`."""

    outer: Ints  # sorted. Of a hub's neighbours it has a sample
    links: sp.csr_array  # from each node of the star, to the rows of its neighbours

    @classmethod
    def of(cls, arrival: Arrival, budget: int = BUDGET) -> Self:
        degree = arrival.degree
        counts, ends = arrival.steps_from(arrival.neighbours, max(budget // max(degree, 1), MIN_STEPS))
        rows = 1 + positions_in(arrival.neighbours, ends)  # which is 0 for the node itself
        is_outer = (rows == 0) & (ends != arrival.node)
        outer, outer_rows = np.unique(ends[is_outer], return_inverse=True)
        rows[is_outer] = 1 + degree + outer_rows
        rows = np.append(np.arange(1, 1 + degree), rows)
        indptr = np.cumulative_sum(np.append(degree, counts), include_initial=True)
        shape = (1 + degree, 1 + degree + len(outer))
        return cls(outer, sp.csr_array((np.ones(len(rows), np.float32), rows, indptr), shape))

    def means(self, of_star: Array, of_outer: Array) -> Floats:
        """For each node of the star, the mean over its neighbours. NaN is skipped, and is the mean of nothing."""
        values = np.concatenate([of_star, of_outer], dtype=np.float32)
        is_gap = np.isnan(values)
        values[is_gap] = 0
        counts = self.links @ (~is_gap).astype(np.float32) if is_gap.any() else np.diff(self.links.indptr)[:, None]
        with np.errstate(invalid="ignore"):
            return (self.links @ values / counts).astype(np.float32)  # type: ignore[no-any-return]


def mean_of_known(values: Floats) -> Floats:
    """Over the rows. NaN is skipped, and is the mean of nothing."""
    is_known = ~np.isnan(values)
    with np.errstate(invalid="ignore"):
        return values.sum(axis=0, dtype=np.float64, where=is_known) / is_known.sum(axis=0)  # type: ignore[no-any-return]


def walk(arrival: Arrival, steps: int, budget: int) -> list[tuple[Ints, Floats]]:
    """After each step of a random walk from the node: where it may be, and the chance of each place."""
    places: list[tuple[Ints, Array]] = [(np.array([arrival.node], np.int32), np.ones(1))]
    for _ in range(steps):
        nodes, chances = places[-1]
        limits = np.maximum(np.ceil(budget * chances).astype(np.int64), budget // max(len(nodes), 1))
        counts, ends = arrival.steps_from(nodes, limits)
        nodes, positions = np.unique(ends, return_inverse=True)
        places.append((nodes, np.bincount(positions, (chances / np.maximum(counts, 1)).repeat(counts))))
    return places[1:]
