"""Union-find that never puts two known people in one set."""

import numpy as np

from honestone.kernels.jit import serial
from honestone.numerics.arrays import Flags, Ints


@serial
def _root(parents: Ints, item: int) -> int:
    while parents[item] != item:
        parents[item] = parents[parents[item]]
        item = parents[item]
    return item


@serial
def join(pairs: Ints, people: Ints) -> tuple[Ints, Flags]:
    """Join the pairs in order. Gives each item's set as its lowest member, and which pairs joined two sets.

    A person of 0 is unknown.
    """
    parents, owners, joined = np.arange(len(people)), people.copy(), np.zeros(len(pairs), np.bool_)
    for row in range(len(pairs)):
        one, other = _root(parents, pairs[row, 0]), _root(parents, pairs[row, 1])
        if one != other and (owners[one] == 0 or owners[other] == 0 or owners[one] == owners[other]):
            parents[max(one, other)] = min(one, other)
            owners[min(one, other)] = owners[one] | owners[other]
            joined[row] = True
    for item in range(len(parents)):
        parents[item] = _root(parents, item)
    return parents, joined
