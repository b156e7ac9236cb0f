"""Small snapshots of the nodes near an arrival, as they are with its new events."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
import pyarrow as pa

from honestone.data.arrival import Arrival, Join
from honestone.data.events import DAY
from honestone.data.graph import Graph
from honestone.kernels.recent_paths import DAMPED, LATEST, RECENT, ItemModel, Partners
from honestone.numerics.arrays import Array, Flags, Floats, Ints, ranges, reciprocal
from honestone.tasks.links.forecast.factors import link_weights
from honestone.tasks.links.forecast.node_traits import (
    PARTNER_MEANS,
    counted_traits,
    told_to_partners,
    trait_names,
    trends,
)
from honestone.tasks.links.forecast.past import LATEST_HALF_LIFE, Past, fading
from honestone.tasks.links.forecast.result import ForecastIndex
from honestone.tasks.links.forecast.setup import Setup
from honestone.tasks.links.forecast.snapshot import Snapshot
from honestone.tasks.links.forecast.timeline import Timeline

ROUNDING = 1e-5  # of a recency that is recovered from two float32 weights
# How a neighbour's stored trait is joined with that in the star. The others are sums.
JOINED_BY: dict[str, Join] = {
    **dict.fromkeys(("age", "age_days"), np.maximum),
    **dict.fromkeys(("idle", "idle_days", "since_new_partner"), np.minimum),
    **dict.fromkeys(("mean_weight", "recent_mean_weight", *PARTNER_MEANS), lambda stored, in_star: stored),
}


class Entries(NamedTuple):
    """Entries of `Partners`, apart from what depends on degrees and ranks."""

    nodes: Ints
    weights: Floats  # divided by the damping
    is_middle: Flags
    is_offered: Flags
    history: Floats

    @classmethod
    def at(cls, partners: Partners, history: Floats, entries: Ints) -> Self:
        weights = partners.weights.take(entries, axis=0)
        return cls(
            partners.nodes[entries],
            weights / weights[:, DAMPED, None],
            partners.is_middle[entries],
            partners.is_offered[entries],
            history.take(entries, axis=0) if history.size else np.empty((len(entries), 0), np.float32),
        )


@dataclass(frozen=True)
class Excerpts:
    arrival: Arrival
    whole: Snapshot
    star: Ints  # the node, and then its neighbours
    entries: Entries  # those of the node, latest first, and then each neighbour's one for the node
    traits: Floats  # of the star
    factors: Floats  # of the node
    vector: Floats

    @classmethod
    def of(cls, arrival: Arrival, index: ForecastIndex, vector: Floats | None) -> Self:
        whole, star = index.snapshot, np.append(arrival.node, arrival.neighbours).astype(np.int32)
        past = _past_of(arrival, arrival.after, whole.setup)
        entries = Entries.at(past.partners(), past.pair_history(), np.arange(2 * arrival.degree))
        entries = entries._replace(nodes=star[entries.nodes])

        # A row of an eigenvector is its neighbours' weighted sum, divided by the eigenvalue.
        assert index.eigenvalues is not None
        partners = past.partner_nodes[: arrival.degree]
        weights = link_weights(past)[: arrival.degree] * (arrival.degree * arrival.star_degrees[partners]) ** -0.25
        factors = weights @ whole.factors[star[partners]] * reciprocal(index.eigenvalues)
        vector = np.empty(0, np.float32) if vector is None else vector
        return cls(arrival, whole, star, entries, _star_traits(arrival, whole, past), factors, vector)

    def partners_of(self, nodes: Ints) -> Ints:
        """Those that paths go through, with repeats."""
        return self.whole.partners.nodes[ranges(*self._latest(nodes))]

    def with_rows_of(self, others: Ints, listed: Ints, described: bool = False) -> tuple[Snapshot, Ints]:
        """A snapshot in which the arrival is node 0 and `listed` are the popular ones; and its nodes in the graph.

        It has the partners of the star and of `others`. If `described`, it has all else of `listed` too.
        """
        whole, star = self.whole, self.star
        first, _ = _numbered(star, listed if described else listed[:0])
        owners, _ = _numbered(first, others)
        lengths, entries = self._rows(owners)
        items = whole.item_model.items
        nodes, (_, ends, popular, local_items) = _numbered(owners, entries.nodes, listed, items)

        stored = np.where(nodes == self.arrival.node, 0, nodes)
        degrees = whole.partners.indptr[stored + 1] - whole.partners.indptr[stored]
        degrees[: len(star)] = self.arrival.star_degrees
        weights = entries.weights
        weights[:, LATEST] = fading(ranges(np.zeros_like(lengths), lengths).astype(np.float32), LATEST_HALF_LIFE)
        weights *= (np.maximum(degrees, 1) ** -0.5).astype(np.float32)[ends, None]
        weights[:, :DAMPED] = 1
        indptr = np.cumulative_sum(np.pad(lengths, (0, len(nodes) - len(owners))), include_initial=True)
        row_of = np.full(len(nodes), -1, np.int32)
        row_of[local_items] = np.arange(len(items))
        return Snapshot(
            whole.setup,
            Partners(indptr, ends, weights, entries.is_middle, entries.is_offered, *whole.partners[-2:]),
            entries.history,
            np.vstack([self.traits, whole.traits[first[len(star) :]]]),
            np.vstack([self.factors, whole.factors[first[1:]]], dtype=np.float32),
            whole.factor_signs,
            ItemModel(local_items, row_of, whole.item_model.weights),
            np.vstack([self.vector, whole.vectors[first[1:]]]),
            [popular],
        ), nodes

    def _latest(self, nodes: Ints) -> tuple[Ints, Ints]:
        """Where each node's stored row starts, and how much of it any path reads."""
        indptr = self.whole.partners.indptr
        return indptr[nodes], np.minimum(indptr[nodes + 1] - indptr[nodes], self.whole.setup.max_partners)

    def _rows(self, owners: Ints) -> tuple[Ints, Entries]:
        """The length of each row, and the entries. `owners` begins with the star."""
        whole, degree, limit = self.whole, self.arrival.degree, self.whole.setup.max_partners
        starts, lengths = self._latest(owners[1:])
        positions, rows = ranges(starts, lengths), np.arange(len(lengths)).repeat(lengths)
        is_kept = whole.partners.nodes[positions] != self.arrival.node
        stored, rows = Entries.at(whole.partners, whole.pair_history, positions[is_kept]), rows[is_kept]

        # In a neighbour's row, the node follows the partners that it met later.
        in_star = slice(np.searchsorted(rows, degree))
        recency = self.entries.weights[degree:, RECENT] * (1 + ROUNDING)
        is_later = stored.weights[in_star, RECENT] > recency[rows[in_star]]
        ranks = np.bincount(rows[in_star][is_later], minlength=degree)
        own_ranks = ranks[np.searchsorted(self.arrival.neighbours, self.entries.nodes[:degree])]
        added = self.entries._replace(is_middle=self.entries.is_middle & (np.append(own_ranks, ranks) < limit))
        places = np.append(np.zeros(degree, int), np.searchsorted(rows, np.arange(degree)) + ranks)

        lengths = np.bincount(rows, minlength=len(lengths))
        lengths[:degree] += 1
        joined = (np.insert(old, places, new, axis=0) for old, new in zip(stored, added, strict=True))
        return np.append(degree, lengths), Entries(*joined)


