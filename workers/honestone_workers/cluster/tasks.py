"""What a Dask worker runs. It needs no settings: each task says where its scratch folder is."""

import io
import math
import mmap
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numba
import numpy as np
from distributed import get_worker

from honestone.data.mapping import MAP_NORESERVE
from honestone.numerics.arrays import Array, chunks
from honestone.runtime.machine import memory_bytes
from honestone.runtime.parts import Output
from honestone.runtime.spill import mapped_temporary_file, workspace
from honestone.runtime.threads import one_blas_thread
from honestone_workers.cluster.parcels import Parcel, store, unpack
from honestone_workers.cluster.scratch import File, Scratch

BLOCK_ITEMS = 2**22  # of a share's sums, in one object


class Target(NamedTuple):
    """An output, as a `.npy` file."""

    shape: tuple[int, ...]
    dtype: np.dtype[Any]
    axis: int
    file: File

    @classmethod
    def of(cls, output: Output) -> "Target":
        shape, dtype = tuple(map(int, output.shape)), np.dtype(output.dtype)
        return cls(shape, dtype, output.axis, File(len(_header(shape, dtype)) + math.prod(shape) * dtype.itemsize))

    @property
    def header(self) -> bytes:
        return _header(self.shape, self.dtype)

    @property
    def data_bytes(self) -> int:
        return self.file.size - len(self.header)

    def byte_ranges(self, span: slice) -> list[slice]:
        """Those of the data that a range along the axis covers."""
        step, length = math.prod(self.shape[self.axis + 1 :]) * self.dtype.itemsize, self.shape[self.axis]
        starts = (row * length for row in range(math.prod(self.shape[: self.axis])))
        return [slice((start + span.start) * step, (start + span.stop) * step) for start in starts]

    def over(self, memory: Any, offset: int = 0) -> Array:
        return np.ndarray(self.shape, self.dtype, memory, offset)


def run_items(scratch: Scratch, work: bytes, items: bytes) -> bytes:
    with _task(scratch, work) as function:
        results = list(map(function, unpack(items, scratch.fetch_cached)))
    scratch.check_open()
    return Parcel(results, partial(store, scratch)).content


def fill(
    scratch: Scratch, work: bytes, targets: Sequence[Target], parts: range, spans: Sequence[slice]
) -> list[list[int]]:
    """`spans` are what these parts may write of each target. Returns the segments that were written to each."""
    memories = [_lazy_zeros(target.data_bytes) for target in targets]
    with _task(scratch, work) as function:
        for part in parts:
            function(part, *map(Target.over, targets, memories))
    scratch.check_open()
    return list(map(partial(_write, scratch), targets, memories, spans))


def add_share(scratch: Scratch, work: bytes, targets: Sequence[Target], share: int, shares: int) -> set[str]:
    """Returns the blocks that are not all zeros. A share may add anywhere, so its sums are kept in local files."""
    with _task(scratch, work) as function:
        memories = [mapped_temporary_file(partial(_extend, size=target.file.size)) for target in targets]
        arrays = list(map(Target.over, targets, memories))
        function(share, shares, *arrays)
    scratch.check_open()
    written = set()
    for target, array in zip(targets, arrays, strict=True):
        for block in chunks(array.size, BLOCK_ITEMS):
            if _has_any(values := array.reshape(-1)[block]):
                scratch.put(name := block_name(target, block, share), values)
                written.add(name)
    return written


def sum_block(scratch: Scratch, target: Target, block: slice, names: Sequence[str]) -> int:
    """Returns where its segment starts."""
    total = np.zeros(block.stop - block.start, target.dtype)
    for name in names:
        with scratch.reading(name) as stream:
            total += np.frombuffer(stream.read_buffer(total.nbytes), target.dtype)
    scratch.check_open()
    offset: int = len(target.header) + block.start * total.itemsize
    scratch.write(target.file, offset, total)
    return offset


def block_name(target: Target, block: slice, share: int) -> str:
    return f"{target.file.name}.{block.start}.{share}.lz4"


@contextmanager
def _task(scratch: Scratch, work: bytes) -> Iterator[Callable[..., Any]]:
    """Dask gives each task a thread, so a task starts no more."""
    scratch.check_open()
    numba.set_num_threads(1)
    with workspace(Path(get_worker().local_directory), memory_bytes()):
        function = unpack(work, scratch.fetch_cached)  # first, since it may load another BLAS
        with one_blas_thread():
            yield function


def _write(scratch: Scratch, target: Target, memory: Array, span: slice) -> list[int]:
    filled = [part for part in target.byte_ranges(span) if _has_any(memory[part])]
    for part in filled:
        scratch.write(target.file, len(target.header) + part.start, memory[part])
    return [len(target.header) + part.start for part in filled]


def _has_any(values: Array) -> bool:
    """Unlike `any`, it stops early."""
    return any(values[piece].max() or values[piece].min() for piece in chunks(len(values), 2**18))


def _lazy_zeros(size: int) -> Array:
    """Only the pages that are written take memory, so it may be larger than the machine's."""
    memory = mmap.mmap(-1, max(size, 1), mmap.MAP_PRIVATE | MAP_NORESERVE)
    if hasattr(mmap, "MADV_HUGEPAGE"):
        memory.madvise(mmap.MADV_HUGEPAGE)
    return np.frombuffer(memory, np.uint8)


def _extend(file: Any, size: int) -> None:
    file.truncate(size)


def _header(shape: tuple[int, ...], dtype: np.dtype[Any]) -> bytes:
    stream = io.BytesIO()
    fields = {"descr": np.lib.format.dtype_to_descr(dtype), "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(stream, fields)
    return stream.getvalue()
