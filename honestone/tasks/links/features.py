"""Symmetric features of pairs of nodes, from one state of a graph."""

from dataclasses import dataclass

import numpy as np

from honestone.data.graph import Graph
from honestone.kernels import paths
from honestone.kernels.pairs import compare_vectors
from honestone.numerics.arrays import Floats, Ints
from honestone.tasks.links.sampling import on_first_side

PROFILE = ("degree", "wedge_end", "triangle", "path_end", "star_leaf", "cycle", "paw_tail", "clique")
PATH_FEATURES = (
    "common_neighbours",
    "adamic_adar",
    "resource_allocation",
    "paths_of_3",
    "paths_of_4",
    "second_like_firsts_neighbours",
    "first_like_seconds_neighbours",
)
# The first end is the one of lower degree, or with two node types, the one of the source type.
FEATURES = [
    *PATH_FEATURES,
    *(f"{name}_per_degree" for name in PATH_FEATURES[2:5]),
    "degree_product",
    *(f"{end}_{orbit}" for end in ("first", "second") for orbit in PROFILE),
    "embedding_cosine",
    "embedding_distance",
]
WITHOUT_EMBEDDING = slice(-2)


def column(features: Floats, name: str) -> Floats:
    return features[:, FEATURES.index(name)]


@dataclass(frozen=True)
class Scene:
    """A graph with all that is computed from it. Nothing here has seen an edge that the graph lacks."""

    graph: Graph
    inverse_degrees: Floats
    profiles: Floats
    vectors: Floats
    norms: Floats

    def scratch(self) -> Floats:
        return np.zeros((self.graph.node_count, 4), np.float32)  # four, so that no row straddles a cache line

    def features(self, pairs: Ints, scratch: Floats | None = None) -> Floats:
        graph, pairs = self.graph, np.ascontiguousarray(pairs, np.int32)
        scratch = self.scratch() if scratch is None else scratch
        counts = paths.count_paths(graph.indptr, graph.indices, self.inverse_degrees, pairs, scratch)

        left, right = pairs.T
        degrees = self.profiles[left, 0], self.profiles[right, 0]
        swap = (degrees[0] > degrees[1]) | ((degrees[0] == degrees[1]) & (left > right))
        if graph.sides:
            swap = ~on_first_side(graph, left)
        counts[swap, -2:] = counts[swap, :-3:-1]
        first, second = (self.profiles.take(np.where(swap, *ends), axis=0) for ends in ((right, left), (left, right)))

        product = degrees[0] * degrees[1]
        per_degree = counts[:, paths.PATHS_2 : paths.PATHS_4 + 1] / np.sqrt(np.maximum(product, 1))[:, None]
        return np.column_stack([counts, per_degree, product, first, second, compare_vectors(self.vectors, pairs)])
