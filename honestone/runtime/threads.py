"""Threads for dense algebra on many small pieces."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from threadpoolctl import threadpool_limits

from honestone.kernels.jit import thread_count


@contextmanager
def blas_pool() -> Iterator[ThreadPoolExecutor]:
    """Each thread runs BLAS alone on a piece that fits its cache.

    The copying around each product is then parallel too, and no result depends on the number of threads.
    """
    with threadpool_limits(1, "blas"), ThreadPoolExecutor(thread_count()) as pool:
        yield pool
