"""Units for estimating a job's peak memory.

Each estimate stands beside the code that makes the arrays, and adds up those that are alive at the fullest stage.
`benchmarks/speed.py` prints estimates beside measured peaks.
"""

from honestone.kernels.lanes import LANES

IDLE_BYTES = 250_000_000  # a job's process before it does anything: Python, the libraries and the kernels
INT32 = FLOAT32 = 4
INT64 = FLOAT64 = 8


def panel_bytes(rows: float, columns: int) -> float:
    """The size of `lanes.panel(rows, columns)`, whose rows are padded to whole cache lines."""
    return FLOAT32 * rows * -(-columns // LANES) * LANES


def vector_bytes(nodes: int, dimensions: int) -> int:
    return FLOAT32 * nodes * dimensions
