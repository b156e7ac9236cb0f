"""The immutable graph that every method starts from."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np

from honestone.data.names import Names
from honestone.data.weblog import SESSION, Log
from honestone.errors import InputError
from honestone.numerics.arrays import Array, Floats, Ints

OUTWARD, INWARD = 1, 2


@dataclass(frozen=True)
class Features:
    names: list[str]
    values: Floats  # a float32 row per node


@dataclass(frozen=True)
class Labels:
    classes: list[str]
    nodes: Ints  # those that are labelled, rising
    values: Array  # for each of them its class, or with several classes a node, a row of flags


@dataclass(frozen=True)
class Graph:
    """An undirected simple graph as a symmetric CSR matrix with sorted rows, and what else was kept with it.

    Nodes are numbered in the order of their ids, so the order of a file's lines changes nothing.
    """

    ids: Names
    indptr: Ints
    indices: Ints
    directions: Ints | None = None  # per entry: OUTWARD, INWARD or both, as seen from its row
    weights: Floats | None = None  # per entry: the weight that leaves its row
    sides: list[str] = field(default_factory=list)  # the two node types, if every edge joins one to the other
    features: Features | None = None
    labels: Labels | None = None
    log: Log | None = None  # if the nodes are a web log's sessions and values

    @classmethod
    def from_edges(
        cls, ids: Names, sources: Ints, targets: Ints, directed: bool = False, weights: Floats | None = None
    ) -> Self:
        """Merge repeated edges, adding up their weights, and drop self-loops."""
        proper = sources != targets
        sources, targets = sources[proper], targets[proper]
        # Each edge, seen from either end, as one number. Sorting those is several times quicker than scattering.
        keys = np.concatenate([sources, targets], dtype=np.int64)
        keys <<= 31
        keys |= np.concatenate([targets, sources])
        keys <<= 2
        keys[: len(sources)] |= OUTWARD
        keys[len(sources) :] |= INWARD
        if weights is not None:
            leaving = np.concatenate([weights[proper], weights[proper] * (not directed)], dtype=np.float64)
            weights = leaving[np.argsort(keys, kind="stable")]
        keys.sort()
        ways = keys.astype(np.uint8) & (OUTWARD | INWARD)
        keys >>= 2
        is_first = np.ones(len(keys), bool)
        np.not_equal(keys[1:], keys[:-1], out=is_first[1:])
        keys = keys[is_first]
        return cls(
            ids,
            indptr=np.searchsorted(keys, np.arange(len(ids) + 1) << 31),
            indices=keys.astype(np.int32) & (2**31 - 1),
            directions=np.bitwise_or.reduceat(ways, np.flatnonzero(is_first)) if directed else None,
            weights=None if weights is None else np.add.reduceat(weights, np.flatnonzero(is_first)),
        )

    @property
    def node_count(self) -> int:
        return len(self.ids)

    @property
    def edge_count(self) -> int:
        return len(self.indices) // 2

    @property
    def degrees(self) -> Ints:
        return np.diff(self.indptr)

    @property
    def rows(self) -> Ints:
        """Each entry's row."""
        return np.arange(self.node_count, dtype=np.int32).repeat(self.degrees)

    def neighbours(self, node: int) -> Ints:
        return self.indices[self.indptr[node] : self.indptr[node + 1]]

    def of_type(self, node_type: str) -> range:
        """The nodes whose ids begin `node_type:`. Sorting has put them side by side."""
        return range(self.ids.insertion_point(f"{node_type}:"), self.ids.insertion_point(f"{node_type};"))

    def nodes_of(self, node_type: str | None) -> range:
        """For a type that a user asks for; with none, all nodes."""
        if nodes := range(self.node_count) if node_type is None else self.of_type(node_type):
            return nodes
        types = [SESSION, *self.log.attributes] if self.log else self.sides
        known = f"Its types are {' and '.join(types)}" if types else "`source_type` and `target_type` give types"
        raise InputError(f"The graph has no node of type {node_type!r}. {known}.")

    @property
    def side_ranges(self) -> list[range]:
        """The nodes of each side; with no sides, one range of them all."""
        return [self.of_type(side) for side in self.sides] or [range(self.node_count)]
