"""Union-find that never puts two different known people in one set.

Assumes that the pairs come best first, since an earlier pair can block a later one. Path halving keeps the trees
shallow, and each root records its set's person, so a conflict is found without reading the members.
"""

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
    """Join the pairs in order. Returns the lowest member of each item's set, and which pairs joined two sets.

    `people` has each item's person, or 0 if that is unknown.
    """
    parents, person_of, joined = np.arange(len(people)), people.copy(), np.zeros(len(pairs), np.bool_)
    for row in range(len(pairs)):
        left, right = _root(parents, pairs[row, 0]), _root(parents, pairs[row, 1])
        if left != right and (person_of[left] == 0 or person_of[right] == 0 or person_of[left] == person_of[right]):
            parents[max(left, right)] = min(left, right)
            person_of[min(left, right)] = person_of[left] | person_of[right]  # they are equal, or one is 0
            joined[row] = True
    for item in range(len(parents)):
        parents[item] = _root(parents, item)
    return parents, joined
