"""Python's threads, for work that releases the GIL: serial kernels, and dense algebra that is cut into pieces."""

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

MIN_SHARED_ITEMS = 50_000  # with fewer, starting threads takes longer than they save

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
    pieces = list(chunks(length, size))
    if len(pieces) < 2 or thread_count() == 1:
        return list(map(work, pieces))
    waiting, results = enumerate(pieces), {}

    def take_pieces() -> None:
        for position, piece in waiting:
            results[position] = work(piece)

    # The caller works too, and so loses little if another thread is slow to start.
    with ThreadPoolExecutor(helper_count := min(thread_count(), len(pieces)) - 1) as pool:
        helpers = [pool.submit(take_pieces) for _ in range(helper_count)]
        take_pieces()
    for helper in helpers:
        helper.result()
    return [results[position] for position in range(len(pieces))]


def on_threads(items: int, kernel: Callable[..., None], *arguments: Any) -> None:
    """Call a serial `kernel(*arguments, thread, threads)` on each thread, or just once if the `items` are few.

    Such a kernel compiles several times as fast as a parallel one, and a small graph waits for no other thread.
    """
    threads = thread_count() if items >= MIN_SHARED_ITEMS else 1
    map_chunks(lambda one: kernel(*arguments, one.start, threads), threads, 1)
