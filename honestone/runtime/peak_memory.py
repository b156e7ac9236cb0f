"""Units for estimating a job's peak memory.

Each estimate stands beside the code that makes the arrays, and adds up those that are alive at the fullest stage.
`benchmarks/memory.py` holds the estimates against measured peaks.
"""

from numba.core.config import NUMBA_NUM_THREADS

from honestone.kernels.lanes import LANES

IDLE_BYTES = 250_000_000  # a job's process before it does anything: Python, the libraries and the kernels
THREADS: int = NUMBA_NUM_THREADS  # asking numba itself would start its threads in the API
INT32 = FLOAT32 = 4
INT64 = FLOAT64 = 8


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
