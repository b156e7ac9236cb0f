"""The immutable graph that every method starts from."""

from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from honestone.data.attributes import Attributes
from honestone.data.entries import INWARD as INWARD
from honestone.data.entries import NODE_BITS, entry_keys, merge_repeats, sort_keys
from honestone.data.entries import OUTWARD as OUTWARD
from honestone.data.events import Events
from honestone.data.features import Features
from honestone.data.names import Names
from honestone.data.origin import Origin
from honestone.data.weblog import SESSION, Log
from honestone.errors import InputError
from honestone.numerics.arrays import Array, Floats, Ints, chunks

CHUNK_ENTRIES = 1 << 24


@dataclass(frozen=True)
class Labels:
    """The known classes of some of the nodes."""

    classes: list[str]
    nodes: Ints  # the nodes that have a label, sorted
    # For each of `nodes`, a position in `classes`. If a node can have several classes: a row with a flag per class.
    values: Array
    unknown_nodes: int = 0  # that were given labels by name, and are not in the graph
    first_unknown: str | None = None


@dataclass(frozen=True)
class Graph:
    """An undirected graph with no self-loops or repeated edges, as a symmetric CSR matrix with sorted rows.

    Nodes are numbered in the order of their ids, so the order of a file's lines changes nothing. An *entry* is a
    position in `indices`. Each edge has two entries, one in the row of each end.

    Attributes
    ----------
    ids
        Node `i` is called `ids[i]` in the user's data.
    indptr
        Where each node's row starts in `indices`, with one more item for the end of the last row.
    indices
        The neighbours of node `i` are `indices[indptr[i]:indptr[i + 1]]`.
    directions
        For each entry, whether the input had an edge from the row's node to the neighbour (OUTWARD), the other way
        (INWARD), or both (the two bits together). None unless the graph was read as directed.
    weights
        For each entry, the total weight from the row's node to the neighbour. In a directed graph that is 0 for an
        entry that is only INWARD. It may be negative. None unless weights were read.
    sides
        The two node types of a bipartite graph, and otherwise empty. A typed node's id is `type:name`.
    features, labels
        What the user supplied about the nodes, if anything.
    log
        The sessions' details, if the graph was made from a web log.
    events
        Every row of the input with its time, if the graph was read with a `time_column`.
    attributes
        The further columns of the `nodes` table, by name.
    origin
        What a version needs to know of how the graph was read. None for a web log, and in format 1.
    """

    ids: Names
    indptr: Ints
    indices: Ints
    directions: Ints | None = None
    weights: Floats | None = None
    sides: list[str] = field(default_factory=list)
    features: Features | None = None
    labels: Labels | None = None
    log: Log | None = None
    events: Events | None = None
    attributes: Attributes = field(default_factory=dict)
    origin: Origin | None = None

    @classmethod
    def from_edges(
        cls, ids: Names, sources: Ints, targets: Ints, directed: bool = False, weights: Floats | None = None
    ) -> Self:
        """Merge repeated edges, adding up their weights, and drop self-loops."""
        keys, weights = entry_keys(sources, targets, weights, directed)
        weights = sort_keys(keys, weights)
        entries = merge_repeats(keys, weights, directed)
        del keys, weights
        indptr = np.searchsorted(entries.places, np.arange(len(ids) + 1) << NODE_BITS)
        return cls(ids, indptr, entries.columns, entries.directions, entries.weights)

    def with_events(self, events: Events) -> Self:
        """The same nodes, with only the edges that these events make."""
        edges = Graph.from_edges(self.ids, events.sources, events.targets, self.directions is not None, events.weights)
        return replace(
            self,
            indptr=edges.indptr,
            indices=edges.indices,
            directions=edges.directions,
            weights=edges.weights,
            events=events,
        )

    @property
    def node_count(self) -> int:
        return len(self.ids)

    @property
    def edge_count(self) -> int:
        return len(self.indices) // 2

    @property
    def arc_count(self) -> int:
        """As `edge_count`, but in a directed graph two opposite arcs count as two, although they share an edge."""
        if (directions := self.directions) is None:
            return self.edge_count
        return sum(int(np.count_nonzero(directions[run] & OUTWARD)) for run in chunks(len(directions), CHUNK_ENTRIES))

    @property
    def is_signed(self) -> bool:
        """Whether some edge's total weight is negative."""
        return self.weights is not None and bool(self.weights.min(initial=0) < 0)

    @property
    def has_history(self) -> bool:
        """Whether there are events at two different times, so that times tell something."""
        return self.events is not None and self.events.span > 0

    @property
    def degrees(self) -> Ints:
        return np.diff(self.indptr)

    @property
    def rows(self) -> Ints:
        """The node that each entry's row belongs to, so that entry `e` links `rows[e]` to `indices[e]`."""
        return np.arange(self.node_count, dtype=np.int32).repeat(self.degrees)

    def neighbours(self, node: int) -> Ints:
        return self.indices[self.indptr[node] : self.indptr[node + 1]]

    def degrees_of(self, nodes: Ints) -> Ints:
        """Quicker than `degrees`, for a few nodes of a large graph."""
        return self.indptr[nodes + 1] - self.indptr[nodes]

    @property
    def types(self) -> list[str]:
        """Empty unless the graph has two sides or is a web log's."""
        return [SESSION, *self.log.attributes] if self.log else self.sides

    def type_of(self, name: str) -> str | None:
        """The type that an id begins with, whether or not the graph has that node."""
        return next((node_type for node_type in self.types if name.startswith(f"{node_type}:")), None)

    def of_type(self, node_type: str) -> range:
        """The nodes whose ids begin with `node_type:`. They are consecutive, since ids are sorted."""
        # ";" is the character after ":".
        return range(self.ids.insertion_point(f"{node_type}:"), self.ids.insertion_point(f"{node_type};"))

    def nodes_of(self, node_type: str | None) -> range:
        """The nodes of a type that a user named, or all nodes for None. A type with no nodes is an `InputError`."""
        nodes = range(self.node_count) if node_type is None else self.of_type(node_type)
        if nodes:
            return nodes
        hint = (
            f"Its types are {' and '.join(self.types)}" if self.types else "`source_type` and `target_type` give types"
        )
        raise InputError(f"The graph has no node of type {node_type!r}. {hint}.")

    @property
    def side_ranges(self) -> list[range]:
        """The nodes of each side of a bipartite graph. Any other graph has one range, of all its nodes."""
        return [self.of_type(side) for side in self.sides] or [range(self.node_count)]
