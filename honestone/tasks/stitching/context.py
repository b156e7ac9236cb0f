"""Features of a pair that come from other sessions: two that both resemble a third are likely to be one person's."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import scipy.sparse as sp
from scipy.sparse.csgraph import connected_components

from honestone.kernels.overlap import overlaps, pair_min_max
from honestone.kernels.pairs import compare_vectors
from honestone.numerics.arrays import Floats, Ints
from honestone.tasks.stitching.candidates import best_products, candidates_per_session
from honestone.tasks.stitching.pair_keys import distinct_keys, keys_of, pairs_of
from honestone.tasks.stitching.profiles import EXTREMES, kernel_arrays, row_per_pair

CHAIN_LEVELS = (0.9, 0.6, 0.3)  # a chain is a connected component of the pairs whose first scores reach a level
NOT_A_CANDIDATE = -1  # in place of a first score
CONTEXT_FEATURES = [
    "first_score",
    "shared_candidates",
    "rarest_shared_candidate",
    "agreement_of_candidates",
    *(f"{extreme}_{trait}" for trait in ("candidates_total", "best_candidate") for extreme in EXTREMES),
    *(f"chained_at_{level}" for level in CHAIN_LEVELS),
    "embedding_cosine",
]
# These features end a pair's row, so their columns are counted from its end.
FIRST_SCORE_COLUMN, EMBEDDING_COLUMN = -len(CONTEXT_FEATURES), -1


@dataclass(frozen=True)
class Context:
    """The graph of first scores. Its edges, and the best pairs two steps apart, are the candidates for joining."""

    keys: Ints  # the candidates
    first_scores: Floats  # of the candidates; 0 for one that is not an edge
    # The graph, as a CSR matrix:
    indptr: Ints
    columns: Ints
    weights: Floats
    # For each session:
    traits: Floats  # the sum and the maximum of its first scores
    chains: Ints  # its chain at each level
    chain_sizes: Floats
    kinds: Ints  # all zero, since the `overlaps` kernel asks for kinds and there is only one
    rarities: Floats  # what it counts for as a shared neighbour
    vectors: Floats

    @classmethod
    def of(cls, keys: Ints, scores: Floats, vectors: Floats) -> Self:
        session_count = len(vectors)
        upper = sp.csr_array((scores, pairs_of(keys).T), shape=(session_count, session_count))
        graph = upper + upper.T
        totals = graph.sum(axis=1)
        traits = np.column_stack([totals, graph.max(axis=1).toarray()]).astype(np.float32)
        chains = [connected_components((upper >= level).astype(np.int8), directed=False)[1] for level in CHAIN_LEVELS]

        candidates = distinct_keys(best_products(graph, graph, candidates_per_session(session_count)), keys)
        first_scores = np.zeros(len(candidates), np.float32)
        first_scores[np.searchsorted(candidates, keys)] = scores
        return cls(
            candidates,
            first_scores,
            *kernel_arrays(graph),
            traits=traits,
            chains=np.column_stack(chains),
            chain_sizes=np.column_stack([np.bincount(chain)[chain] for chain in chains]).astype(np.float32),
            kinds=np.zeros(session_count, np.int8),
            rarities=(1 / (1 + totals)).astype(np.float32),
            vectors=vectors,
        )

    def features(self, pairs: Ints) -> Floats:
        shared = overlaps(self.indptr, self.columns, self.weights, self.kinds, self.rarities, pairs, 1)
        same_chain = self.chains.take(pairs[:, 0], axis=0) == self.chains.take(pairs[:, 1], axis=0)
        return np.column_stack(
            [
                self._first_scores_of(pairs),
                row_per_pair(shared),
                row_per_pair(pair_min_max(self.traits, pairs)),
                same_chain / self.chain_sizes.take(pairs[:, 0], axis=0),
                compare_vectors(self.vectors, pairs)[:, 0],
            ]
        )

    def _first_scores_of(self, pairs: Ints) -> Floats:
        if len(self.keys) == 0:
            return np.full(len(pairs), NOT_A_CANDIDATE, np.float32)
        keys = keys_of(pairs)
        rows = np.searchsorted(self.keys, keys).clip(max=len(self.keys) - 1)
        return np.where(self.keys[rows] == keys, self.first_scores[rows], np.float32(NOT_A_CANDIDATE))
