"""Work that is cut into parts, which run on this machine's threads or, within `on_cluster`, on other machines.

A part is a pure function of arrays and a range. It may be run twice, or in another process. So it changes nothing but
its `Output`s, and nobody changes those once they are filled. The cuts decide no result, and so neither does the number
of threads or machines.
"""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

import numpy as np
from numpy.typing import DTypeLike

from honestone.kernels.shares import first_row
from honestone.numerics.arrays import Array, Ints, aligned_zeros, chunks
from honestone.runtime.threads import blas_pool, map_chunks, on_threads

T = TypeVar("T")
Item = TypeVar("Item")


@dataclass(frozen=True)
class Output:
    """An array of zeros for parts to fill. The part that has the items `a:b` may write `a:b` along `axis`."""

    shape: tuple[int, ...]
    dtype: DTypeLike
    axis: int = 0
    starts: Ints | None = None  # if given, that part may write `starts[a]:starts[b]` instead


class Cluster(Protocol):
    def map(self, work: Callable[[Item], T], items: Sequence[Item]) -> Iterator[T]:
        """What `work` returns for each item, in order."""

    def fill(self, work: Callable[..., None], bounds: Ints, outputs: Sequence[Output]) -> list[Array]:
        """Call `work(part, *arrays)` for each part, whose items are `bounds[part]:bounds[part + 1]`."""

    def add_up(self, work: Callable[..., None], outputs: Sequence[Output]) -> list[Array]:
        """Call `work(share, shares, *arrays)` for each share, on zeros of its own, and sum the shares' arrays."""

    def parts_for(self, outputs: Sequence[Output]) -> int:
        """Enough parts to keep every worker busy, and to keep each part's share of the outputs small."""


_cluster: ContextVar[Cluster | None] = ContextVar("cluster", default=None)


@contextmanager
def on_cluster(cluster: Cluster) -> Iterator[None]:
    token = _cluster.set(cluster)
    try:
        yield
    finally:
        _cluster.reset(token)


def has_cluster() -> bool:
    return _cluster.get() is not None


def map_parts(work: Callable[[slice], T], length: int, size: int) -> list[T]:
    """What `work` returns for each of `chunks(length, size)`. If it calls BLAS, hold `one_blas_thread`."""
    if length > size and (cluster := _cluster.get()):
        return list(cluster.map(work, list(chunks(length, size))))
    return map_chunks(work, length, size)


def stream_parts(work: Callable[[slice], T], length: int, size: int) -> Iterator[T]:
    """As `map_parts`, but each result comes when it is ready. There is always one, which may be of an empty range."""
    ranges = list(chunks(length, size)) or [slice(0, 0)]
    if length > size and (cluster := _cluster.get()):
        yield from cluster.map(work, ranges)
        return
    with blas_pool() as pool:
        yield from pool.map(work, ranges)


def map_in_turn(work: Callable[[Item], T], items: Iterable[Item]) -> Iterator[T]:
    """For work that keeps all of a machine's threads busy by itself. Only a cluster takes several items at once."""
    cluster = _cluster.get()
    return cluster.map(work, list(items)) if cluster else map(work, items)


def fill_parts(work: Callable[..., None], length: int, size: int, *outputs: Output) -> list[Array]:
    """Call `work(items, *arrays)` for each of `chunks(length, size)`, and return the filled arrays."""
    if length > size and (cluster := _cluster.get()):

        def fill(part: int, *arrays: Array) -> None:
            work(slice(part * size, min((part + 1) * size, length)), *arrays)

        return cluster.fill(fill, np.append(np.arange(0, length, size), length), outputs)
    arrays = _zeros(outputs)
    map_chunks(lambda items: work(items, *arrays), length, size)
    return arrays


def fill_rows(indptr: Ints, kernel: Callable[..., None], *arguments: Any) -> list[Array]:
    """Run a `kernel(*arguments, thread, threads)` that fills its `rows_of_thread` of each `Output` among them."""
    outputs = _outputs_in(arguments)
    if not (cluster := _cluster.get()):
        return _run_here(int(indptr[-1]), kernel, arguments)
    parts = cluster.parts_for(outputs)
    bounds = np.array([first_row(indptr, part, parts) for part in range(parts + 1)])
    return cluster.fill(lambda part, *arrays: kernel(*_bound(arguments, arrays), part, parts), bounds, outputs)


def add_up(items: int, kernel: Callable[..., None], *arguments: Any) -> list[Array]:
    """Run a `kernel(*arguments, thread, threads)` that adds integers anywhere in each `Output` among them."""
    if not (cluster := _cluster.get()):
        return _run_here(items, kernel, arguments)
    outputs = _outputs_in(arguments)
    return cluster.add_up(lambda share, shares, *arrays: kernel(*_bound(arguments, arrays), share, shares), outputs)


class PerThread(Generic[T]):
    """Scratch space for parts. Each thread makes its own when it first asks, on whichever machine it runs."""

    def __init__(self, make: Callable[[], T]) -> None:
        self._make, self._local = make, threading.local()

    def __reduce__(self) -> tuple[Any, ...]:
        return PerThread, (self._make,)

    def get(self) -> T:
        if not hasattr(self._local, "value"):
            self._local.value = self._make()
        return self._local.value  # type: ignore[no-any-return]


def _run_here(items: int, kernel: Callable[..., None], arguments: Sequence[Any]) -> list[Array]:
    arrays = _zeros(_outputs_in(arguments))
    on_threads(items, kernel, *_bound(arguments, arrays))
    return arrays


def _zeros(outputs: Sequence[Output]) -> list[Array]:
    return [aligned_zeros(output.shape, output.dtype) for output in outputs]


def _outputs_in(arguments: Sequence[Any]) -> list[Output]:
    return [argument for argument in arguments if isinstance(argument, Output)]


def _bound(arguments: Sequence[Any], arrays: Sequence[Array]) -> list[Any]:
    """The arguments, with each `Output` replaced by its array."""
    remaining = iter(arrays)
    return [next(remaining) if isinstance(argument, Output) else argument for argument in arguments]
