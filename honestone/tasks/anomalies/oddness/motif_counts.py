"""The triangles and squares on each link, in the order of the graph's own entries."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from honestone.motifs.census import Census
from honestone.numerics.arrays import Floats, Ints
from honestone.runtime.row_parts import Rows, by_rows


@dataclass(frozen=True)
class MotifCounts:
    triangles: Floats  # the neighbours that an entry's two nodes share
    squares: Floats  # the paths of three links between them, whether or not the square has a chord

    @classmethod
    def of(cls, census: Census) -> Self:
        indptr = np.cumulative_sum(census.edges.degrees[census.rank], include_initial=True)
        triangles, squares = census.triangles, census.squares

        def reorder(rows: Rows) -> tuple[Ints, Ints]:
            edges = census.entries_of(rows.nodes).edges
            return triangles[edges], squares[edges]

        return cls(*by_rows(indptr, reorder, by_entry=[np.float32] * 2))

    def at(self, entries: slice) -> Self:
        return type(self)(self.triangles[entries], self.squares[entries])
