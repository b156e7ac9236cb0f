"""GraphSTONE's topic model at each node: its word counts, and its mixture of topics.

A node is a document, and each of its anonymous walks (`walks.py`) is a word. `words` has a row per node and a column
per walk. All kernels but `look_up` assume that it holds positions in the vocabulary, with -1 for an unknown word.
Nodes are independent, so they run in parallel, each on a small array that stays in cache.
"""

import numpy as np
from numba import prange

from honestone.kernels.jit import parallel, serial, serial_reassociating
from honestone.numerics.arrays import Floats, Ints

EM_ROUNDS = 30
PRIOR = 0.01  # added to each topic's expected count, so that no share reaches zero
MIN_PROBABILITY = 1e-30  # of a walk, so that it can be inverted
MIN_AFFINITY = 1e-6  # so that every row of affinities can be scaled to sum to one


@serial
def _position_in(vocabulary: Ints, word: int) -> int:
    """A word's position, or -1 if it is absent. The binary search has no branch to mispredict."""
    low, span = 0, len(vocabulary)
    while span > 1:
        low += span // 2 * (vocabulary[low + span // 2] <= word)
        span -= span // 2
    return low if vocabulary[low] == word else -1


@parallel
def to_vocabulary_positions(vocabulary: Ints, words: Ints) -> None:
    """Replace each word by its position in the sorted vocabulary, or by -1."""
    for row in prange(len(words)):
        for walk in range(words.shape[1]):
            words[row, walk] = _position_in(vocabulary, words[row, walk])


@serial_reassociating
def _fit_mixture(likelihoods: Floats, walks: int, mixture: Floats) -> None:
    """Fill `mixture` by expectation-maximisation. `likelihoods[topic, walk]` is P(the walk's word | topic)."""
    mixture[:] = 1 / len(mixture)
    inverse_totals = np.empty(walks, np.float32)
    for _ in range(EM_ROUNDS):
        # First 1 / the probability of each walk under the mixture, then how many walks each topic explains.
        inverse_totals[:] = MIN_PROBABILITY
        for topic in range(len(mixture)):
            share = mixture[topic]
            for walk in range(walks):
                inverse_totals[walk] += share * likelihoods[topic, walk]
        for walk in range(walks):
            inverse_totals[walk] = np.float32(1) / inverse_totals[walk]
        for topic in range(len(mixture)):
            total = np.float32(0)
            for walk in range(walks):
                total += likelihoods[topic, walk] * inverse_totals[walk]
            mixture[topic] = PRIOR + mixture[topic] * total
        mixture /= mixture.sum()


@parallel
def fit_mixtures(words: Ints, topic_words: Floats, mixtures: Floats) -> None:
    """Fill a row of `mixtures` per node with its shares of the topics. `topic_words` has a distribution per topic."""
    for row in prange(len(words)):
        likelihoods, walks = np.empty((len(topic_words), words.shape[1]), np.float32), 0
        for word in words[row]:
            if word >= 0:
                for topic in range(len(topic_words)):
                    likelihoods[topic, walks] = topic_words[topic, word]
                walks += 1
        _fit_mixture(likelihoods, walks, mixtures[row])


@parallel
def count_words(words: Ints, column_of: Ints, counts: Floats) -> None:
    """Add 1 to `counts[row, column_of[word]]` for each word of each row. A word whose column is -1 is left out."""
    for row in prange(len(words)):
        for word in words[row]:
            if word >= 0 and column_of[word] >= 0:
                counts[row, column_of[word]] += 1


@parallel
def affinities(indptr: Ints, indices: Ints, mixtures: Floats, out: Floats) -> None:
    """Fill `out` with, for each entry, the dot product of its two nodes' mixtures."""
    for node in prange(len(mixtures)):
        for entry in range(indptr[node], indptr[node + 1]):
            overlap = MIN_AFFINITY
            for topic in range(mixtures.shape[1]):
                overlap += mixtures[node, topic] * mixtures[indices[entry], topic]
            out[entry] = overlap
