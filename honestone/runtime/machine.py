"""What this process may use of the machine. Imports nothing heavy, since it is needed before NumPy loads."""

import os
from pathlib import Path

CONTAINER_LIMITS = (Path("/sys/fs/cgroup/memory.max"), Path("/sys/fs/cgroup/memory/memory.limit_in_bytes"))
THREAD_SETTINGS = {
    # The one layer that is everywhere and survives a fork, so that jobs start with their kernels loaded.
    "NUMBA_THREADING_LAYER": "workqueue",
    # Idle BLAS and OpenMP threads would otherwise spin on the cores that the kernels need.
    "OMP_WAIT_POLICY": "PASSIVE",
    "OPENBLAS_THREAD_TIMEOUT": "4",
}


def set_up_threads() -> None:
    """For programs, before they import NumPy or numba. Whatever the environment sets already is kept."""
    for name, value in THREAD_SETTINGS.items():
        os.environ.setdefault(name, value)
    import joblib
    from threadpoolctl import threadpool_limits

    # Unlike numba and BLAS, joblib heeds a container's CPU quota.
    threads = os.environ.setdefault("NUMBA_NUM_THREADS", str(joblib.cpu_count()))
    os.environ.setdefault("OMP_NUM_THREADS", threads)
    threadpool_limits(int(threads), "blas")  # joblib has loaded NumPy's by now


def memory_bytes() -> int:
    limits = [path.read_text().strip() for path in CONTAINER_LIMITS if path.exists()]
    physical = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    return min([physical, *(int(limit) for limit in limits if limit.isdecimal())])
