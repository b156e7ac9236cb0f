"""What a forecast is about, and the scales of its features. A model keeps these wherever it is applied."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from honestone.data.graph import Graph

PATH_WORK = 100_000_000  # divided by the events, this is how many of a node's partners its paths go through
MIN_PARTNERS, MAX_PARTNERS = 24, 256


@dataclass(frozen=True)
class Setup:
    two_sided: bool  # users and items: the source of a pair is always on the first side
    directed: bool  # a pair (a, b) means that a acts on b
    weighted: bool
    repeats: bool  # pairs that have met count too
    uses_embedding: bool
    window_events: int  # the unit of recency: an event's age is the events since it, divided by this
    max_partners: int

    @classmethod
    def of(cls, graph: Graph, events: int, window_events: int, repeats: bool, uses_embedding: bool) -> Self:
        return cls(
            two_sided=bool(graph.sides),
            directed=graph.directions is not None and not graph.sides,
            weighted=graph.weights is not None,
            repeats=repeats,
            uses_embedding=uses_embedding,
            window_events=window_events,
            max_partners=int(np.clip(PATH_WORK // events, MIN_PARTNERS, MAX_PARTNERS)),
        )

    @property
    def symmetric(self) -> bool:
        return not (self.two_sided or self.directed)
