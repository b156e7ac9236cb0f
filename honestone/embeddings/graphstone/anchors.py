"""Graph Anchor LDA: topics from how often words occur at the same node (after Arora et al., 2013)."""

import warnings

import numpy as np
from sklearn.decomposition import NMF
from sklearn.exceptions import ConvergenceWarning

from honestone.numerics.arrays import Floats, Ints

RECOVERY_ROUNDS = 100


def anchor_topics(counts: Floats, topics: int) -> tuple[Floats, Ints]:
    """From a row of word counts per node: each topic's distribution over the words, and its anchor word."""
    together = co_occurrence(counts)
    frequency = together.sum(axis=1)
    anchors = _choose_anchors(together, min(topics, len(frequency)))
    topic_words = _recover(together / frequency[:, None], anchors).T * frequency
    return topic_words / topic_words.sum(axis=1, keepdims=True), anchors


def co_occurrence(counts: Floats) -> Floats:
    """The chance that two different walks from one node are these two words. Never quite zero."""
    totals = counts.sum(axis=1, dtype=np.float64)
    weighted = counts / np.maximum(totals * (totals - 1), 1)[:, None]
    together = (weighted.T @ counts - np.diag(weighted.sum(axis=0))).clip(1e-15)
    return together / together.sum()  # type: ignore[no-any-return]


def _choose_anchors(together: Floats, topics: int) -> Ints:
    with warnings.catch_warnings(category=ConvergenceWarning, action="ignore"):  # only the largest entries are used
        factors = NMF(topics, init="nndsvda", max_iter=200, random_state=0).fit(together / together.max()).components_
    anchors: list[int] = []
    for factor in factors:
        factor[anchors] = -1
        anchors.append(factor.argmax())
    return np.array(anchors)


def _recover(contexts: Floats, anchors: Ints) -> Floats:
    """Each word's context as the mixture of the anchors' contexts that is closest in KL divergence."""
    basis = contexts[anchors] + 1e-9
    basis /= basis.sum(axis=1, keepdims=True)
    shares = np.full((len(contexts), len(anchors)), 1 / len(anchors))
    for _ in range(RECOVERY_ROUNDS):
        shares *= contexts / (shares @ basis) @ basis.T
        shares /= shares.sum(axis=1, keepdims=True)
    shares[anchors] = np.eye(len(anchors))
    return shares
