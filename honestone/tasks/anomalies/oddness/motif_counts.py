"""The triangles and squares on each link, in the order of the graph's own entries."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import scipy.sparse as sp

from honestone.motifs.census import Census
from honestone.numerics.arrays import Floats


@dataclass(frozen=True)
class MotifCounts:
    triangles: Floats  # the neighbours that an entry's two nodes share
    squares: Floats  # the paths of three links between them, whether or not the square has a chord

    @classmethod
    def of(cls, census: Census) -> Self:
        edges, rank = census.edges, census.rank
        # Renumber the columns, then the rows. The matrix is symmetric, so transposing it only sorts each row.
        columns = census.order.astype(np.int32)[edges.indices]
        by_rank = sp.csr_array((edges.edge_of, columns, edges.indptr), shape=(len(rank), len(rank)))
        edge_of = by_rank[rank].tocsc().data
        return cls(census.triangles.astype(np.float32)[edge_of], census.squares.astype(np.float32)[edge_of])
