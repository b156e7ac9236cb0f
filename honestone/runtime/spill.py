"""A computation's memory budget, and temporary files for the arrays that do not fit in it."""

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
    """Within the block, spill to `folder` with a budget of `memory` bytes.

    Outside any block, the system's temporary folder and all of the machine's memory are used.
    """
    folder_token, memory_token = _folder.set(folder), _memory.set(memory)
    try:
        yield
    finally:
        _folder.reset(folder_token)
        _memory.reset(memory_token)


def available_bytes() -> int:
    return _memory.get() or memory_bytes()


def spilled(array: Array) -> Array:
    """A copy of a contiguous array that is backed by a temporary file, so that the system can page it out."""
    return mapped_temporary_file(lambda file: file.write(array.data)).view(array.dtype).reshape(array.shape)


def scratch_folder() -> tempfile.TemporaryDirectory[str]:
    # Windows cannot delete a file that a failed parser still has open, and that must not hide the parser's error.
    return tempfile.TemporaryDirectory(prefix="honestone-", dir=_folder.get(), ignore_cleanup_errors=True)


def temporary_file() -> IO[bytes]:
    return tempfile.TemporaryFile(dir=_folder.get())


def mapped_temporary_file(write: Callable[[IO[bytes]], object]) -> Array:
    """Call `write` with a temporary file, and return the bytes that it wrote as a memory-mapped array.

    The file has no name, so it disappears with the array, even if the process is killed.
    """
    with temporary_file() as file:
        write(file)
        file.flush()
        return np.asarray(np.memmap(file, np.uint8, "r+"))
