"""The memory that fitting and predicting take, beyond making the inputs."""

from numba.core.config import NUMBA_NUM_THREADS  # asking numba itself would start its threads in the API

from honestone.data.graph import Graph
from honestone.runtime.peak_memory import FLOAT32, FLOAT64, INT32, panel_bytes
from honestone.tasks.classify import messages, neighbour_labels
from honestone.tasks.classify.hiding import GROUPS
from honestone.tasks.classify.predictions import MAX_LISTED
from honestone.tasks.classify.splits import FOLDS
from honestone.tasks.classify.trials import MAX_ROWS


def fitting_bytes(graph: Graph, width: int, classes: int, uses_labels: bool) -> float:
    """For inputs of this many columns."""
    nodes, labelled = graph.node_count, len(graph.labels.nodes) if graph.labels else 0
    outputs = 1 if classes == 2 else classes
    spread = min(outputs, neighbour_labels.output_limit(nodes))
    label_width = (3 if graph.directions is None else 5) * spread + 1 + len(messages.COLUMNS) if uses_labels else 0
    inputs = FLOAT32 * (nodes * (width + label_width) + labelled * (width + FOLDS * label_width))

    spreading = 0.0
    if uses_labels:
        batch = min((GROUPS + 1) * (spread + 1), max(neighbour_labels.BATCH_COLUMNS, spread + 1))
        panels = (6 if outputs == 1 else 4) * panel_bytes(nodes, batch)
        steps = FLOAT32 * len(graph.indices) * (1 if graph.directions is None else 3)
        spreading = panels + steps + (FLOAT32 * nodes * min(width, messages.MAX_OWN_COLUMNS) / 2 if outputs == 1 else 0)
    copies = 4 * FLOAT32 * (width + label_width)  # taken out, joined, squashed and binned
    training = NUMBA_NUM_THREADS * min(labelled, MAX_ROWS) * copies + 8 * FLOAT64 * labelled * classes
    tables = 2 * (2 * INT32 + FLOAT64) * nodes * min(classes, MAX_LISTED)
    return inputs + max(spreading + training, tables)
