"""The memory that a computation may use, and where it puts arrays that do not fit."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import IO

import numpy as np

from honestone.numerics.arrays import Array
from honestone.runtime.machine import memory_bytes

_folder: ContextVar[Path | None] = ContextVar("folder", default=None)
_memory: ContextVar[int | None] = ContextVar("memory", default=None)


@contextmanager
def workspace(folder: Path, memory: int) -> Iterator[None]:
    """In place of the system's temporary folder and all of its memory."""
    folder_before, memory_before = _folder.set(folder), _memory.set(memory)
    try:
        yield
    finally:
        _folder.reset(folder_before)
        _memory.reset(memory_before)


def available_bytes() -> int:
    return _memory.get() or memory_bytes()


def spilled(array: Array) -> Array:
    return written(lambda file: file.write(array.data)).view(array.dtype).reshape(array.shape)


def written(write: Callable[[IO[bytes]], object]) -> Array:
    """Bytes in a nameless file, which the system may page out, and which not even a kill leaves behind."""
    with tempfile.TemporaryFile(dir=_folder.get()) as file:
        write(file)
        file.flush()
        return np.asarray(np.memmap(file, np.uint8, "r+"))
