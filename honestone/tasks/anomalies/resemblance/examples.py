"""The known examples: finding them in a graph, dealing them into folds, and knowing them again in a later graph."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa

from honestone.data.graph import Graph
from honestone.data.names import Names
from honestone.errors import InputError
from honestone.kernels.pairs import are_linked
from honestone.numerics.arrays import Flags, Ints
from honestone.tasks.anomalies.oddness.peers import peer_ranges, type_names

FOLDS = 4
MIN_OTHER_NODES = 2 * FOLDS


def find_examples(graph: Graph, like: Sequence[str]) -> tuple[Ints, list[str]]:
    """The nodes that `like` names, sorted; and a warning if it names any that the graph lacks."""
    names = list(dict.fromkeys(like))
    if not names:
        raise InputError("`like` is empty. Name at least one known example, or leave it out to score oddness.")
    nodes = graph.ids.find_all(names)
    if (nodes < 0).all():
        example = (
            f"Ids have their type first, as in {graph.ids[0]!r}" if type_names(graph) else "Ids are case-sensitive"
        )
        raise InputError(f"No id in `like` is a node of the graph. It begins with {names[0]!r}. {example}.")
    warnings = []
    if unknown := np.count_nonzero(nodes < 0):
        first = names[nodes.argmin()]
        warnings.append(f"The graph lacks {unknown:,} of the ids in `like`, such as {first!r}. They were ignored.")
    return np.sort(nodes[nodes >= 0]), warnings


def types_of(graph: Graph, nodes: Ints) -> list[int]:
    """As positions in `peer_ranges`."""
    return [at for at, peers in enumerate(peer_ranges(graph)) if ((nodes >= peers.start) & (nodes < peers.stop)).any()]


@dataclass(frozen=True)
class Pool:
    """The nodes that are ranked: those of the examples' types. Else it would be enough to learn that they are users."""

    is_ranked: Flags
    is_example: Flags

    @classmethod
    def of(cls, graph: Graph, types: list[int], examples: Ints) -> Self:
        is_ranked, is_example = np.zeros((2, graph.node_count), bool)
        for position in types:
            is_ranked[peer_ranges(graph)[position]] = True
        is_example[examples] = True
        return cls(is_ranked, is_example)

    @property
    def is_other(self) -> Flags:
        return self.is_ranked & ~self.is_example

    def check(self) -> None:
        if (others := np.count_nonzero(self.is_other)) < MIN_OTHER_NODES:
            raise InputError(
                f"`like` leaves {others} other nodes to rank, and at least {MIN_OTHER_NODES} are needed. "
                "Name only the known bad nodes, in a graph that has the rest too."
            )

    def folds(self, seed: int) -> Ints:
        """Each node's fold. Every fold has examples and others, so there are fewer folds if examples are few."""
        rng, folds = np.random.default_rng(seed), np.zeros(len(self.is_example), np.int8)
        fold_count = np.clip(np.count_nonzero(self.is_example), 1, FOLDS)
        for nodes in map(np.flatnonzero, (self.is_example, self.is_other)):
            folds[nodes] = rng.permutation(len(nodes)) % fold_count
        return folds


@dataclass(frozen=True)
class KeptExamples:
    """A model's examples. Unrelated graphs may have the same ids, such as 1 and 2, so a link of each is kept too."""

    ids: Names
    examples: Ints  # positions in `ids`
    links: Ints  # pairs of them

    @classmethod
    def of(cls, graph: Graph, examples: Ints) -> Self:
        linked = examples[graph.degrees[examples] > 0]
        columns = (examples, linked, graph.indices[graph.indptr[linked + 1] - 1])
        ids, (codes, *ends) = Names.encode(*(pa.chunked_array([graph.ids.to_arrow().take(nodes)]) for nodes in columns))
        return cls(ids, codes, np.column_stack(ends))

    def namesakes_in(self, graph: Graph) -> Ints:
        nodes = graph.ids.find_all(self.ids.to_arrow())[self.examples]
        return nodes[nodes >= 0]

    def are_in(self, graph: Graph) -> bool:
        """Whether most of their namesakes have those links, as in a later version of the same graph."""
        pairs = graph.ids.find_all(self.ids.to_arrow())[self.links].astype(np.int32)
        still_linked = are_linked(graph.indptr, graph.indices, pairs[(pairs >= 0).all(axis=1)])
        return bool(2 * np.count_nonzero(still_linked) >= np.count_nonzero(pairs[:, 0] >= 0))
