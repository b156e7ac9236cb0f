"""Embed the sessions, as nodes of the graph that links each to the values that it shares with others."""

import numpy as np

from honestone.data.graph import Graph
from honestone.data.names import Names
from honestone.embeddings.methods import embed
from honestone.embeddings.options import MethodOptions
from honestone.numerics.arrays import Floats
from honestone.tasks.stitching.profiles import Profiles


def session_vectors(profiles: Profiles, options: MethodOptions) -> Floats:
    if len(profiles.columns) == 0:
        return np.zeros((len(profiles), 1), np.float32)
    entries = profiles.matrix.tocoo()
    graph = Graph.from_edges(Names.blank(sum(entries.shape)), entries.row, len(profiles) + entries.col)
    return embed(graph, options).vectors[: len(profiles)].copy()
