"""How near each node is to the examples, by short random walks."""

import numpy as np

from honestone.data.graph import Graph
from honestone.numerics.arrays import Flags, Floats, Ints
from honestone.tasks.node_inputs.neighbours import Neighbourhoods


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
