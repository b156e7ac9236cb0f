"""The threads and the memory that this process may use.

This module imports nothing heavy, because thread settings must be made before NumPy loads.
"""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import ParamSpec, TypeVar

import psutil

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")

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
    in_new_thread(threadpool_limits, int(threads), "blas")  # importing joblib loaded BLAS, too early for the variable


def in_new_thread(
    function: Callable[Arguments, Returned], *arguments: Arguments.args, **keywords: Arguments.kwargs
) -> Returned:
    """Call a function in a thread that then ends, and takes with it two things that would outlast the call.

    GNU OpenMP keeps a team of threads for each thread that has used it, and a forked child waits for that team for
    ever. And a thread that sets a lasting limit on BLAS keeps every other from changing it.
    """
    with ThreadPoolExecutor(1) as short_lived:
        return short_lived.submit(function, *arguments, **keywords).result()


def memory_bytes() -> int:
    """The machine's physical memory, or the container's limit if that is lower."""
    limits = [path.read_text().strip() for path in CONTAINER_LIMITS if path.exists()]
    physical = int(psutil.virtual_memory().total)
    return min([physical, *(int(limit) for limit in limits if limit.isdecimal())])  # no limit reads as "max"
