"""Units for estimating a job's peak memory.

Each estimate stands beside the code that makes the arrays, and adds up those that are alive at the fullest stage.
`benchmarks/memory.py` holds the estimates against measured peaks.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from numba.core.config import NUMBA_NUM_THREADS

from honestone.kernels.lanes import LANES

IDLE_BYTES = 250_000_000  # a job's process before it does anything: Python, the libraries and the kernels
THREADS: int = NUMBA_NUM_THREADS  # asking numba itself would start its threads in the API
INT32 = FLOAT32 = 4
INT64 = FLOAT64 = 8

_are_outputs_mapped = ContextVar("are_outputs_mapped", default=False)


@contextmanager
def outputs_mapped(are_mapped: bool) -> Iterator[None]:
    """Within the block, estimates may be of a job on a cluster, whose own process only maps what its parts fill."""
    token = _are_outputs_mapped.set(are_mapped)
    try:
        yield
    finally:
        _are_outputs_mapped.reset(token)


def output_bytes(size: float) -> int:
    """The memory that the job's own process needs for `parts.Output`s of this size."""
    return 0 if _are_outputs_mapped.get() else int(size)


def panel_bytes(rows: float, columns: int) -> float:
    """The size of `lanes.panel(rows, columns)`, whose rows are padded to whole cache lines."""
    return FLOAT32 * rows * -(-columns // LANES) * LANES


def vector_bytes(nodes: int, dimensions: int) -> int:
    return FLOAT32 * nodes * dimensions


def eigh_bytes(size: float) -> float:
    """What `np.linalg.eigh` adds to its float64 matrix."""
    copy = eigenvectors = FLOAT64 * size**2
    workspace = 2 * copy
    return copy + eigenvectors + workspace


def lightgbm_bytes(rows: float, columns: int, sampled_rows: int = 200_000) -> float:
    """What LightGBM adds to the features that it is given. It chooses its bins from `sampled_rows`."""
    sample = (FLOAT64 + INT32) * min(rows, sampled_rows) * columns  # each value, and its row
    bins, row_state = rows * columns, (3 * FLOAT32 + FLOAT64 + 3 * INT32) * rows  # label, slopes, score and partition
    return sample + bins + row_state


def logistic_bytes(rows: float, columns: int) -> float:
    """What scikit-learn's Newton solver adds to its float64 inputs."""
    taken_out = weighted = FLOAT64 * rows * columns
    hessian = 3 * FLOAT64 * columns**2  # with its product and its factor
    return taken_out + weighted + hessian
