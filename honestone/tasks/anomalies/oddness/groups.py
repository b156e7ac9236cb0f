"""Near-cliques, and blocks whose one side links to the other in lockstep."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

import numpy as np

from honestone.data.arrival import Arrival
from honestone.data.graph import Graph
from honestone.kernels import dense_groups
from honestone.numerics.arrays import Flags, Floats, Ints, ranges
from honestone.numerics.sparse import row_sums
from honestone.runtime.row_parts import Rows, by_rows
from honestone.tasks.anomalies.oddness.motif_counts import MotifCounts
from honestone.tasks.anomalies.oddness.peers import link_ends

# A link may be inside a group if it is in this many squares, and in this share of those that its ends' degrees allow.
MIN_SQUARES, MIN_SQUARE_DENSITY = 3, 0.02
SEARCH_BUDGET = 200_000_000  # entries that the search may read, which takes a second or two
BUDGET_PER_ENTRY = 20  # a larger graph gets this many for each of its entries

USUAL_SIZE = 10  # the size at which a group's evidence is that of one member
UNSHARED_POWER = 3
# The shared part of the outside links of a group that has few. A clique on its own is often a household or a team.
CLIQUE_PRIOR, BLOCK_PRIOR, PRIOR_LINKS = 0.5, 0.2, 2


@dataclass(frozen=True)
class Groups:
    """A node may be in several. A *seat* is a position in `members`. Groups are numbered from the oddest."""

    members: Ints
    starts: Ints  # each group's first seat, with one more item for the end of the last
    splits: Ints  # the first seat of each block's second side. For a near-clique it is the group's end
    seat_links: Ints  # each seat's links inside its group
    links: Ints  # inside each group
    outside_links: Ints  # the members' other links
    shared_links: Ints  # those of them that go to neighbours which the members share beyond chance
    best_seats: Ints  # for each node, the seat that gives it the most evidence, or -1
    evidence: Floats  # for each node, that seat's
    is_complete: bool  # whether the search ended within its budget

    @classmethod
    def finder(cls, graph: Graph, motifs: MotifCounts) -> Callable[[], Self]:
        """Measure every link, and return the search that is left to do."""
        other_links = _other_links(graph.degrees)

        def measure(rows: Rows) -> tuple[Ints, Floats, Floats]:
            possible_squares = rows.repeated(other_links[rows.nodes]) * other_links[graph.indices[rows.entries]]
            promise = _promise(motifs.at(rows.entries), possible_squares)
            return rows.sums(promise > 0), rows.sums(promise), promise

        promising_links, total_promise, promise = by_rows(graph.indptr, measure, [np.int64, np.float64], [np.float32])
        return partial(cls._search, graph, promise, _seeds(graph, promising_links, total_promise), link_ends(graph))

    @classmethod
    def around(cls, arrival: Arrival, motifs: MotifCounts) -> Self:
        """For that node alone, by a search from it. Few nodes have the squares for one, which copies the links."""
        other_links = _other_links(arrival.star_degrees)
        own_promise = _promise(motifs, other_links[0] * other_links[1:])
        if np.count_nonzero(own_promise) < dense_groups.MIN_SIDE:
            none = np.zeros(0, np.int32)
            return cls(none, np.zeros(1, int), none, none, none, none, none, np.full(1, -1), np.zeros(1), True)
        links, node = arrival.spliced(), arrival.node
        promise = np.zeros(len(links.indices), np.float32)
        promise[links.indptr[node] : links.indptr[node + 1]] = own_promise
        found = cls._search(links, promise, np.array([node]), link_ends(arrival.graph))
        return replace(found, best_seats=found.best_seats[[node]], evidence=found.evidence[[node]])

    @classmethod
    def _search(cls, graph: Graph, promise: Floats, seeds: Ints, ends: float) -> Self:
        budget = max(SEARCH_BUDGET, BUDGET_PER_ENTRY * len(graph.indices))
        members, starts, splits, is_complete = dense_groups.find_groups(
            graph.indptr, graph.indices, promise, seeds, ends, budget
        )
        seat_links, seat_shared, against_chance = dense_groups.measure_members(
            graph.indptr, graph.indices, members, starts, splits, ends
        )
        sizes, degrees = np.diff(starts), graph.degrees_of(members)
        inside_links, outside_links = row_sums(starts, seat_links), row_sums(starts, degrees - seat_links)
        inside_share = inside_links / (inside_links + outside_links)
        # A real circle has its other friends in common too, and a ring does not.
        shared_links = outside_links * _median_shares(starts, seat_shared, degrees - seat_links)
        prior_share = np.where(splits < starts[1:], BLOCK_PRIOR, CLIQUE_PRIOR)
        unshared = 1 - (shared_links + PRIOR_LINKS * prior_share) / (outside_links + PRIOR_LINKS)
        group_evidence = (
            np.sqrt(inside_share * row_sums(starts, against_chance) / USUAL_SIZE) * unshared**UNSHARED_POWER
        )
        seat_evidence = group_evidence.repeat(sizes) * np.sqrt(against_chance * seat_links / degrees)

        order = np.argsort(-row_sums(starts, seat_evidence) / sizes, kind="stable")
        seats = ranges(starts[order], sizes[order])
        new_starts = np.cumulative_sum(sizes[order], include_initial=True)
        return cls(
            members[seats],
            new_starts,
            new_starts[:-1] + (splits - starts[:-1])[order],
            seat_links[seats],
            inside_links[order] // 2,
            outside_links[order],
            row_sums(starts, seat_shared)[order],
            *_best_seats(graph.node_count, members[seats], seat_evidence[seats]),
            is_complete,
        )

    def __len__(self) -> int:
        return len(self.splits)

    def group_of(self, seats: Ints) -> Ints:
        return np.searchsorted(self.starts, seats, side="right") - 1

    @property
    def is_block(self) -> Flags:
        return self.splits < self.starts[1:]

    def sides(self, group: int) -> tuple[Ints, Ints]:
        """The second is empty for a near-clique."""
        split = self.splits[group]
        return self.members[self.starts[group] : split], self.members[split : self.starts[group + 1]]


def _other_links(degrees: Ints) -> Floats:
    return np.maximum(degrees - 1, 1).astype(np.float32)


def _promise(motifs: MotifCounts, possible_squares: Floats) -> Floats:
    """For each entry, from the share of its possible squares that it has. Both kinds of group are full of squares.

    Their plain count would send the search to the hubs first, whose rows would use up its budget.
    """
    density = np.divide(motifs.squares, possible_squares, out=possible_squares)
    return density**2 * ((motifs.squares >= MIN_SQUARES) & (density > MIN_SQUARE_DENSITY))  # type: ignore[no-any-return]


def _seeds(graph: Graph, promising_links: Ints, total_promise: Floats) -> Ints:
    """The most promising first, so that a search that runs out of its budget misses only faint groups."""
    seeds = np.flatnonzero(promising_links >= dense_groups.MIN_SIDE)
    mean_promise = total_promise[seeds] / graph.degrees_of(seeds)
    return seeds[np.argsort(-mean_promise, kind="stable")]


def _median_shares(starts: Ints, parts: Ints, wholes: Ints) -> Floats:
    """For each group, over the seats that have a whole. A ring may well hold two old friends, who would sway a mean."""
    shares, counts = parts / np.maximum(wholes, 1), row_sums(starts, wholes > 0)
    rising = shares[np.lexsort((shares, wholes == 0, starts[:-1].repeat(np.diff(starts))))]
    return (rising[starts[:-1] + np.maximum(counts - 1, 0) // 2] + rising[starts[:-1] + counts // 2]) / 2  # type: ignore[no-any-return]


def _best_seats(node_count: int, members: Ints, seat_evidence: Floats) -> tuple[Ints, Floats]:
    best_first = np.argsort(-seat_evidence, kind="stable")
    nodes, first = np.unique(members[best_first], return_index=True)
    best_seats, evidence = np.full(node_count, -1, np.int32), np.zeros(node_count)
    best_seats[nodes], evidence[nodes] = best_first[first], seat_evidence[best_first[first]]
    return best_seats, evidence
