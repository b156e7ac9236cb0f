"""Figures about each node that a person can read, such as its links and its triangles."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from honestone.numerics.arrays import Array, Floats, Ints

MAX_SAMPLE = 1 << 15  # the nodes that a median is taken over
MIN_SPREAD = 0.25  # so that a motif which few nodes have does not always come first


@dataclass(frozen=True)
class Scale:
    """How a trait varies over a graph's nodes."""

    median: float
    unit: float  # values are compared by `log1p(value / unit)`
    spread: float  # the standard deviation of that

    @classmethod
    def of(cls, column: Array, unit: float) -> "Scale":
        values = np.sort(column[~np.isnan(column)]).astype(np.float64)
        if not (count := len(values)):
            return cls(0, unit, MIN_SPREAD)
        # On a small graph, `np.median` and `np.std` would spend several times as long on their own overheads.
        median, logs = (values[(count - 1) // 2] + values[count // 2]) / 2, np.log1p(values / unit)
        variance = np.square(logs - logs.sum() / count).sum() / count
        return cls(float(median), unit, max(float(variance) ** 0.5, MIN_SPREAD))

    def distinction(self, value: float) -> float:
        """The standard deviations by which a value is above the median node's."""
        return float(np.log1p(value / self.unit) - np.log1p(self.median / self.unit)) / self.spread


Scales: TypeAlias = Mapping[str, Scale]
Figures: TypeAlias = Mapping[str, float]  # by trait: one node's values, or the medians of several


@dataclass(frozen=True)
class NodeTraits:
    columns: dict[str, Floats]  # NaN where a node cannot have the trait, as a leaf has no pairs of neighbours
    scales: dict[str, Scale]

    def of_node(self, node: int) -> dict[str, float]:
        return {name: float(column[node]) for name, column in self.columns.items() if not np.isnan(column[node])}

    def medians(self, nodes: Ints) -> dict[str, float]:
        """The traits that most of these nodes have."""
        nodes = sample(nodes)
        defined = {name: (values := column[nodes])[~np.isnan(values)] for name, column in self.columns.items()}
        return {name: float(np.median(values)) for name, values in defined.items() if 2 * len(values) > len(nodes)}


def sample(nodes: Ints) -> Ints:
    if len(nodes) <= MAX_SAMPLE:
        return nodes
    return nodes[np.sort(np.random.default_rng(0).choice(len(nodes), MAX_SAMPLE, replace=False))]
