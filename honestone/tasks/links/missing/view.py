"""A graph with some edges hidden, and all that training and the evaluation may know of it."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from honestone.data.graph import Graph
from honestone.embeddings.options import MethodOptions
from honestone.numerics.arrays import Floats, Ints, chunks
from honestone.runtime.threads import blas_pool
from honestone.tasks.links.missing.features import NodeFeatures, pair_features
from honestone.tasks.links.missing.node_features import compute_node_features

BATCH_PAIRS = 32_768


@dataclass(frozen=True)
class View:
    graph: Graph
    node_features: NodeFeatures

    @classmethod
    def of(cls, graph: Graph, embedding_options: MethodOptions) -> Self:
        return cls(graph, compute_node_features(graph, embedding_options))

    def pair_features(self, pairs: Ints) -> Floats:
        """On a pool of threads."""
        batches = [pairs[batch] for batch in chunks(len(pairs), BATCH_PAIRS)] or [pairs]
        with blas_pool() as pool:
            return np.vstack(list(pool.map(lambda own: pair_features(self.graph, self.node_features, own), batches)))