def _past_of(arrival: Arrival, star: Graph, setup: Setup) -> Past:
    """An event's age counts the later ones of the whole graph, and the later new ones."""
    assert star.events
    assert arrival.graph.events
    later = sum(
        len(times) - np.searchsorted(times, star.events.times, "right")
        for times in (arrival.graph.events.times, np.sort(arrival.new.times))
    )
    past = Past.of(Timeline.of(star, star.events), len(star.events), setup)
    return replace(past, ages=np.asarray(later / setup.window_events, np.float32))


def _star_traits(arrival: Arrival, whole: Snapshot, past: Past) -> Floats:
    assert arrival.graph.events
    names = trait_names(whole.setup)
    stored = dict(zip(names, whole.traits[arrival.neighbours].T, strict=True))
    after = counted_traits(past)
    for name in ("age_days", "idle_days"):  # which were measured from the star's last event
        after[name] = after[name] + max(arrival.graph.events.times[-1] - past.events.times[-1], 0) / DAY
    before = counted_traits(_past_of(arrival, arrival.before, whole.setup)) if len(arrival.old.others) else {}
    traits: dict[str, Array] = {
        name: arrival.updated(stored[name], before.get(name, 0), in_star, JOINED_BY.get(name))
        for name, in_star in after.items()
    }
    own_entries = slice(arrival.degree)
    for name, told in zip(PARTNER_MEANS, told_to_partners(traits), strict=True):
        own = np.average(told[past.partner_nodes[own_entries]], weights=past.latest_weights[own_entries])
        traits[name] = arrival.updated(
            stored[name], 0, np.append(own, told[:1].repeat(arrival.degree)), JOINED_BY[name]
        )
    traits |= trends(traits)
    return np.column_stack([traits[name] for name in names]).astype(np.float32)


def _numbered(*lists: Ints) -> tuple[Ints, list[Ints]]:
    """The distinct nodes in the order in which they first come, and each list as positions among them."""
    encoded = pa.array(np.concatenate(lists, dtype=np.int32)).dictionary_encode()
    positions = encoded.indices.to_numpy().copy()  # Arrow's is read-only, for which numba would compile anew
    return encoded.dictionary.to_numpy(), np.split(positions, np.cumsum(list(map(len, lists)))[:-1])
