"""The library's `Cluster`, on Dask. This cuts work into tasks, and Dask schedules them and runs lost ones again."""

import math
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from itertools import chain, pairwise
from typing import Any, TypeVar

import numpy as np
from distributed import Client, KilledWorker

from honestone.data.mapping import offer_file
from honestone.numerics.arrays import Array, Ints, chunks
from honestone.runtime.parts import Output, on_cluster
from honestone_app.errors import UnavailableError, WorkerLostError, is_disk_full
from honestone_workers.cluster import tasks
from honestone_workers.cluster.parcels import Lender, Parcel, unpack
from honestone_workers.cluster.scratch import Bucket, Scratch, scratch_at
from honestone_workers.cluster.tasks import Target

TASK_BYTES = 2**28  # of outputs, which a task holds in memory until it writes them
TASKS_PER_THREAD = 4  # so that a slow task leaves the other threads idle only briefly
RETRIES = 2  # of a task that raises, as it does if the store fails for a moment
WATCH_SECONDS = 1

T = TypeVar("T")
Item = TypeVar("Item")


@contextmanager
def on_dask(address: str, scratch_url: str, patience: float) -> Iterator[None]:
    """`patience` is the longest wait, in seconds, for the scheduler to answer or to have a worker."""
    with _scheduler_errors():
        client = Client(address, timeout=patience, set_as_default=False, name="honestone")
    scratch = scratch_at(scratch_url)
    try:
        with _file_errors("The worker"), closing(Lender(scratch)) as lender:
            scratch.open()
            with on_cluster(DaskCluster(client, scratch, lender, patience)):
                yield
        with suppress(OSError, CancelledError):
            client.run(Bucket.forget_all, scratch_url, on_error="ignore", callback_timeout=patience)
    finally:
        with suppress(OSError, CancelledError):
            client.close(timeout=WATCH_SECONDS)


class DaskCluster:
    def __init__(self, client: Any, scratch: Scratch, lender: Lender, patience: float) -> None:
        self._client, self._scratch, self._lender, self._patience = client, scratch, lender, patience

    def map(self, work: Callable[[Item], T], items: Sequence[Item]) -> Iterator[T]:
        parcel, batch_size = self._parcel(work), math.ceil(len(items) / (TASKS_PER_THREAD * self._threads()))
        batches = [self._parcel(items[batch]) for batch in chunks(len(items), batch_size)]
        for results in self._run(tasks.run_items, [(parcel.content, batch.content) for batch in batches]):
            yield from unpack(results, self._lender.adopt)

    def fill(self, work: Callable[..., None], bounds: Ints, outputs: Sequence[Output]) -> list[Array]:
        parcel, targets = self._parcel(work), self._create(outputs)
        starts = [bounds if output.starts is None else output.starts[bounds] for output in outputs]
        task_count = max(self.parts_for(outputs), TASKS_PER_THREAD * self._threads())
        calls = [
            (parcel.content, targets, range(first, stop), [slice(int(at[first]), int(at[stop])) for at in starts])
            for first, stop in pairwise(_even_cuts(targets, starts, task_count))
        ]
        segments_by_target = zip(*self._run(tasks.fill, calls), strict=True)
        return list(map(self._adopt, targets, map(chain.from_iterable, segments_by_target)))

    def add_up(self, work: Callable[..., None], outputs: Sequence[Output]) -> list[Array]:
        parcel, targets, shares = self._parcel(work), self._create(outputs), self._threads()
        calls = [(parcel.content, targets, share, shares) for share in range(shares)]
        written: set[str] = set().union(*self._run(tasks.add_share, calls))
        sums = [
            (target, block, names)
            for target in targets
            for block in chunks(math.prod(target.shape), tasks.BLOCK_ITEMS)
            if (names := sorted(written & {tasks.block_name(target, block, share) for share in range(shares)}))
        ]
        segments: dict[Target, list[int]] = {target: [] for target in targets}
        for (target, _, names), offset in zip(sums, self._run(tasks.sum_block, sums), strict=True):
            segments[target].append(offset)
            for name in names:
                self._scratch.remove(name)
        return list(map(self._adopt, targets, segments.values()))

    def parts_for(self, outputs: Sequence[Output]) -> int:
        threads, total_bytes = self._threads(), sum(Target.of(output).data_bytes for output in outputs)
        return threads * max(1, math.ceil(total_bytes / TASK_BYTES / threads))

    def _parcel(self, value: object) -> Parcel:
        return Parcel(value, self._lender.place_of)

    def _create(self, outputs: Sequence[Output]) -> list[Target]:
        targets = list(map(Target.of, outputs))
        for target in targets:
            self._scratch.create(target.file)
            self._scratch.write(target.file, 0, target.header)
        return targets

    def _adopt(self, target: Target, segments: Iterable[int]) -> Array:
        file = replace(target.file, segments=(0, *segments))
        array = target.over(self._lender.adopt(file), len(target.header))
        if path := self._scratch.local_path(file):
            offer_file(array, path)
        return array

    def _run(self, task: Callable[..., T], calls: Sequence[tuple[Any, ...]]) -> Iterator[T]:
        """The results, in order."""
        with _scheduler_errors():
            futures = [self._client.submit(task, self._scratch, *call, pure=False, retries=RETRIES) for call in calls]
        futures.reverse()
        while futures:  # each is let go once it is read, or Dask would make it again if its worker died
            yield self._result(futures.pop())

    def _result(self, future: Any) -> Any:
        while True:
            with _scheduler_errors(), suppress(TimeoutError):
                if (error := future.exception(WATCH_SECONDS)) is None:
                    return future.result(self._patience)
                break
            self._threads()  # or this would wait for ever on a cluster that has gone
        if isinstance(error, KilledWorker):
            raise WorkerLostError("One task has ended several Dask workers, which may have too little memory.")
        with _file_errors("A Dask worker"):
            raise error

    def _threads(self) -> int:
        deadline = time.monotonic() + self._patience
        with _scheduler_errors():
            while not (threads := sum(self._client.nthreads(callback_timeout=self._patience).values())):
                if time.monotonic() > deadline:
                    raise UnavailableError("The Dask cluster has no workers.")
                time.sleep(WATCH_SECONDS / 10)
        return threads  # type: ignore[no-any-return]


def _even_cuts(targets: Sequence[Target], starts: Sequence[Ints], task_count: int) -> list[int]:
    """The first part of each task, and then the number of parts, such that tasks write about equally much."""
    part_count = len(starts[0]) - 1
    if part_count <= task_count:
        return list(range(part_count + 1))
    bytes_before = np.sum(
        [at * (target.data_bytes / max(at[-1], 1)) for target, at in zip(targets, starts, strict=True)], axis=0
    )
    cuts = np.searchsorted(bytes_before, np.linspace(0, bytes_before[-1], task_count, endpoint=False))
    return np.union1d(cuts, [part_count]).tolist()  # type: ignore[no-any-return]


@contextmanager
def _file_errors(subject: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if is_disk_full(error):
            raise
        raise UnavailableError(f"{subject} could not use the job's files: {error}") from None


@contextmanager
def _scheduler_errors() -> Iterator[None]:
    try:
        yield
    except (OSError, CancelledError) as error:
        raise UnavailableError(f"The Dask scheduler is not answering ({type(error).__name__}).") from None
