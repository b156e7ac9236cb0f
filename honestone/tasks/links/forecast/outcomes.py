"""What happened in the window after a cut: the links that a forecast made at the cut should have named."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from honestone.data.events import pair_keys
from honestone.numerics.arrays import Flags, Ints, ranges
from honestone.tasks.links.forecast.snapshot import Snapshot
from honestone.tasks.links.forecast.timeline import Timeline
from honestone.tasks.links.forecast.windows import Window


@dataclass(frozen=True)
class Outcomes:
    """Only links among nodes that had an event before the cut count. In a symmetric graph each is listed both ways."""

    keys: Ints  # of the pairs, sorted
    counts: Ints  # for each node, the links that it is the source of
    sources: Ints  # the nodes that could be a source

    @classmethod
    def of(cls, timeline: Timeline, snapshot: Snapshot, window: Window) -> Self:
        setup, side = snapshot.setup, timeline.graph.side_ranges[0]
        events, is_known = timeline.events[window.cut : window.stop], snapshot.degrees > 0
        sources, targets = events.sources, events.targets
        if not setup.directed:
            sources, targets = np.append(sources, targets), np.append(targets, sources)
        counts = is_known[sources] & is_known[targets] & (sources >= side.start) & (sources < side.stop)
        keys = np.unique(pair_keys(sources[counts], targets[counts]))
        if not setup.repeats:
            keys = keys[~_contains(_met_keys(snapshot, np.unique(keys >> 32)), keys)]
        known = side.start + np.flatnonzero(is_known[side.start : side.stop])
        return cls(keys, np.bincount(keys >> 32, minlength=len(is_known)), known)

    @property
    def gainers(self) -> Ints:
        """The sources that gained a link."""
        return np.flatnonzero(self.counts)

    @property
    def others(self) -> Ints:
        """The sources that gained none."""
        return self.sources.compress(self.counts[self.sources] == 0)

    def happened(self, pairs: Ints) -> Flags:
        return _contains(self.keys, pair_keys(pairs[:, 0], pairs[:, 1]))

    def links_of(self, sources: Ints) -> Ints:
        keys = self.keys[ranges(np.searchsorted(self.keys, sources.astype(np.int64) << 32), self.counts[sources])]
        return np.column_stack([keys >> 32, keys & 0xFFFFFFFF]).astype(np.int32)


def is_offered(snapshot: Snapshot, pairs: Ints) -> Flags:
    """Whether each pair is one that a forecast is about."""
    has_met = _contains(_met_keys(snapshot, np.unique(pairs[:, 0])), pair_keys(pairs[:, 0], pairs[:, 1]))
    return ~has_met & (pairs[:, 0] != pairs[:, 1])  # type: ignore[no-any-return]


def sample(nodes: Ints, count: int, rng: np.random.Generator) -> Ints:
    return nodes if len(nodes) <= count else np.sort(rng.choice(nodes, count, replace=False))


def _met_keys(snapshot: Snapshot, sources: Ints) -> Ints:
    """The sorted keys of the pairs that these sources may not be offered."""
    partners = snapshot.partners
    degrees = partners.indptr[sources + 1] - partners.indptr[sources]
    entries = ranges(partners.indptr[sources], degrees)
    return np.sort(pair_keys(sources.repeat(degrees), partners.nodes[entries])[~partners.is_offered[entries]])


def _contains(sorted_keys: Ints, keys: Ints) -> Flags:
    if len(sorted_keys) == 0:
        return np.zeros(len(keys), bool)
    return sorted_keys.take(np.searchsorted(sorted_keys, keys), mode="clip") == keys  # type: ignore[no-any-return]
