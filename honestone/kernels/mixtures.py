"""From each node's walks to its word counts and its mixture of topics."""

import numpy as np
from numba import prange

from honestone.kernels.jit import parallel, serial, serial_in_any_order
from honestone.numerics.arrays import Floats, Ints

ROUNDS = 30
PRIOR = 0.01


@serial
def _find(vocabulary: Ints, word: int) -> int:
    """A binary search with no branch to mispredict. -1 for a word that is absent."""
    low, span = 0, len(vocabulary)
    while span > 1:
        low += span // 2 * (vocabulary[low + span // 2] <= word)
        span -= span // 2
    return low if vocabulary[low] == word else -1


@parallel
def look_up(vocabulary: Ints, words: Ints) -> None:
    """Replace each word by its position in the sorted vocabulary, or by -1."""
    for row in prange(len(words)):
        for walk in range(words.shape[1]):
            words[row, walk] = _find(vocabulary, words[row, walk])


@serial_in_any_order
def _fit_mixture(likelihoods: Floats, count: int, mixture: Floats) -> None:
    """Expectation-maximisation, given each topic's probability for each of the node's `count` walks."""
    mixture[:] = 1 / len(mixture)
    inverse = np.empty(count, np.float32)
    for _ in range(ROUNDS):
        inverse[:] = 1e-30
        for topic in range(len(mixture)):
            share = mixture[topic]
            for walk in range(count):
                inverse[walk] += share * likelihoods[topic, walk]
        for walk in range(count):
            inverse[walk] = np.float32(1) / inverse[walk]
        for topic in range(len(mixture)):
            total = np.float32(0)
            for walk in range(count):
                total += likelihoods[topic, walk] * inverse[walk]
            mixture[topic] = PRIOR + mixture[topic] * total
        mixture /= mixture.sum()


@parallel
def fit_mixtures(words: Ints, topic_words: Floats, mixtures: Floats) -> None:
    for row in prange(len(words)):
        likelihoods, count = np.empty((len(topic_words), words.shape[1]), np.float32), 0
        for word in words[row]:
            if word >= 0:
                for topic in range(len(topic_words)):
                    likelihoods[topic, count] = topic_words[topic, word]
                count += 1
        _fit_mixture(likelihoods, count, mixtures[row])


@parallel
def count_words(words: Ints, column_of: Ints, counts: Floats) -> None:
    """Add each row's words into its columns of `counts`. A word whose column is -1 is left out."""
    for row in prange(len(words)):
        for word in words[row]:
            if word >= 0 and column_of[word] >= 0:
                counts[row, column_of[word]] += 1


@parallel
def affinities(indptr: Ints, indices: Ints, mixtures: Floats, out: Floats) -> None:
    """For each entry, how much the topics of its two nodes overlap. Never quite zero, so that rows can be scaled."""
    for node in prange(len(mixtures)):
        for entry in range(indptr[node], indptr[node + 1]):
            overlap = 1e-6
            for topic in range(mixtures.shape[1]):
                overlap += mixtures[node, topic] * mixtures[indices[entry], topic]
            out[entry] = overlap
