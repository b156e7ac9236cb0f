"""A thread pool for dense algebra that is cut into many small pieces."""

import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, TypeVar

from threadpoolctl import ThreadpoolController

from honestone.kernels.jit import thread_count
from honestone.numerics.arrays import chunks
from honestone.runtime.machine import in_new_thread

T = TypeVar("T")


class _SharedLimit:
    """Most BLAS libraries have one limit for the process. The first thread to enter sets it, and the last lifts it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._holders = 0
        self._limiter: Any = None

    @contextmanager
    def held(self, libraries: ThreadpoolController) -> Iterator[None]:
        with self._lock:
            if self._holders == 0:
                self._limiter = in_new_thread(libraries.limit, limits=1)
            self._holders += 1
        try:
            yield
        finally:
            with self._lock:
                self._holders -= 1
                if self._holders == 0:
                    in_new_thread(self._limiter.restore_original_limits)


_shared_limit = _SharedLimit()


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """So that a result does not depend on how many threads there are."""
    libraries = _loaded_blas(len(sys.modules))
    with _shared_limit.held(libraries), libraries.limit(limits=1):  # the second is for those with a limit per thread
        yield


@lru_cache(1)
def _loaded_blas(imported_modules: int) -> ThreadpoolController:
    """The search is slow, so it is repeated only after an import, which may have loaded another BLAS."""
    return ThreadpoolController().select(user_api="blas")


@contextmanager
def blas_pool() -> Iterator[ThreadPoolExecutor]:
    """A pool with as many threads as the kernels use. BLAS is limited to one thread while it is open.

    Give each task a piece that fits in cache. The copying around each product then runs in parallel too, and no
    result depends on the number of threads.
    """
    with one_blas_thread(), ThreadPoolExecutor(thread_count()) as pool:
        yield pool


def map_chunks(work: Callable[[slice], T], length: int, size: int) -> list[T]:
    """What `work` returns for each of `chunks(length, size)`, from as many threads as the kernels use.

    NumPy releases the GIL, so a chain of its operations on a piece that fits in cache runs in parallel. If `work` calls
    BLAS, hold `one_blas_thread`.
    """
    pieces, threads = list(chunks(length, size)), thread_count()
    if min(len(pieces), threads) < 2:
        return list(map(work, pieces))
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(work, pieces))
