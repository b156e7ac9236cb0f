"""The rows of a timed edge table. A pair of nodes may have many."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from honestone.numerics.arrays import Array, Flags, Floats, Ints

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
        pairs = pair_keys(sources, targets)
        order = _sorting_order(times, pairs) if weights is None else _sorting_order(times, pairs, weights)
        order = order[(sources != targets)[order]]
        pairs = pairs[order]  # one gather for both ends, since gathering is the slow part
        return cls(
            (pairs >> 32).astype(np.int32),
            pairs.astype(np.int32),
            times[order].astype(np.float64, copy=False),
            None if weights is None else weights[order].astype(np.float64, copy=False),
        )

    def __len__(self) -> int:
        return len(self.times)

    def __getitem__(self, rows: slice | Ints | Flags) -> Self:
        weights = None if self.weights is None else self.weights[rows]
        return type(self)(self.sources[rows], self.targets[rows], self.times[rows], weights)

    @property
    def span(self) -> float:
        """The seconds from the first event to the last."""
        return float(self.times[-1] - self.times[0]) if len(self) else 0.0

    def count_until(self, time: float) -> int:
        """How many events happened at or before this time."""
        return int(np.searchsorted(self.times, time, side="right"))


def _sorting_order(first_key: Array, *tie_breakers: Array) -> Ints:
    """As `np.lexsort` with the keys reversed, but it uses NumPy's quick unstable sort, and only on rows still tied."""
    order = np.argsort(first_key)
    starts_run = np.ones(len(order) + 1, bool)  # of rows that are equal so far. The last flag ends the last run
    values = first_key[order]
    starts_run[1:-1] = values[1:] != values[:-1]
    for key in tie_breakers:
        tied = np.flatnonzero(~(starts_run[:-1] & starts_run[1:]))
        runs, values = np.cumsum(starts_run[tied]), key[order[tied]]
        by_value = np.argsort(values)
        # Sort by run, and within a run by rank in `by_value`, with both packed into one integer.
        ranks = np.sort(runs[by_value] << 32 | np.arange(len(tied))) & (2**32 - 1)
        by_run_and_value = by_value[ranks]
        order[tied], values = order[tied[by_run_and_value]], values[by_run_and_value]
        starts_run[tied[1:]] |= values[1:] != values[:-1]
    return order


def pair_keys(sources: Ints, targets: Ints) -> Ints:
    return sources.astype(np.int64) << 32 | targets
