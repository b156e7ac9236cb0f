"""The nodes that a query may give: those that meet every condition of `where`, less those in `exclude`."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import reduce
from operator import iand
from typing import Self

import numpy as np

from honestone.data.graph import Graph
from honestone.numerics.arrays import Flags
from honestone.search.conditions import Condition


@dataclass(frozen=True)
class Filter:
    allowed: Flags | None = None  # for each node; None if there is no filter
    warnings: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, graph: Graph, where: Sequence[str], exclude: Sequence[str]) -> Self:
        """An unknown id in `exclude` only warns, since a list of what was bought may well be newer than the graph."""
        if not where and not exclude:
            return cls()
        conditions = [Condition.parse(text, graph.attributes) for text in where]
        warnings = [
            f"No node's {condition.name!r} is {condition.value!r}. Values are case-sensitive, and take no quotes."
            for condition in conditions
            if condition.names_an_absent_value
        ]
        allowed = reduce(iand, map(Condition.holds, conditions)) if where else np.ones(graph.node_count, bool)
        if exclude:
            excluded = graph.ids.find_all([node.strip() for node in exclude])
            allowed[excluded[excluded >= 0]] = False
            if unknown_count := np.count_nonzero(excluded < 0):
                first = exclude[int(excluded.argmin())]
                warnings.append(f"{unknown_count} ids in `exclude` are not in the graph. The first is {first!r}.")
        return cls(allowed, warnings)


def within(allowed: Flags, nodes: range) -> Flags:
    """A copy of `allowed` that is false outside a range of nodes."""
    narrowed = np.zeros_like(allowed)
    narrowed[nodes.start : nodes.stop] = allowed[nodes.start : nodes.stop]
    return narrowed
