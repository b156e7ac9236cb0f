"""What other sessions say about a pair: two that both resemble a third are likely to be one person's too."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import scipy.sparse as sp
from scipy.sparse.csgraph import connected_components

from honestone.kernels.overlap import extremes, overlaps
from honestone.kernels.pairs import compare_vectors
from honestone.numerics.arrays import Floats, Ints
from honestone.tasks.stitching.candidates import allowance, best_products, distinct_keys, keys_of, pairs_of
from honestone.tasks.stitching.profiles import flat, sparse_rows

FAINT = 0.005  # a first score below this says nothing
CHAINS = (0.9, 0.6, 0.3)
NAMES = [
    "first_score",
    "shared_candidates",
    "rarest_shared_candidate",
    "agreement_of_candidates",
    *(f"{end}_{trait}" for trait in ("candidates_total", "best_candidate") for end in ("lesser", "greater")),
    *(f"chained_at_{level}" for level in CHAINS),
    "embedding_cosine",
]
FIRST_SCORE, EMBEDDING = -len(NAMES), -1


@dataclass(frozen=True)
class Context:
    """The graph of first scores, and the pairs in it or two steps apart, which are the candidates for joining."""

    keys: Ints
    first_scores: Floats  # of those pairs
    indptr: Ints
    columns: Ints
    weights: Floats
    traits: Floats
    chains: Ints  # at each level, the component that each session is in
    chain_sizes: Floats
    kinds: Ints  # all zero, for the kernel
    rarities: Floats
    vectors: Floats

    @classmethod
    def of(cls, keys: Ints, scores: Floats, vectors: Floats) -> Self:
        count = len(vectors)
        keys, scores = keys[scores >= FAINT], scores[scores >= FAINT].astype(np.float32)
        ends = pairs_of(keys).T
        half = sp.csr_array((scores, ends), shape=(count, count))
        graph = half + half.T
        totals = graph.sum(axis=1)
        traits = np.column_stack([totals, graph.max(axis=1).toarray()]).astype(np.float32)
        chains = np.column_stack(
            [connected_components((half >= level).astype(np.int8), directed=False)[1] for level in CHAINS]
        )
        sizes = np.column_stack([np.bincount(chain)[chain] for chain in chains.T]).astype(np.float32)

        near = distinct_keys(best_products(graph, graph, allowance(count)), keys)
        first_scores = np.zeros(len(near), np.float32)
        first_scores[np.searchsorted(near, keys)] = scores
        by_session = np.zeros(count, np.int8), (1 / (1 + totals)).astype(np.float32)
        return cls(near, first_scores, *sparse_rows(graph), traits, chains, sizes, *by_session, vectors)

    def features(self, pairs: Ints) -> Floats:
        """The first score is -1 for a pair that is not a candidate."""
        keys, first_scores = keys_of(pairs), np.full(len(pairs), -1, np.float32)
        if len(self.keys):
            found = np.searchsorted(self.keys, keys).clip(max=len(self.keys) - 1)
            first_scores = np.where(self.keys[found] == keys, self.first_scores[found], first_scores)
        shared = overlaps(self.indptr, self.columns, self.weights, self.kinds, self.rarities, pairs, 1)
        chained = self.chains.take(pairs[:, 0], axis=0) == self.chains.take(pairs[:, 1], axis=0)
        closeness = chained / self.chain_sizes.take(pairs[:, 0], axis=0)
        cosines = compare_vectors(self.vectors, pairs)[:, 0]
        return np.column_stack([first_scores, flat(shared), flat(extremes(self.traits, pairs)), closeness, cosines])
