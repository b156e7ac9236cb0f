"""The stretch of time in which each node gained links most unusually fast."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from honestone.data.arrival import Arrival
from honestone.data.events import Events
from honestone.data.graph import Graph
from honestone.embeddings.hone.traits import HISTORY_LENGTH, Clock
from honestone.kernels import bursts
from honestone.numerics.arrays import Flags, Floats
from honestone.tasks.anomalies.oddness.peers import credit

FINEST_SHARE = 1e-5  # of the history: links that are closer in time than this are as good as simultaneous


@dataclass(frozen=True)
class Bursts:
    firsts: Floats  # for each node, the time of its burst's first link. NaN if it has no burst
    lasts: Floats
    is_in_burst: Flags  # for each entry
    evidence: Floats
    resolution: float = 0  # in seconds

    @classmethod
    def find(cls, graph: Graph, events: Events) -> Self:
        degrees, history = graph.degrees, Clock.of(events).tick * HISTORY_LENGTH
        gaps = np.diff(events.times)
        resolution = max(gaps.min(where=gaps > 0, initial=history), FINEST_SHARE * history)  # a day, if times are dates
        times = bursts.first_times(graph.indptr, graph.indices, events.sources, events.targets, events.times)
        credits = credit(np.arange(degrees.max() + 1))
        evidence, firsts, lasts = bursts.sharpest_bursts(graph.indptr, times, history, resolution, credits)
        is_in_burst = (times >= firsts.repeat(degrees)) & (times <= lasts.repeat(degrees))
        return cls(firsts, lasts, is_in_burst, evidence, float(resolution))

    def around(self, arrival: Arrival) -> Self:
        """For that node alone. Links whose times were only assumed make no burst."""
        star, events = arrival.after, arrival.after.events
        assert events is not None and arrival.graph.events  # noqa: PT018
        times = bursts.first_times(star.indptr, star.indices, events.sources, events.targets, events.times)
        times = np.where(arrival.is_gained & (not arrival.has_times), np.nan, times[: arrival.degree])
        known, found = np.sort(times[~np.isnan(times)]), (0.0, np.nan, np.nan)
        if len(known) >= bursts.MIN_BURST:
            history = Clock.of(arrival.graph.events).tick * HISTORY_LENGTH
            found = bursts.sharpest_burst(known, history, self.resolution, credit(np.arange(len(known) + 1)))
        evidence, first, last = np.array(found)[:, None]
        return type(self)(first, last, (times >= first) & (times <= last), evidence, self.resolution)
