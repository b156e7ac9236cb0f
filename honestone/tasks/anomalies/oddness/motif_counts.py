"""The triangles and squares on each link, in the order of the graph's own entries."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from honestone.motifs.census import Census
from honestone.numerics.arrays import Floats
from honestone.runtime.parts import Output, fill_parts

CHUNK_NODES = 2048


@dataclass(frozen=True)
class MotifCounts:
    triangles: Floats  # the neighbours that an entry's two nodes share
    squares: Floats  # the paths of three links between them, whether or not the square has a chord

    @classmethod
    def of(cls, census: Census) -> Self:
        indptr = np.cumulative_sum(census.edges.degrees[census.rank], include_initial=True)
        by_edge = census.triangles, census.squares

        def reorder(nodes: slice, *by_entry: Floats) -> None:
            edges = census.entries_of(nodes).edges
            for counts, column in zip(by_edge, by_entry, strict=True):
                column[indptr[nodes.start] : indptr[nodes.stop]] = counts[edges]

        output = Output(census.edges.indices.shape, np.float32, starts=indptr)
        return cls(*fill_parts(reorder, len(census.rank), CHUNK_NODES, output, output))
