"""Open a `.npy` file as an array that holds no file descriptor, and may be larger than the machine's memory.

The mapping is copy-on-write, because numba would compile every kernel a second time for read-only arrays. NumPy's own
keeps a descriptor open for each array, and has Linux reserve memory for a copy of the whole file. Python's `mmap` can
avoid both only from 3.13 on, so this calls the C library's.
"""

import ctypes
import math
import os
import sys
import threading
import weakref
from pathlib import Path
from typing import BinaryIO

import numpy as np

from honestone.numerics.arrays import Array

# NumPy reads a header with `ast`, which in Python 3.11 can raise SystemError if two threads use it at once.
_header_lock = threading.Lock()
_spare_files: dict[int, Path] = {}  # by the `id` of their arrays


def open_array(path: Path) -> Array:
    """The array stays readable if its file is deleted or replaced. Changes to it never reach the file."""
    with path.open("rb") as file:
        np.lib.format.read_magic(file)
        with _header_lock:
            shape, is_fortran, dtype = np.lib.format.read_array_header_1_0(file)
        header_bytes = file.tell()
        values = np.frombuffer(_bytes_of(file), dtype, math.prod(shape), header_bytes)
    return values.reshape(shape, order="F" if is_fortran else "C")


def map_file(path: Path) -> Array:
    """All of its bytes, in the same way."""
    with path.open("rb") as file:
        return _bytes_of(file)


def offer_file(array: Array, path: Path) -> None:
    """Say that a temporary `.npy` file holds this array, which will not change. Storing the array may then keep it."""
    _spare_files[id(array)] = path
    weakref.finalize(array, _spare_files.pop, id(array))


def spare_file(array: Array) -> Path | None:
    return _spare_files.get(id(array))


def mapped_file(array: Array) -> Path | None:
    """The file of an array that is all of a mapping's bytes, and not a view of them."""
    return getattr(array.base, "mapped_path", None)


if sys.platform == "win32":

    def _bytes_of(file: BinaryIO) -> Array:
        """Read, since Windows can neither delete a mapped file nor move its folder."""
        file.seek(0)
        return np.fromfile(file, np.uint8)

else:
    import mmap

    os.register_at_fork(
        before=_header_lock.acquire, after_in_parent=_header_lock.release, after_in_child=_header_lock.release
    )

    MAP_NORESERVE = 0x4000 if sys.platform == "linux" else 0  # macOS reserves nothing anyway
    _MAP_FAILED = ctypes.c_void_p(-1).value

    _libc = ctypes.CDLL(None, use_errno=True)
    _libc.mmap.argtypes = ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int, ctypes.c_int, ctypes.c_int, ctypes.c_int64
    _libc.mmap.restype = ctypes.c_void_p
    _libc.munmap.argtypes = ctypes.c_void_p, ctypes.c_size_t

    class _Mapping:
        """Every array over the mapping refers to this, so the file is unmapped with the last of them."""

        def __init__(self, address: int, size: int, path: Path) -> None:
            self.mapped_path = path
            self.__array_interface__ = {"version": 3, "typestr": "|u1", "shape": (size,), "data": (address, False)}
            weakref.finalize(self, _libc.munmap, address, size).atexit = False  # a thread may still be reading then

    def _bytes_of(file: BinaryIO) -> Array:
        size = os.fstat(file.fileno()).st_size
        access, flags = mmap.PROT_READ | mmap.PROT_WRITE, mmap.MAP_PRIVATE | MAP_NORESERVE
        address = _libc.mmap(None, size, access, flags, file.fileno(), 0)
        if address == _MAP_FAILED:
            raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()), file.name)
        return np.asarray(_Mapping(address, size, Path(file.name)))
