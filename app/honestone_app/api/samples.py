"""Small parts of a large graph or result, to draw or to choose from. None costs more for a hub."""

from typing import TYPE_CHECKING

import numpy as np

from honestone.data.graph import Graph
from honestone.kernels.pairs import are_linked
from honestone.numerics.arrays import Floats, Ints, unit_rows

if TYPE_CHECKING:  # it loads scikit-learn, which an API process does not need to start
    from honestone.tasks.roles.result import RolesResult

FANOUT = 6  # the neighbours that are followed from each node, except from the centre


def surroundings(graph: Graph, centre: int | None, count: int) -> Ints:
    """The whole graph if it is this small. Otherwise the nodes within three steps of one, thinned evenly."""
    if graph.node_count <= count:
        return np.arange(graph.node_count)
    frontier = [int(graph.degrees.argmax()) if centre is None else centre]
    chosen = dict.fromkeys(frontier)
    for fanout in (max(1, count // FANOUT), FANOUT, FANOUT // 2):
        reached = [neighbour for node in frontier for neighbour in evenly(graph.neighbours(node), fanout).tolist()]
        frontier = [node for node in dict.fromkeys(reached) if node not in chosen][: count - len(chosen)]
        chosen |= dict.fromkeys(frontier)
    return np.array(list(chosen))


def edges_among(graph: Graph, nodes: Ints) -> Ints:
    """As pairs of positions in `nodes`."""
    pairs = np.column_stack(np.triu_indices(len(nodes), 1))
    return pairs[are_linked(graph.indptr, graph.indices, nodes[pairs].astype(np.int32))]


def sample(node_count: int, count: int, roles: "RolesResult | None") -> Ints:
    """With roles, half of the places are shared equally among them, so that a rare one is seen."""
    if roles is None or node_count <= count:
        return evenly(np.arange(node_count), count)
    role_count = roles.summary.role_count
    each = [evenly(roles.index.members_of(role), count // 2 // role_count) for role in range(role_count)]
    return np.unique(np.concatenate([evenly(np.arange(node_count), count - count // 2), *each]))


def plane(vectors: Floats) -> Floats:
    """The two main axes of the vectors' directions, since neighbours go by cosine."""
    unit = unit_rows(vectors.astype(np.float64))
    unit -= unit.mean(axis=0)
    axes = np.linalg.eigh(unit.T @ unit)[1][:, :-3:-1]
    axes *= np.sign(axes[abs(axes).argmax(axis=0), np.arange(axes.shape[1])])
    return np.pad(unit @ axes, [(0, 0), (0, 2 - axes.shape[1])])


def evenly(values: Ints, count: int) -> Ints:
    return values if len(values) <= count else values[np.linspace(0, len(values) - 1, count).astype(int)]
