"""Sort more rows than fit in memory: sort them in runs, and then take one range of keys at a time from every run."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from honestone.numerics.arrays import Array
from honestone.runtime.spool import Spool

SAMPLES_PER_RANGE = 4096

Key = tuple[np.generic, ...]  # a value for each of the columns that rows are sorted by


class SortedRuns:
    """Columns on disk. Each run of their rows is sorted by the first `key_columns` of them."""

    def __init__(self, key_columns: int) -> None:
        self._key_columns = key_columns
        self._spools: list[Spool] = []
        self._bounds = [0]

    def add(self, *columns: Array | None) -> None:
        """A column that is None must be so in every run, and is left out."""
        present = [column for column in columns if column is not None]
        self._spools = self._spools or [Spool(column.dtype) for column in present]
        for spool, column in zip(self._spools, present, strict=True):
            spool.append(column)
        self._bounds.append(len(self._spools[0]))

    def splitters(self, rows: int) -> list[Key]:
        """Rising keys with about so many rows between each and the next. Rows with equal keys are never parted."""
        if self._bounds[-1] <= rows:
            return []
        step = max(1, rows // SAMPLES_PER_RANGE)
        samples = [spool.array()[::step].copy() for spool in self._spools[: self._key_columns]]
        chosen = np.lexsort(samples[::-1])[rows // step :: rows // step]
        return list(zip(*(sample[chosen] for sample in samples), strict=True))

    def ranges(self, splitters: Sequence[Key]) -> Iterator[list[Array]]:
        """The columns of the rows below the first splitter, then of those below the next, and so on.

        A range has the first run's rows, then the second's, and so it has yet to be sorted. None is empty.
        """
        columns, starts = [spool.array() for spool in self._spools], self._bounds[:-1]
        for splitter in [*splitters, None]:
            stops = [_first_not_below(splitter, columns, *run) for run in pairwise(self._bounds)]
            if starts != stops:
                yield [np.concatenate([column[rows] for rows in map(slice, starts, stops)]) for column in columns]
            starts = stops


def _first_not_below(key: Key | None, columns: Sequence[Array], start: int, stop: int) -> int:
    """None is above every key."""
    if key is None:
        return stop
    for value, column in zip(key, columns, strict=False):
        tied = column[start:stop]
        start, stop = start + int(tied.searchsorted(value, "left")), start + int(tied.searchsorted(value, "right"))
    return start
