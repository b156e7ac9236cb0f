"""A node's new edges and features, laid over a graph that stays as it is."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self, TypeAlias

import numpy as np

from honestone.data.ego import Ego
from honestone.data.events import Events
from honestone.data.features import Excerpt
from honestone.data.graph import INWARD, OUTWARD, Graph
from honestone.data.names import Names
from honestone.data.splicing import find_entries
from honestone.numerics.arrays import Array, Flags, Floats, Ints, positions_in, ranges

Join: TypeAlias = Callable[[Array, Array], Array]

_GOLDEN_RATIO = (1 + 5**0.5) / 2  # the fractions of its multiples are spread evenly


class Spokes(NamedTuple):
    """Edges that all have one node at an end, with an item for each edge or event."""

    others: Ints  # the other end
    is_outward: Flags
    weights: Floats
    times: Floats

    @classmethod
    def of_node(cls, graph: Graph, node: int) -> Self:
        """A timed graph has no index of its events, so they are scanned."""
        if node == graph.node_count:
            return cls(np.empty(0, np.int32), np.empty(0, bool), np.empty(0), np.empty(0))
        if graph.events is not None:
            events = graph.events[np.flatnonzero((graph.events.sources == node) | (graph.events.targets == node))]
            is_outward = events.sources == node
            weights = np.ones(len(events)) if events.weights is None else events.weights
            return cls(np.where(is_outward, events.targets, events.sources), is_outward, weights, events.times)

        outward = np.arange(graph.indptr[node], graph.indptr[node + 1])
        senders = graph.indices[:0]
        if graph.directions is not None:
            senders = graph.indices[outward[graph.directions[outward] & INWARD > 0]]
            outward = outward[graph.directions[outward] & OUTWARD > 0]
        entries = np.append(outward, find_entries(graph, senders, np.full(len(senders), node))[0])
        return cls(
            np.append(graph.indices[outward], senders),
            np.arange(len(entries)) < len(outward),
            np.ones(len(entries)) if graph.weights is None else graph.weights[entries],
            np.zeros(len(entries)),
        )

    def joined(self, more: Self) -> Self:
        columns: list[Array] = [np.append(ours, theirs) for ours, theirs in zip(self, more, strict=True)]
        return type(self)(*columns)


class Steps(NamedTuple):
    """Steps of a walk, in the order of the nodes that they start from."""

    counts: Ints  # how many start from each node
    ends: Ints


@dataclass(frozen=True, kw_only=True)
class Arrival(Ego):
    """A node as it is with its new edges and features. The graph may have it already.

    Arrays about its *star* have the node first, and then its neighbours in order.
    """

    old: Spokes
    new: Spokes
    is_gained: Flags  # for each neighbour, whether the graph lacks that link
    has_times: bool  # false if times had to be assumed

    @classmethod
    def at(cls, graph: Graph, name: str, node: int, new: Spokes, features: Excerpt | None, has_times: bool) -> Self:
        """With no `features`, a node of the graph keeps its own."""
        old = Spokes.of_node(graph, node)
        spokes = old.joined(new)
        neighbours, positions = np.unique(spokes.others, return_inverse=True)
        is_gained, directions = np.ones(len(neighbours), bool), np.zeros(len(neighbours), np.uint8)
        is_gained[positions[: len(old.others)]] = False
        np.bitwise_or.at(directions, positions, np.where(spokes.is_outward, OUTWARD, INWARD).astype(np.uint8))
        return cls(
            graph=graph,
            id=name,
            node=node,
            neighbours=neighbours,
            directions=None if graph.directions is None else directions,
            features=features or (graph.features.excerpt(np.array([node])) if graph.features else None),
            old=old,
            new=new,
            is_gained=is_gained,
            has_times=has_times,
        )

    @property
    def is_new(self) -> bool:
        return self.node == self.graph.node_count

    @cached_property
    def neighbour_degrees(self) -> Ints:
        return self.graph.degrees_of(self.neighbours) + self.is_gained

    @cached_property
    def star_degrees(self) -> Ints:
        return np.append(self.degree, self.neighbour_degrees)

    @cached_property
    def before(self) -> Graph:
        """The star, with those of the node's edges that the graph has. What `after` adds to it, the graph gains."""
        return self._star(self.old)

    @cached_property
    def after(self) -> Graph:
        return self._star(self.old.joined(self.new))

    def updated(self, of_neighbours: Array, before: Array | float, after: Array, join: Join | None) -> Floats:
        """A trait of the star in the whole graph, from the stored values and those measured in the star alone.

        It is a sum over a node's edges, unless `join` says how to combine two values.
        """
        stored = np.append(0, of_neighbours)
        updated = join(stored, after) if join else np.maximum(stored + after - before, 0)
        has_all_edges_in_star = np.append(True, self.neighbour_degrees == 1)
        return np.where(has_all_edges_in_star, after, updated)

    def steps_from(self, nodes: Ints, limits: Ints | int) -> Steps:
        """Each node's neighbours, with the new links. Those of a node that has more than its limit are sampled."""
        graph, is_centre = self.graph, nodes == self.node
        rows, at = np.where(is_centre, 0, nodes), positions_in(self.neighbours, nodes)
        stored = graph.degrees_of(rows)
        degrees = np.where(is_centre, self.degree, stored + np.append(self.is_gained, False)[at])
        counts = np.minimum(degrees, limits)
        places = ranges(np.zeros_like(counts), counts)
        if (counts < degrees).any():  # evenly spaced, from a start that the node decides
            shifted = places + (nodes * _GOLDEN_RATIO % 1).repeat(counts)
            places = (shifted * (degrees / np.maximum(counts, 1)).repeat(counts)).astype(np.int64)
        ends = graph.indices.take(graph.indptr[rows].repeat(counts) + places, mode="clip")
        ends[places == stored.repeat(counts)] = self.node  # a new link comes after a node's stored ones
        from_centre = is_centre.repeat(counts)
        ends[from_centre] = self.neighbours[places[from_centre]]
        return Steps(counts, ends)

    def spliced(self) -> Graph:
        """A copy of all the graph's links, with the new ones. It has no ids, and nothing else."""
        graph, gained = self.graph, self.neighbours[self.is_gained].astype(np.int64)
        indptr = np.append(graph.indptr, graph.indptr[-1]) if self.is_new else graph.indptr
        grown, centre = replace(graph, indptr=indptr), np.full(len(gained), self.node)
        rows, columns = np.append(gained, centre), np.append(centre, gained)
        order = np.argsort(rows, kind="stable")
        rows, columns = rows[order], columns[order]
        places = find_entries(grown, rows, columns)[0]
        added_before = np.arange(len(rows) + 1).repeat(np.diff(rows, prepend=-1, append=len(indptr) - 1))
        return Graph(Names.blank(len(indptr) - 1), indptr + added_before, np.insert(graph.indices, places, columns))

    def _star(self, spokes: Spokes) -> Graph:
        graph, others = self.graph, 1 + np.searchsorted(self.neighbours, spokes.others)
        sources, targets = others * ~spokes.is_outward, others * spokes.is_outward
        directed, weights = graph.directions is not None, None if graph.weights is None else spokes.weights
        star = Graph.from_edges(Names.blank(1 + self.degree), sources, targets, directed, weights)
        if graph.events is None:
            return star
        return replace(star, events=Events.of(sources, targets, spokes.times, weights, directed))
