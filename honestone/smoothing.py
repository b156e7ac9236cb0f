"""Features averaged over the graph. With no training at all, this is a hard baseline to beat."""

import numpy as np

from honestone.arrays import Floats, unit_rows
from honestone.graph import Graph
from honestone.kernels import lanes
from honestone.sparse import SparseMatrix


def mean_over_neighbours(graph: Graph) -> SparseMatrix:
    return SparseMatrix(graph.indptr, graph.indices, np.ones(len(graph.indices), np.float32)).averaging()


def smooth(values: Floats, step: SparseMatrix) -> Floats:
    """`X + 2 P X + 3 P P X`, with rows of length one."""
    own = lanes.panel_of(values)
    near = step.multiply(own, lanes.panel(*own.shape))
    total = own + 2 * near + 3 * step.multiply(near, lanes.panel(*own.shape))
    return unit_rows(total[:, : values.shape[1]])
