"""A thread pool for dense algebra that is cut into many small pieces."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from threadpoolctl import threadpool_limits

from honestone.kernels.jit import thread_count


@contextmanager
def blas_pool() -> Iterator[ThreadPoolExecutor]:
    """A pool with as many threads as the kernels use. BLAS is limited to one thread while it is open.

    Give each task a piece that fits in cache. The copying around each product then runs in parallel too, and no
    result depends on the number of threads.
    """
    with threadpool_limits(1, "blas"), ThreadPoolExecutor(thread_count()) as pool:
        yield pool
