"""A thread pool for dense algebra that is cut into many small pieces."""

import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import lru_cache

from threadpoolctl import ThreadpoolController

from honestone.kernels.jit import thread_count


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """So that a result does not depend on how many threads there are."""
    with _loaded_libraries(len(sys.modules)).limit(limits=1, user_api="blas"):
        yield


@lru_cache(1)
def _loaded_libraries(imported_modules: int) -> ThreadpoolController:
    """The search is slow, so it is repeated only after an import, which may have loaded another BLAS."""
    return ThreadpoolController()


@contextmanager
def blas_pool() -> Iterator[ThreadPoolExecutor]:
    """A pool with as many threads as the kernels use. BLAS is limited to one thread while it is open.

    Give each task a piece that fits in cache. The copying around each product then runs in parallel too, and no
    result depends on the number of threads.
    """
    with one_blas_thread(), ThreadPoolExecutor(thread_count()) as pool:
        yield pool
