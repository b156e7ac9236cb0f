"""Count a graph's motifs and embed it."""

import numpy as np

from honestone.data import int128
from honestone.data.graph import Graph
from honestone.embeddings.methods import embed
from honestone.embeddings.options import MethodOptions
from honestone.motifs.census import Census, count_orbits
from honestone.motifs.node_orbits import count_node_orbits
from honestone.numerics.arrays import Floats
from honestone.tasks.links.missing.features import PROFILE_ORBITS, NodeFeatures


def compute_node_features(graph: Graph, embedding_options: MethodOptions) -> NodeFeatures:
    census = count_orbits(graph)
    profiles = _profiles(census)
    embedding = embed(graph, embedding_options, count=lambda graph: census)
    return NodeFeatures(
        profiles=profiles,
        vectors=embedding.vectors,
        norms=embedding.index.norms,
        embedding=embedding.model,
        role_profiles=embedding.index.profiles,
    )


def used_feature_names(graph: Graph, embedding_options: MethodOptions) -> list[str]:
    """The columns of the graph's `features` that the embedding uses."""
    return graph.features.names if graph.features and getattr(embedding_options, "use_features", False) else []


def _profiles(census: Census) -> Floats:
    counts = count_node_orbits(census)
    return np.column_stack([int128.as_floats(counts[orbit]).astype(np.float32) for orbit in PROFILE_ORBITS])
