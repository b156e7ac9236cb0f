"""Patterns of abuse, planted in a real graph."""

from collections.abc import Callable
from itertools import combinations, product

import numpy as np


class Planter:
    """Each method adds one pattern's edges, and returns its nodes.

    `quiet` nodes have at most the median degree, and `popular` ones are in the top twentieth.
    """

    def __init__(self, edges: np.ndarray, seed: int) -> None:
        self.edges, self._ends, self._rng = list(map(tuple, edges)), edges.ravel(), np.random.default_rng(seed)
        degrees = np.bincount(self._ends)
        self._quiet = self._rng.permutation(np.flatnonzero(degrees <= np.median(degrees))).tolist()
        self._popular = self._rng.permutation(np.flatnonzero(degrees >= np.quantile(degrees, 0.95))).tolist()
        self._real_count = self._count = len(degrees)

    def ring(self, members: list[int], density: float = 1) -> list[int]:
        self.edges += [pair for pair in combinations(members, 2) if self._rng.random() < density]
        return members

    def block(self, left: list[int], right: list[int], density: float = 1) -> list[int]:
        self.edges += [pair for pair in product(left, right) if self._rng.random() < density]
        return left + right

    def spam(self, spammers: list[int]) -> list[int]:
        for spammer in spammers:
            self.edges += product([spammer], self._rng.choice(self._real_count, self._rng.integers(15, 40)))
        return spammers

    def quiet(self, count: int) -> list[int]:
        return [self._quiet.pop() for _ in range(count)]

    def popular(self, count: int) -> list[int]:
        return [self._popular.pop() for _ in range(count)]

    def new(self, count: int, camouflage: int = 0) -> list[int]:
        """Each gets this many links to real nodes, which are drawn by their degrees."""
        nodes = list(range(self._count, self._count + count))
        self._count += count
        self.edges += [(node, other) for node in nodes for other in self._rng.choice(self._ends, camouflage)]
        return nodes


PATTERNS: dict[str, Callable[[Planter], list[int]]] = {
    "A ring of 12": lambda plant: plant.ring(plant.quiet(12)),
    "A ring of 15, with 60% of its links": lambda plant: plant.ring(plant.quiet(15), 0.6),
    "A ring of 7 new nodes": lambda plant: plant.ring(plant.new(7, camouflage=1)),
    "A block of 20 by 10": lambda plant: plant.block(plant.quiet(20), plant.quiet(10)),
    "25 new nodes that boost 3": lambda plant: plant.block(plant.new(25), plant.quiet(3)),
    "25 new nodes that boost 6 popular ones": lambda plant: plant.block(plant.new(25, 1), plant.popular(6))[:25],
    "A block of 30 by 12 at 60%, camouflaged": lambda plant: plant.block(plant.new(30, 5), plant.quiet(12), 0.6),
    "A block of 40 by 40 at 25%": lambda plant: plant.block(plant.new(40, 1), plant.new(40, 1), 0.25),
    "20 spammers": lambda plant: plant.spam(plant.new(20)),
}
