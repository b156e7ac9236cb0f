"""The events before a cut, each with its age. Everything that a forecast knows is computed from one of these."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from honestone.data.events import Events
from honestone.kernels.recent_paths import DAMPED, LATEST, PLAIN, RECEIVED, RECENT, SENT, Partners
from honestone.numerics.arrays import Flags, Floats, Ints
from honestone.tasks.links.forecast.setup import Setup
from honestone.tasks.links.forecast.timeline import Timeline

LATEST_HALF_LIFE = 8  # in partners: a node's ninth most recent partner weighs half as much as its last
PAIR_HALF_LIVES = (0.25, 2)


@dataclass(frozen=True)
class Past:
    """Ages are counted in events, not in days, so that they mean the same in busy times and in quiet ones."""

    setup: Setup
    node_count: int
    events: Events
    ages: Floats  # of each event, in windows
    pair_of: Ints
    is_first: Flags
    # An entry for each node and partner, by node and then most recent first.
    indptr: Ints
    last_event: Ints
    is_target: Flags  # whether the entry's node was the target of that event

    @classmethod
    def of(cls, timeline: Timeline, cut: int, setup: Setup) -> Self:
        events, node_count = timeline.events[:cut], timeline.graph.node_count
        is_last = np.zeros(len(timeline.events), bool)
        is_last[:cut] = timeline.next_event[:cut] >= cut
        entries = timeline.by_node[is_last[timeline.by_node >> 1]]
        is_first = timeline.is_first[:cut]
        degrees = sum(np.bincount(ends[is_first], minlength=node_count) for ends in (events.sources, events.targets))
        return cls(
            setup,
            node_count,
            events,
            ages=(_later_events(events.times) / setup.window_events).astype(np.float32),
            pair_of=timeline.pair_of[:cut],
            is_first=is_first,
            indptr=np.cumulative_sum(degrees, include_initial=True),
            last_event=entries >> 1,
            is_target=(entries & 1).astype(bool),
        )

    @cached_property
    def degrees(self) -> Ints:
        return np.diff(self.indptr)

    @cached_property
    def known(self) -> Ints:
        """The nodes that have had an event."""
        return np.flatnonzero(self.degrees)

    @cached_property
    def known_positions(self) -> Ints:
        """For each of the `known` nodes, its position among them."""
        return np.cumsum(self.degrees > 0, dtype=np.int32) - 1

    def for_all_nodes(self, rows: Floats) -> Floats:
        """From a row for each known node to a row for each node, with zeros for the others."""
        if len(rows) == self.node_count:
            return rows
        padded = np.zeros((self.node_count, rows.shape[1]), rows.dtype)
        padded[self.known] = rows
        return padded

    @cached_property
    def entry_ages(self) -> Floats:
        return self.ages[self.last_event]

    @cached_property
    def partner_nodes(self) -> Ints:
        ends = np.column_stack([self.events.targets, self.events.sources]).ravel()
        return ends[2 * self.last_event + self.is_target]

    @cached_property
    def ranks(self) -> Ints:
        """Each entry's position in its row."""
        return np.arange(len(self.last_event), dtype=np.int32) - self.indptr[:-1].astype(np.int32).repeat(self.degrees)

    @cached_property
    def latest_weights(self) -> Floats:
        return fading(self.ranks.astype(np.float32), LATEST_HALF_LIFE)

    @cached_property
    def partner_damping(self) -> Floats:
        """For each entry, one over the root of the partner's degree."""
        return (np.maximum(self.degrees, 1) ** -0.5).astype(np.float32)[self.partner_nodes]

    def partners(self) -> Partners:
        setup, damping = self.setup, self.partner_damping
        weights = np.empty((len(damping), RECEIVED + 1 if setup.directed else LATEST + 1), np.float32)
        weights[:, PLAIN], weights[:, DAMPED] = 1, damping
        weights[:, RECENT] = damping * fading(self.entry_ages, 1)
        weights[:, LATEST] = damping * self.latest_weights
        is_offered = np.full(len(damping), setup.repeats)
        if setup.directed:
            has_sent, has_received = self._sum_by_entry([np.ones(len(self.events))]).T > 0
            weights[:, SENT], weights[:, RECEIVED] = damping * has_sent, damping * has_received
            is_offered |= ~has_sent

        # A pair's last event stands for the pair, and is marked if it is too far down the row of either end.
        is_old = np.zeros(len(self.events), bool)
        is_old[self.last_event[self.ranks >= setup.max_partners]] = True
        limit = setup.max_partners
        return Partners(self.indptr, self.partner_nodes, weights, ~is_old[self.last_event], is_offered, limit, limit)

    def pair_history(self) -> Floats:
        """A row of `pair_history_names` for each entry."""
        if not pair_history_names(self.setup):
            return np.empty((0, 0), np.float32)
        first_ages = np.zeros(self.pair_of.max() + 1, np.float32)
        first_ages[self.pair_of[self.is_first]] = self.ages[self.is_first]
        # These two rise with recency, so that the zeros of a pair that has never met lie at the right end.
        last_met, first_met = 1 / (1 + self.entry_ages), 1 / (1 + first_ages[self.pair_of[self.last_event]])
        amounts = [np.ones(len(self.events)), *(fading(self.ages, life) for life in PAIR_HALF_LIVES)]
        amounts += [] if self.events.weights is None else [self.events.weights]
        return np.column_stack([last_met, first_met, self._sum_by_entry(amounts)])

    def _sum_by_entry(self, amounts: list[Floats]) -> Floats:
        """Each entry's totals over its pair's events. If directed, those that its node sent, then those received."""
        groups, entry_groups = self._event_groups
        totals = [np.bincount(groups, amount, entry_groups.max() + 1) for amount in amounts]
        return np.stack(totals, axis=1, dtype=np.float32).take(entry_groups, axis=0).reshape(len(entry_groups), -1)

    @cached_property
    def _event_groups(self) -> tuple[Ints, Ints]:
        """The group that each event is summed in, and each entry's groups. A directed pair has one for each way."""
        if not self.setup.directed:
            return self.pair_of, self.pair_of[self.last_event, None]
        groups = 2 * self.pair_of + (self.events.sources > self.events.targets)
        sent = groups[self.last_event] ^ self.is_target
        return groups, np.column_stack([sent, sent ^ 1])


def pair_history_names(setup: Setup) -> list[str]:
    """Empty if only strangers are ever offered to each other."""
    if not (setup.repeats or setup.directed):
        return []
    totals = ["events", "very_recent_events", "recent_events", *(["weight"] if setup.weighted else [])]
    ways = ["_sent", "_received"] if setup.directed else [""]
    return ["pair_last_met", "pair_first_met", *(f"pair_{total}{way}" for way in ways for total in totals)]


def fading(ages: Floats, half_life: float) -> Floats:
    """The weight of something this old. It has a floor, since arithmetic on smaller floats is slow."""
    return np.exp2(np.maximum(ages * np.float32(-1 / half_life), -40))  # type: ignore[no-any-return]


def _later_events(times: Floats) -> Ints:
    """For each event, how many have a later time."""
    run_stops = np.append(np.flatnonzero(times[1:] != times[:-1]) + 1, len(times))
    return np.repeat(len(times) - run_stops, np.diff(run_stops, prepend=0))
