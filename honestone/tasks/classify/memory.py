"""The memory that fitting and predicting take, beyond making the inputs."""

from honestone.data.graph import Graph
from honestone.numerics.boosting import COARSE_BINS
from honestone.runtime.peak_memory import FLOAT32, FLOAT64, THREADS, lightgbm_bytes, output_bytes, panel_bytes
from honestone.tasks.classify import messages, neighbour_labels
from honestone.tasks.classify.hiding import GROUPS
from honestone.tasks.classify.linear import linear_bytes
from honestone.tasks.classify.predictions import predicting_bytes
from honestone.tasks.classify.splits import FOLDS
from honestone.tasks.classify.trials import MAX_CELLS, MAX_ROWS


def fitting_bytes(graph: Graph, width: int, classes: int, uses_labels: bool) -> float:
    """For inputs of this many columns."""
    nodes, labelled = graph.node_count, len(graph.labels.nodes) if graph.labels else 0
    outputs = 1 if classes == 2 else classes
    spread = min(outputs, neighbour_labels.output_limit(nodes))
    label_width = (3 if graph.directions is None else 5) * spread + 1 + len(messages.COLUMNS) if uses_labels else 0
    inputs = FLOAT32 * (nodes * label_width + labelled * (width + FOLDS * label_width))
    inputs += output_bytes(FLOAT32 * nodes * width) if uses_labels else FLOAT32 * nodes * width

    spreading = 0.0
    if uses_labels:
        batch = min((GROUPS + 1) * (spread + 1), max(neighbour_labels.BATCH_COLUMNS, spread + 1))
        panels = (6 if outputs == 1 else 4) * panel_bytes(nodes, batch)
        steps = FLOAT32 * len(graph.indices) * (1 if graph.directions is None else 3)
        spreading = panels + steps + (FLOAT32 * nodes * min(width, messages.MAX_OWN_COLUMNS) / 2 if outputs == 1 else 0)

    all_columns, exclusive = width + label_width, graph.labels is None or graph.labels.values.ndim == 1
    rows = min(labelled, MAX_ROWS, MAX_CELLS // outputs)
    taken_and_joined = 2 * FLOAT32 * rows * all_columns
    trees = FLOAT32 * rows * all_columns + lightgbm_bytes(rows, all_columns, COARSE_BINS["bin_construct_sample_cnt"])
    one_fit = taken_and_joined + max(linear_bytes(rows, all_columns, outputs), trees)
    out_of_fold = (
        5 * FLOAT64 * labelled * classes
    )  # the blend's, the linear model's, and a baseline's by fold and whole
    coefficients = (FOLDS + 2) * FLOAT32 * all_columns * outputs
    training = min(THREADS, FOLDS + 1) * one_fit + out_of_fold
    return inputs + coefficients + max(spreading + training, predicting_bytes(nodes, all_columns, classes, exclusive))
