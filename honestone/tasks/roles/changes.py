"""Which nodes changed role, between an earlier result and a graph that its model was applied to."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from honestone.data.names import Names
from honestone.numerics.arrays import Ints
from honestone.tasks.roles.summary import Changes, Move

COMMONEST_MOVES = 10


@dataclass(frozen=True)
class Moves:
    nodes: Ints  # in the later graph
    from_roles: Ints
    to_roles: Ints
    summary: Changes

    @classmethod
    def between(cls, earlier_ids: Names, earlier_roles: Ints, ids: Names, roles: Ints) -> Self:
        positions = earlier_ids.find_all(ids.to_arrow())
        in_both = np.flatnonzero(positions >= 0).astype(np.int32)
        nodes = in_both[earlier_roles[positions[in_both]] != roles[in_both]]
        from_roles, to_roles = earlier_roles[positions[nodes]], roles[nodes]
        summary = Changes(
            stayed=len(in_both) - len(nodes),
            moved=len(nodes),
            new_nodes=len(ids) - len(in_both),
            gone_nodes=len(earlier_ids) - len(in_both),
            commonest_moves=_commonest(from_roles, to_roles),
        )
        return cls(nodes, from_roles, to_roles, summary)


def _commonest(from_roles: Ints, to_roles: Ints) -> list[Move]:
    width = int(to_roles.max(initial=0)) + 1
    counts = np.bincount(from_roles * width + to_roles)
    commonest = np.argsort(-counts, kind="stable")[: min(np.count_nonzero(counts), COMMONEST_MOVES)]
    return [Move(from_role=key // width, to_role=key % width, nodes=counts[key]) for key in commonest.tolist()]
