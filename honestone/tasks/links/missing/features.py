"""The features of a pair of nodes, which are the same in either order."""

from dataclasses import dataclass

import numpy as np

from honestone.data.graph import Graph
from honestone.embeddings.methods import EmbeddingModel
from honestone.kernels import paths
from honestone.kernels.pairs import compare_vectors
from honestone.numerics.arrays import Flags, Floats, Ints, stable_order
from honestone.runtime.peak_memory import FLOAT32, INT32
from honestone.tasks.links.pairs import on_first_side

PROFILE_ORBITS = ("degree", "wedge_end", "triangle", "path_end", "star_leaf", "cycle", "paw_tail", "clique")
# In the order of the columns of `paths.count_paths`.
PATH_FEATURES = (
    "common_neighbours",
    "adamic_adar",
    "resource_allocation",
    "paths_of_3",
    "paths_of_4",
    "second_like_firsts_neighbours",
    "first_like_seconds_neighbours",
)
PATH_COUNTS = slice(paths.PATHS_2, paths.PATHS_4 + 1)
EMBEDDING_FEATURES = ("embedding_cosine", "embedding_distance")
# A pair's first node is the one of lower degree. In a graph with two sides, it is the one on the first side.
FEATURES = [
    *PATH_FEATURES,
    *(f"{name}_per_degree" for name in PATH_FEATURES[PATH_COUNTS]),
    "degree_product",
    *(f"{end}_{orbit}" for end in ("first", "second") for orbit in PROFILE_ORBITS),
    *EMBEDDING_FEATURES,
]
WITHOUT_EMBEDDING = slice(-len(EMBEDDING_FEATURES))
HUB_DEGREE, MIN_HUB_REPEATS = 32, 3  # below either, starting from the hub saves nothing


@dataclass(frozen=True)
class NodeFeatures:
    """A row for each node, computed from one graph. They hold no trace of an edge that is hidden from that graph."""

    profiles: Floats  # the node's count of each of PROFILE_ORBITS
    vectors: Floats  # the embedding
    norms: Floats  # of the vectors
    # What gives a new node its vector.
    embedding: EmbeddingModel | None = None
    role_profiles: Floats | None = None

    @property
    def degrees(self) -> Floats:
        return self.profiles[:, PROFILE_ORBITS.index("degree")]


def pair_features(graph: Graph, node_features: NodeFeatures, pairs: Ints, scratch: Ints | None = None) -> Floats:
    """A row of FEATURES for each pair. A caller with many batches can reuse one `new_scratch` for them all."""
    pairs = np.ascontiguousarray(pairs, np.int32)
    scratch = new_scratch(graph) if scratch is None else scratch
    left, right = pairs.T
    left_degrees, right_degrees = node_features.degrees[left], node_features.degrees[right]
    ends_at_hub = right_degrees > np.maximum(left_degrees, HUB_DEGREE)
    path_features = _count_paths(graph, pairs, ends_at_hub, scratch)

    right_is_first: Flags
    if graph.sides:
        right_is_first = ~on_first_side(graph, left)
    else:
        right_is_first = (left_degrees > right_degrees) | ((left_degrees == right_degrees) & (left > right))
    return joined_features(path_features, node_features, pairs, right_is_first)


def _count_paths(graph: Graph, pairs: Ints, ends_at_hub: Flags, scratch: Ints) -> Floats:
    """The kernel walks once from a source, and each time from a target. So a recurring hub is made the source."""
    rows = np.flatnonzero(ends_at_hub)
    _, hub_of_row, repeats = np.unique(pairs[rows, 1], return_inverse=True, return_counts=True)
    rows = rows[repeats[hub_of_row] >= MIN_HUB_REPEATS]
    if len(rows) == 0:
        return paths.count_paths(graph.indptr, graph.indices, pairs, scratch)
    turned = pairs.copy()
    turned[rows] = pairs[rows, ::-1]
    order, counts = stable_order(turned[:, 0]), np.empty((len(pairs), paths.COLUMNS), np.float32)
    counts[order] = paths.count_paths(graph.indptr, graph.indices, turned[order], scratch)
    _mirror(counts, rows)
    return counts


def _mirror(path_features: Floats, rows: Ints | Flags) -> None:
    """Only the last two path features depend on the pair's order, and each is the other's mirror image."""
    path_features[rows, -2:] = path_features[rows, -2:][:, ::-1]


def joined_features(path_features: Floats, node_features: NodeFeatures, pairs: Ints, right_is_first: Flags) -> Floats:
    left, right = pairs.T
    first, second = np.where(right_is_first, right, left), np.where(right_is_first, left, right)
    _mirror(path_features, right_is_first)

    degree_product = node_features.degrees[left] * node_features.degrees[right]
    return np.column_stack(
        [
            path_features,
            path_features[:, PATH_COUNTS] / np.sqrt(np.maximum(degree_product, 1))[:, None],
            degree_product,
            node_features.profiles.take(first, axis=0),
            node_features.profiles.take(second, axis=0),
            compare_vectors(node_features.vectors, pairs),
        ]
    )


def pair_features_bytes(pairs: float) -> float:
    """The peak of `pair_features`."""
    parts = stacked = FLOAT32 * len(FEATURES) * pairs
    ends_and_degrees = (4 * INT32 + 3 * FLOAT32) * pairs
    return parts + stacked + ends_and_degrees


def feature_column(features: Floats, name: str) -> Floats:
    return features[:, FEATURES.index(name)]


def new_scratch(graph: Graph) -> Ints:
    """Working memory for the path kernels, which leave it zeroed. Two threads cannot share one."""
    return np.zeros(graph.node_count, np.uint16)
