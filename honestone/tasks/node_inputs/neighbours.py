"""Summaries of columns over each node's neighbours, or over those in one direction."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from honestone.data.graph import Graph
from honestone.kernels.neighbourhoods import summarise
from honestone.numerics.arrays import Floats, Ints, ranges
from honestone.numerics.sparse import row_bounds


@dataclass(frozen=True)
class Neighbourhoods:
    """A list of nodes for each row, in CSR form. Summaries skip NaN, and are NaN for a row with no known value."""

    indptr: Ints
    indices: Ints

    @classmethod
    def of(cls, graph: Graph, direction: int | None = None) -> Self:
        """With INWARD, the nodes that link to each node. With OUTWARD, those that it links to."""
        if direction is None or graph.directions is None:
            return cls(graph.indptr, graph.indices)
        is_kept = (graph.directions & direction) > 0
        kept_before = np.cumulative_sum(is_kept, dtype=np.int64, include_initial=True)
        return cls(kept_before[graph.indptr], graph.indices[is_kept])

    @property
    def sizes(self) -> Ints:
        return np.diff(self.indptr)

    def only(self, rows: Ints) -> Self:
        starts = self.indptr[rows]
        sizes = self.indptr[rows + 1] - starts
        return type(self)(np.cumulative_sum(sizes, include_initial=True), self.indices[ranges(starts, sizes)])

    def mean(self, values: Floats) -> Floats:
        return self._summaries(values, layers=1)[0]  # type: ignore[no-any-return]

    def mean_min_max(self, values: Floats) -> Floats:
        return self._summaries(values, layers=3)

    def _summaries(self, values: Floats, layers: int) -> Floats:
        out = np.empty((layers, len(self.indptr) - 1, values.shape[1]), np.float32)
        summarise(self.indptr, self.indices, np.ascontiguousarray(values, np.float32), out, row_bounds(self.indptr))
        return out
