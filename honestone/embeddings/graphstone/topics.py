"""A graph's structural topics, and each node described by them.

As in topic models of text, a node is a document, and its words are the anonymous walks that start there.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa

from honestone.data.graph import Graph
from honestone.data.names import Names
from honestone.data.tables import Coded, Table
from honestone.embeddings.graphstone.anchors import anchor_topics, anchoring_bytes
from honestone.embeddings.graphstone.options import GraphstoneOptions
from honestone.embeddings.summary import TopicSummary, WalkProbability
from honestone.kernels import lanes, mixtures, walks
from honestone.numerics.arrays import Floats, Ints, chunks, highest
from honestone.runtime.peak_memory import FLOAT32, INT64, panel_bytes
from honestone.runtime.progress import Progress

VOCABULARY = 1000  # the commonest words, which topics are made of
INPUT_WORDS = 256  # the commonest of those, which the network also sees directly
FITTED_NODES = 20_000
SHOWN = 5  # walks and nodes in a topic's summary
WALKS_AT_ONCE = 1 << 21

FindTopics = Callable[[Floats, int], tuple[Floats, Ints]]


@dataclass(frozen=True)
class Topics:
    walks: int
    walk_length: int
    seed: int
    vocabulary: Ints  # sorted words
    topic_words: Floats  # a distribution over the vocabulary for each topic
    anchors: Ints  # each topic's anchor word
    column_of: Ints  # each word's column of the network's input, or -1

    @classmethod
    def fit(cls, graph: Graph, options: GraphstoneOptions, find: FindTopics = anchor_topics) -> Self:
        sample = np.flatnonzero(graph.degrees)
        if len(sample) > FITTED_NODES:
            sample = np.sort(np.random.default_rng(options.seed).choice(sample, FITTED_NODES, replace=False))
        words = _walk(graph, sample, options.walks, options.walk_length, options.seed)
        vocabulary, frequency = _commonest(words)

        counts = np.zeros((len(sample), len(vocabulary)), np.float32)
        mixtures.to_vocabulary_positions(vocabulary, words)
        mixtures.count_words(words, np.arange(len(vocabulary)), counts)
        del words
        topic_words, anchors = find(counts, options.topics)

        commonest = np.argsort(-frequency, kind="stable")[:INPUT_WORDS]
        column_of = np.full(len(vocabulary), -1)
        column_of[commonest] = len(anchors) + np.arange(len(commonest))
        topic_words = np.ascontiguousarray(topic_words, np.float32)
        return cls(options.walks, options.walk_length, options.seed, vocabulary, topic_words, anchors, column_of)

    def describe(self, graph: Graph, progress: Progress) -> tuple[Floats, Floats]:
        """Each node's mixture of topics, and the network's input: that mixture, then the roots of word frequencies."""
        shares = np.empty((graph.node_count, len(self.anchors)), np.float32)
        inputs = lanes.panel(graph.node_count, int(self.column_of.max()) + 1)
        for rows in chunks(graph.node_count, WALKS_AT_ONCE // self.walks):
            progress("walking", rows.start / graph.node_count)
            words = _walk(graph, np.arange(rows.start, rows.stop), self.walks, self.walk_length, self.seed)
            mixtures.to_vocabulary_positions(self.vocabulary, words)
            mixtures.fit_mixtures(words, self.topic_words, shares[rows])
            mixtures.count_words(words, self.column_of, inputs[rows])
            np.sqrt(inputs[rows] / np.float32(self.walks), out=inputs[rows])
        inputs[:, : shares.shape[1]] = shares
        return shares, inputs

    def table(self) -> Table:
        names, (codes,) = Names.encode(pa.chunked_array([[spell(word) for word in self.vocabulary]]))
        return {"walk": Coded(codes, names), "probabilities": np.ascontiguousarray(self.topic_words.T)}

    def summaries(self, graph: Graph, shares: Floats) -> list[TopicSummary]:
        return [
            TopicSummary(
                topic=topic,
                share=round(float(shares[:, topic].mean(dtype=np.float64)), 4),
                anchor=spell(self.vocabulary[self.anchors[topic]]),
                commonest_walks=[
                    WalkProbability(walk=spell(self.vocabulary[word]), probability=round(float(probabilities[word]), 4))
                    for word in np.argsort(-probabilities, kind="stable")[:SHOWN]
                ],
                typical_nodes=[graph.ids[node] for node in np.argsort(-shares[:, topic], kind="stable")[:SHOWN]],
            )
            for topic, probabilities in enumerate(self.topic_words)
        ]


def fitting_bytes(nodes: int, options: GraphstoneOptions) -> float:
    """The peak of `Topics.fit`."""
    sample = min(nodes, FITTED_NODES)
    words = ordered = INT64 * sample * options.walks
    counts = FLOAT32 * sample * VOCABULARY
    piece = 3 * min(words, INT64 * WALKS_AT_ONCE)  # its distinct words, and where each begins and ends
    return max(words + ordered + piece, words + counts, counts + anchoring_bytes(sample, VOCABULARY))


def walking_bytes(nodes: int, options: GraphstoneOptions) -> float:
    """What `describe` needs beside its outputs."""
    rows = min(nodes, WALKS_AT_ONCE // options.walks)
    words = 2 * INT64 * rows * options.walks  # one piece's are made while the last one's are still held
    return words + panel_bytes(rows, options.topics + INPUT_WORDS)


def spell(word: int) -> str:
    """A packed walk as text.

    >>> spell(0x1213A)
    '1-2-1-3-10'
    """
    return "-".join(str(int(digit, 16)) for digit in f"{word:x}")


def _commonest(words: Ints) -> tuple[Ints, Ints]:
    """The vocabulary, sorted, and its frequencies. Long walks can nearly all differ, so they are counted in pieces."""
    ordered = np.sort(words, axis=None)

    def commonest_of(candidates: Ints) -> tuple[Ints, Ints]:
        """From sorted words, which may repeat."""
        distinct = candidates[np.append(True, candidates[1:] != candidates[:-1])]
        frequency = ordered.searchsorted(distinct, side="right") - ordered.searchsorted(distinct)
        kept = np.sort(highest(frequency, VOCABULARY))
        return distinct[kept], frequency[kept]

    pieces = chunks(len(ordered), WALKS_AT_ONCE)
    return commonest_of(np.concatenate([commonest_of(ordered[piece])[0] for piece in pieces]))


def _walk(graph: Graph, starts: Ints, count: int, length: int, seed: int) -> Ints:
    words = np.empty((len(starts), count), np.int64)
    walks.anonymous_walks(graph.indptr, graph.indices, starts, length, seed, words)
    return words
