"""What a command may do to start sooner, since it has its process to itself and runs one job."""

from contextlib import AbstractContextManager, nullcontext
from importlib import import_module

import pyarrow as pa

from honestone.kernels.interpreting import interpreted
from honestone.runtime.start_up import as_if_absent, starting_up
from honestone.tasks.kind import Kind
from honestone.tasks.task import Task

BOOSTED_KINDS = ("links", "classify")
INTERPRETED_KINDS = ("embed", "roles", "motifs")
MAX_INTERPRETED_SIZE = 2000  # nodes, edges and events; up to here, Python takes about as long as loading the kernels


def import_task(kind: Kind) -> type[Task]:
    """pyarrow would bring pandas, and LightGBM scikit-learn too, only to be able to take their types."""
    with starting_up():
        with as_if_absent("pandas", "sklearn"):
            if not kind.reads_log:  # stitching does give pyarrow pandas' columns
                pa.array([0])  # it looks for pandas at its first array
            if kind.name in BOOSTED_KINDS:
                import_module("lightgbm")
        return kind.task_type


def interpreted_if_tiny(kind: Kind, task: Task) -> AbstractContextManager[object]:
    """Only for the jobs whose kernels are known to give the same bits as plain Python."""
    graph = task.graph
    is_tiny = graph.node_count + graph.edge_count + len(graph.events or ()) <= MAX_INTERPRETED_SIZE
    is_exact = task.method.method == "hone-role" and getattr(task.options, "max_sampled_degree", None) is None
    return interpreted() if kind.name in INTERPRETED_KINDS and is_tiny and is_exact else nullcontext()
