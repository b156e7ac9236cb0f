"""Keep a node's own label out of its inputs.

A label reaches its own node again by any walk of two steps or more. So the known nodes are dealt into groups, and
those of each group get inputs that are computed as if the whole group had no labels.
"""

from dataclasses import dataclass

import numpy as np

from honestone.kernels import lanes
from honestone.numerics.arrays import Flags, Floats, Ints
from honestone.tasks.classify.examples import Examples

GROUPS = 7  # With the other nodes that makes eight sights, which fill one panel when there are two classes


@dataclass(frozen=True)
class Sight:
    """Some nodes, and the labels that their inputs may be made from."""

    rows: Ints  # positions among the nodes that were asked for
    nodes: Ints
    is_seen: Flags  # for each known example


def sights_for(nodes: Ints, known: Examples, group_of: Ints, node_count: int) -> list[Sight]:
    """One for each group, and a last one for the nodes that are not known, which sees every label."""
    group_of_node = np.full(node_count, GROUPS, np.int8)
    group_of_node[known.nodes] = group_of
    groups = group_of_node[nodes]
    members = [np.flatnonzero(groups == group) for group in range(GROUPS + 1)]
    return [Sight(rows, nodes[rows], group_of != group) for group, rows in enumerate(members)]


def seen_labels(sights: list[Sight], nodes: Ints, targets: Flags, node_count: int) -> Floats:
    """A panel with these columns for each sight in turn: a node's targets if it is seen, and then whether it is."""
    marks = np.pad(targets, [(0, 0), (0, 1)], constant_values=True)
    columns = np.hstack([marks & sight.is_seen[:, None] for sight in sights])
    panel = lanes.panel(node_count, columns.shape[1])
    panel[nodes, : columns.shape[1]] = columns
    return panel
