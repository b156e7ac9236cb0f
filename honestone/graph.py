"""The immutable graph that every method starts from."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import scipy.sparse as sp

from honestone.arrays import Ints
from honestone.names import Names


@dataclass(frozen=True)
class Graph:
    """An undirected simple graph as a symmetric CSR matrix with sorted rows.

    Nodes are numbered in the order of their ids, so the order of a file's lines changes nothing.
    """

    ids: Names
    indptr: Ints
    indices: Ints

    @classmethod
    def from_edges(cls, ids: Names, sources: Ints, targets: Ints) -> Self:
        """Merge repeated edges and drop self-loops."""
        proper = sources != targets
        ends = sources[proper], targets[proper]
        arcs = sp.csr_array((np.ones(len(ends[0]), bool), ends), shape=(len(ids), len(ids)))
        adjacency = arcs + arcs.T
        return cls(ids, adjacency.indptr.astype(np.int64), adjacency.indices.astype(np.int32, copy=False))

    @property
    def node_count(self) -> int:
        return len(self.ids)

    @property
    def edge_count(self) -> int:
        return len(self.indices) // 2

    @property
    def degrees(self) -> Ints:
        return np.diff(self.indptr)
