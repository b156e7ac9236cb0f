"""One node with its links and features, whether or not a graph has it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from honestone.data.features import Excerpt
from honestone.data.graph import Graph
from honestone.numerics.arrays import Ints, positions_in


@dataclass(frozen=True, kw_only=True)
class Ego:
    """Reasons are told from this, so that a node of the graph and a newcomer get the same words."""

    graph: Graph
    id: str
    node: int  # its number. A node that the graph lacks comes after all the others
    neighbours: Ints  # sorted
    directions: Ints | None  # of its link with each, as in `Graph.directions`
    features: Excerpt | None  # its own row

    @staticmethod
    def of(graph: Graph, node: int) -> "Ego":
        row = slice(graph.indptr[node], graph.indptr[node + 1])
        return Ego(
            graph=graph,
            id=graph.ids[node],
            node=node,
            neighbours=graph.indices[row],
            directions=None if graph.directions is None else graph.directions[row],
            features=graph.features.excerpt(np.array([node])) if graph.features else None,
        )

    @property
    def degree(self) -> int:
        return len(self.neighbours)

    @cached_property
    def neighbour_degrees(self) -> Ints:
        return self.graph.degrees_of(self.neighbours)

    def neighbour_features(self, limit: int | None = None) -> Excerpt:
        assert self.graph.features
        return self.graph.features.excerpt(self.neighbours[:limit])

    def shared_with(self, node: int) -> Ints:
        """Its neighbours that a node of the graph has too. The longer row is only searched."""
        shorter, longer = sorted([self.neighbours, self.graph.neighbours(node)], key=len)
        return shorter[positions_in(longer, shorter) >= 0]
