"""GraphSTONE's topic model at each node: its word counts, and its mixture of topics.

A node is a document, and each of its anonymous walks (`walks.py`) is a word. `words` has a row per node and a column
per walk. After `to_vocabulary_positions` it holds positions in the vocabulary, with -1 for an unknown word.

Nodes are independent. Mixtures are fitted for a block of them at a time, which stays in cache, with the nodes in the
innermost loop so that it is vectorised. A word that a node repeats is computed once.
"""

import numpy as np
from numba import prange

from honestone.kernels.draws import draw
from honestone.kernels.jit import parallel, serial, serial_borrowing
from honestone.numerics.arrays import Floats, Ints

TABLE_SLOTS = 1 << 15  # of the vocabulary's hash table, which must be nearly empty for a search to be quick
BLOCK_NODES = 64
EM_ROUNDS = 30
PRIOR = 0.01  # added to each topic's expected count, so that no share reaches zero
MIN_PROBABILITY = 1e-30  # of a walk, so that it can be inverted
MIN_AFFINITY = 1e-6  # so that every row of affinities can be scaled to sum to one


@parallel
def to_vocabulary_positions(vocabulary: Ints, words: Ints) -> None:
    """Replace each word by its position in the vocabulary, or by -1."""
    table = np.empty(TABLE_SLOTS, np.int16)
    table[:] = -1
    for position in range(len(vocabulary)):
        table[_slot_of(vocabulary[position], vocabulary, table)] = position
    for row in prange(len(words)):
        for walk in range(words.shape[1]):
            words[row, walk] = table[_slot_of(words[row, walk], vocabulary, table)]


@serial_borrowing
def _slot_of(word: int, vocabulary: Ints, table: Ints) -> int:
    """The slot that holds a word's position, or else the empty one that would."""
    slot = draw(word, 0) % TABLE_SLOTS
    while table[slot] >= 0 and vocabulary[table[slot]] != word:
        slot = (slot + 1) % TABLE_SLOTS
    return slot


@parallel
def fit_mixtures(words: Ints, topic_words: Floats, mixtures: Floats) -> None:
    """Fill a row of `mixtures` per node with its shares of the topics. `topic_words` has a distribution per topic."""
    for block in prange(-(-len(words) // BLOCK_NODES)):
        rows = slice(block * BLOCK_NODES, (block + 1) * BLOCK_NODES)
        counts, likelihoods = _distinct_words(words[rows], topic_words)
        _maximise_likelihood(counts, likelihoods, mixtures[rows])


@serial
def _distinct_words(words: Ints, topic_words: Floats) -> tuple[Floats, Floats]:
    """`counts[k, node]` for a node's k-th distinct word, and `likelihoods[k, topic, node]`, its P(word | topic).

    A node with fewer words than another is padded with counts of zero.
    """
    nodes, walks = words.shape
    topics, vocabulary = topic_words.shape
    listed = np.zeros((min(walks, vocabulary) + 1, nodes), np.uint32)
    counts, tally = np.zeros(listed.shape, np.float32), np.zeros(vocabulary, np.uint32)
    longest = 0
    for node in range(nodes):
        found = 0
        for walk in range(walks):
            word = words[node, walk]
            if word >= 0:
                listed[found, node] = word
                found += int(tally[word] == 0)
                tally[word] += 1
        for place in range(found):
            counts[place, node] = tally[listed[place, node]]
            tally[listed[place, node]] = 0
        longest = max(longest, found)

    likelihoods = np.empty((longest, topics, nodes), np.float32)
    for place in range(longest):
        for topic in range(topics):
            for node in range(nodes):
                likelihoods[place, topic, node] = topic_words[topic, listed[place, node]]
    return counts, likelihoods


@serial
def _maximise_likelihood(counts: Floats, likelihoods: Floats, mixtures: Floats) -> None:
    """Fill `mixtures` by expectation-maximisation, from what `_distinct_words` returns."""
    places, topics, nodes = likelihoods.shape
    shares, explained = np.empty((topics, nodes), np.float32), np.empty((topics, nodes), np.float32)
    totals = np.empty(nodes, np.float32)
    shares[:] = 1 / topics
    for _ in range(EM_ROUNDS):
        explained[:] = 0
        for place in range(places):
            # First the word's probability under the mixture, then how much of its count each topic explains.
            totals[:] = MIN_PROBABILITY
            for topic in range(topics):
                for node in range(nodes):
                    totals[node] += shares[topic, node] * likelihoods[place, topic, node]
            for node in range(nodes):
                totals[node] = counts[place, node] / totals[node]
            for topic in range(topics):
                for node in range(nodes):
                    explained[topic, node] += likelihoods[place, topic, node] * totals[node]
        totals[:] = 0
        for topic in range(topics):
            for node in range(nodes):
                shares[topic, node] = np.float32(PRIOR) + shares[topic, node] * explained[topic, node]
                totals[node] += shares[topic, node]
        for topic in range(topics):
            for node in range(nodes):
                shares[topic, node] /= totals[node]
    for node in range(nodes):
        for topic in range(topics):
            mixtures[node, topic] = shares[topic, node]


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
