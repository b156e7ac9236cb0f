"""Graph Anchor LDA: find topics from how often words occur at the same node (after Arora et al., 2013).

A word is an anonymous walk. Each topic has an anchor word, which is assumed to occur in no other topic.
"""

import warnings

import numpy as np

from honestone.numerics.arrays import Floats, Ints, chunks
from honestone.runtime.peak_memory import FLOAT32, FLOAT64

RECOVERY_ROUNDS = 100
NODES_AT_ONCE = 2048
WORDS_AT_ONCE = 32  # few enough for their contexts to stay in cache through all the rounds
MIN_JOINT = 1e-15  # keeps every row of the co-occurrence matrix from summing to zero
SMOOTHING = 1e-9  # lets every anchor explain a little of every word


def anchor_topics(counts: Floats, topics: int) -> tuple[Floats, Ints]:
    """From a row of word counts per node: each topic's distribution over the words, and its anchor word."""
    joint = co_occurrence(counts)
    frequency = joint.sum(axis=1)
    anchors = _choose_anchors(joint, min(topics, len(frequency)))
    contexts = joint / frequency[:, None]
    topic_words = _topic_shares(contexts, anchors).T * frequency  # Bayes' rule
    return topic_words / topic_words.sum(axis=1, keepdims=True), anchors


def co_occurrence(counts: Floats) -> Floats:
    """For each two words, the probability that two different walks from one node are those words."""
    joint = np.zeros((counts.shape[1], counts.shape[1]))
    for rows in chunks(len(counts), NODES_AT_ONCE):
        totals = counts[rows].sum(axis=1, dtype=np.float64)
        weights = (1 / np.maximum(totals * (totals - 1), 1)).astype(np.float32)
        scaled = counts[rows] * np.sqrt(weights)[:, None]
        joint += scaled.T @ scaled  # BLAS computes only half of a symmetric product
        joint[np.diag_indices_from(joint)] -= weights @ counts[rows]
    joint = joint.clip(MIN_JOINT)
    return joint / joint.sum()  # type: ignore[no-any-return]


def anchoring_bytes(nodes: int, words: int) -> float:
    """The peak of `anchor_topics`."""
    piece = 2 * FLOAT32 * min(nodes, NODES_AT_ONCE) * words  # its scaled counts, and the last piece's
    joint = 3 * FLOAT64 * words**2  # with its clipped and its scaled copy
    return piece + joint


def _choose_anchors(joint: Floats, topics: int) -> Ints:
    """The strongest word of each factor of a non-negative factorisation, with no word chosen twice."""
    from sklearn.decomposition import NMF  # here, so that an API process need not load it to start
    from sklearn.exceptions import ConvergenceWarning

    # Only the largest entries are used, so the factors need not converge.
    with warnings.catch_warnings(category=ConvergenceWarning, action="ignore"):
        factors = NMF(topics, init="nndsvda", max_iter=200, random_state=0).fit(joint / joint.max()).components_
    anchors: list[int] = []
    for factor in factors:
        factor[anchors] = -1
        anchors.append(factor.argmax())
    return np.array(anchors)


def _topic_shares(contexts: Floats, anchors: Ints) -> Floats:
    """P(topic | word), with a row per word.

    A word's context is the distribution of the words that occur with it. Its shares are the mixture of the anchors'
    contexts that is closest to that in KL divergence.
    """
    basis = contexts[anchors] + SMOOTHING
    basis /= basis.sum(axis=1, keepdims=True)
    shares = np.full((len(contexts), len(anchors)), 1 / len(anchors))
    for words in chunks(len(contexts), WORDS_AT_ONCE):
        for _ in range(RECOVERY_ROUNDS):
            shares[words] *= contexts[words] / (shares[words] @ basis) @ basis.T
            shares[words] /= shares[words].sum(axis=1, keepdims=True)
    shares[anchors] = np.eye(len(anchors))
    return shares
