"""How near each node is to the examples, by short random walks."""

import numpy as np

from honestone.data.arrival import Arrival
from honestone.data.graph import Graph
from honestone.data.surroundings import Surroundings, mean_of_known
from honestone.numerics.arrays import Flags, Floats, Ints
from honestone.tasks.node_inputs.neighbours import Neighbourhoods

SECOND_STEPS = 65_536  # from a new node. Examples are rare, and a small sample would miss them


def closeness(graph: Graph, is_example: Flags, folds: Ints) -> tuple[Floats, Floats]:
    """Each node's closeness to all the examples, and to those outside its own fold.

    Each has two columns, for one step and for two or three. A value is `log(1 + lift)`, where the lift is how many
    times likelier a walk from the node is to end on an example than a node picked at random is to be one.
    """
    targets = np.column_stack([is_example, *(is_example & (folds != fold) for fold in range(folds.max() + 1))])
    neighbourhoods = Neighbourhoods.of(graph)
    one_step = neighbourhoods.mean(targets * (graph.node_count / np.maximum(targets.sum(axis=0), 1)).astype(np.float32))
    two_steps = neighbourhoods.mean(one_step)
    lifts = np.nan_to_num(np.stack([one_step, (two_steps + neighbourhoods.mean(two_steps)) / 2], axis=2), copy=False)
    return np.log1p(lifts[:, 0]), np.log1p(lifts[np.arange(graph.node_count), 1 + folds])


def closeness_of(arrival: Arrival, is_example: Flags, stored: Floats) -> Floats:
    """One row, of closeness to all the examples. `stored` has that of the graph's nodes."""
    around, lift = Surroundings.of(arrival, SECOND_STEPS), len(is_example) / (int(np.count_nonzero(is_example)) or 1)
    of_star = np.append(not arrival.is_new and is_example[arrival.node], is_example[arrival.neighbours])
    one_step = lift * around.means(of_star[:, None], is_example[around.outer, None])
    two_steps = around.means(one_step, np.expm1(stored[around.outer, :1]))
    lifts: Floats = np.column_stack([one_step[0], (two_steps[0] + mean_of_known(two_steps[1:])) / 2])
    return np.log1p(np.nan_to_num(lifts))
