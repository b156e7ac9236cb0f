"""The threads and the memory that this process may use.

This module imports nothing heavy, because thread settings must be made before NumPy loads.
"""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

CONTAINER_LIMITS = (Path("/sys/fs/cgroup/memory.max"), Path("/sys/fs/cgroup/memory/memory.limit_in_bytes"))
THREAD_SETTINGS = {
    # The only threading layer that is always installed and survives a fork. Jobs are forked with kernels loaded.
    "NUMBA_THREADING_LAYER": "workqueue",
    # Idle BLAS and OpenMP threads would otherwise spin on the cores that the kernels need.
    "OMP_WAIT_POLICY": "PASSIVE",
    "OPENBLAS_THREAD_TIMEOUT": "4",
}


def set_up_threads() -> None:
    """Call at the start of a program, before importing NumPy or numba. Variables that are already set are kept."""
    for name, value in THREAD_SETTINGS.items():
        os.environ.setdefault(name, value)
    import joblib
    from threadpoolctl import threadpool_limits

    # Unlike numba and BLAS, joblib respects a container's CPU quota.
    threads = os.environ.setdefault("NUMBA_NUM_THREADS", str(joblib.cpu_count()))
    os.environ.setdefault("OMP_NUM_THREADS", threads)
    # Importing joblib has loaded BLAS, too early for the variable. A thread that sets a lasting limit keeps every other
    # thread from changing it for as long as it lives, so this one ends at once.
    with ThreadPoolExecutor(1) as short_lived:
        short_lived.submit(threadpool_limits, int(threads), "blas").result()


def memory_bytes() -> int:
    """The machine's physical memory, or the container's limit if that is lower."""
    limits = [path.read_text().strip() for path in CONTAINER_LIMITS if path.exists()]
    physical = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    return min([physical, *(int(limit) for limit in limits if limit.isdecimal())])  # no limit reads as "max"
