"""The node attributes that `hone` diffuses along each motif graph (sections 2.6 and 4.3 of the paper).

They are kept sixteen to a panel, so that diffusing them takes no more room than factoring does.
"""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from honestone.data.feature_encoding import finite_values
from honestone.data.graph import Graph
from honestone.embeddings.hone.operators import Operator
from honestone.kernels import lanes
from honestone.motifs.census import Census
from honestone.numerics.arrays import Array, Floats, column_lengths, unit_columns
from honestone.numerics.pca import PCA

MAX_FEATURES = 128  # each is diffused along every motif, so wider tables are cut to their principal components
ROUNDING_NOISE = 1e-5  # a column that shrinks to this share of its length holds only float32 rounding


def attribute_panels(graph: Graph, census: Census) -> Iterator[Floats]:
    """The attributes as columns of length 1, with rows in the census's order. Columns of zeros are left out."""
    columns = (column.astype(np.float32) for column in _columns(graph, census) if column.any())
    while panel_columns := list(islice(columns, lanes.LANES)):
        yield unit_columns(lanes.panel_of(*(column[:, None] for column in panel_columns)))


def _columns(graph: Graph, census: Census) -> Iterator[Array]:
    """The sum, mean and maximum of each orbit over a node's edges, then the graph's features."""
    for sums in census.sums:
        yield from (sums, sums / np.maximum(census.edges.degrees, 1))
    yield from census.maxima()
    if graph.features:
        values = finite_values(graph.features)
        compressed = PCA.fit(values, MAX_FEATURES).apply(values)
        yield from compressed[census.order].T


def diffuse(operator: Operator, attributes: Floats) -> Floats:
    """One step of the paper's Eq. 19, with each column then scaled to length 1.

    A Laplacian maps a constant column to zero, apart from rounding. Such a column is set to zero and not scaled up.
    """
    diffused = operator.apply(attributes, lanes.panel(*attributes.shape), lanes.panel(*attributes.shape))
    if operator.diagonal is None:
        return unit_columns(diffused)
    diagonal_term = attributes * operator.diagonal[:, None].astype(np.float32)
    return unit_columns(diffused, noise=ROUNDING_NOISE * column_lengths(diagonal_term))


def nonnegative_parts(panel: Floats) -> list[Floats]:
    """The panel itself, or its positive part and the size of its negative part, which together lose nothing."""
    if panel.min(initial=0) >= 0:
        return [panel]
    return [lanes.panel_of(np.maximum(sign * panel, 0)) for sign in (1, -1)]
