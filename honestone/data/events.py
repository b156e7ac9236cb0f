"""The rows of a timed edge table. A pair of nodes may have many."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from honestone.numerics.arrays import Floats, Ints

DAY = 86_400  # seconds


@dataclass(frozen=True)
class Events:
    """In order of time, then of source, target and weight, so that the order of a file's lines changes nothing.

    In an undirected graph an event's source is its end with the lower number. No event joins a node to itself.
    """

    sources: Ints
    targets: Ints
    times: Floats  # seconds since the epoch
    weights: Floats | None = None

    @classmethod
    def of(cls, sources: Ints, targets: Ints, times: Floats, weights: Floats | None, directed: bool) -> Self:
        if not directed:
            sources, targets = np.minimum(sources, targets), np.maximum(sources, targets)
        order = np.lexsort((targets, sources, times) if weights is None else (weights, targets, sources, times))
        order = order[sources[order] != targets[order]]
        return cls(
            sources[order].astype(np.int32, copy=False),
            targets[order].astype(np.int32, copy=False),
            times[order].astype(np.float64, copy=False),
            None if weights is None else weights[order].astype(np.float64, copy=False),
        )

    def __len__(self) -> int:
        return len(self.times)

    def __getitem__(self, rows: slice) -> Self:
        weights = None if self.weights is None else self.weights[rows]
        return type(self)(self.sources[rows], self.targets[rows], self.times[rows], weights)

    def count_until(self, time: float) -> int:
        """How many events happened at or before this time."""
        return int(np.searchsorted(self.times, time, side="right"))
