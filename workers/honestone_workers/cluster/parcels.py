"""Pickle work for another process, with each large array as a reference to a scratch file, and each kernel by name."""

import hashlib
import io
import pickle
import weakref
import zlib
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple

import cloudpickle
import numpy as np
from numba.core.dispatcher import Dispatcher

import honestone
from honestone.data.mapping import mapped_file
from honestone.numerics.arrays import CACHE_LINE, Array
from honestone_app.errors import UnavailableError
from honestone_workers.cluster.scratch import File, Scratch

MAX_INLINE_BYTES = 2**18


class Place(NamedTuple):
    """Where a block of memory is in a file."""

    file: File
    offset: int


class _View(NamedTuple):
    place: Place
    shape: tuple[int, ...]
    strides: tuple[int, ...]
    dtype: np.dtype[Any]


class Lender:
    """The files of the job's own process. Each is written at most once, and is deleted when its memory is freed."""

    def __init__(self, scratch: Scratch) -> None:
        self._scratch = scratch
        self._mapped: dict[int, Place] = {}  # by the `id` of an array that is no view, as are the next
        self._copied: dict[tuple[int, int], Place] = {}  # and by its checksum, since it may change
        self._finalizers: list[weakref.finalize[..., Any]] = []

    def adopt(self, file: File) -> Array:
        """The bytes of a file that workers have written."""
        content = self._scratch.fetch(file)
        self._keep(self._mapped, id(_owner(content)), _owner(content), Place(file, 0))
        return content

    def place_of(self, owner: Array) -> Place:
        if place := self._mapped.get(id(owner)):
            return place
        if path := mapped_file(owner):
            if file := self._scratch.reaching(path, owner.nbytes):
                return Place(file, 0)
            return self._keep(self._mapped, id(owner), owner, store(self._scratch, owner))
        key = id(owner), zlib.crc32(_bytes_of(owner).data)
        return self._copied.get(key) or self._keep(self._copied, key, owner, store(self._scratch, owner))

    def close(self) -> None:
        """The files that are left go with the folder."""
        for finalizer in self._finalizers:
            finalizer.detach()

    def _keep(self, places: dict[Any, Place], key: object, owner: Array, place: Place) -> Place:
        def delete() -> None:
            self._scratch.delete(places.pop(key).file)

        places[key] = place
        self._finalizers.append(weakref.finalize(owner, delete))
        return place


def store(scratch: Scratch, owner: Array) -> Place:
    """Copy an array to a new file, at the same place in a cache line."""
    offset = owner.ctypes.data % CACHE_LINE
    file = File(offset + owner.nbytes)
    scratch.create(file)
    scratch.write(file, offset, _bytes_of(owner))
    return Place(replace(file, segments=(offset,)), offset)


class Parcel:
    """It keeps its arrays alive, and so their files."""

    def __init__(self, value: object, place_of: Callable[[Array], Place]) -> None:
        stream = io.BytesIO()
        stream.write(_code_digest())
        pickler = _Pickler(stream, place_of)
        pickler.dump(value)
        self.content, self._owners = stream.getvalue(), pickler.owners


def unpack(content: bytes, bytes_of: Callable[[File], Array]) -> Any:
    stream = io.BytesIO(content)
    if stream.read(len(_code_digest())) != _code_digest():
        raise UnavailableError("A Dask worker has another version of honestone than the job's worker. Make them alike.")
    return _Unpickler(stream, bytes_of).load()


@cache
def _code_digest() -> bytes:
    """A parcel has only part of its code. With another release's for the rest, it could be wrong and not fail."""
    sources = sorted(Path(honestone.__file__).parent.rglob("*.py"))
    return hashlib.sha256(b"".join(map(Path.read_bytes, sources))).digest()


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, stream: io.BytesIO, place_of: Callable[[Array], Place]) -> None:
        super().__init__(stream, pickle.HIGHEST_PROTOCOL)
        self._place_of = place_of
        self.owners: dict[int, tuple[Array, Place]] = {}

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, Dispatcher):  # numba would send its code, to be compiled with no cache
            return resolve_name, (f"{value.py_func.__module__}:{value.py_func.__name__}",)
        return super().reducer_override(value)

    def persistent_id(self, value: Any) -> _View | None:
        if not isinstance(value, np.ndarray) or value.nbytes <= MAX_INLINE_BYTES or value.dtype.hasobject:
            return None
        if not _owner(value).flags.forc:
            value = value.copy()
        owner = _owner(value)
        if id(owner) not in self.owners:
            self.owners[id(owner)] = owner, self._place_of(owner)
        file, offset = self.owners[id(owner)][1]
        place = Place(file, offset + value.ctypes.data - owner.ctypes.data)
        return _View(place, value.shape, value.strides, value.dtype)


class _Unpickler(pickle.Unpickler):
    def __init__(self, stream: io.BytesIO, bytes_of: Callable[[File], Array]) -> None:
        super().__init__(stream)
        self._bytes_of = bytes_of
        self._files: dict[File, Array] = {}

    def persistent_load(self, view: _View) -> Array:
        file, offset = view.place
        if file not in self._files:
            self._files[file] = self._bytes_of(file)
        return np.ndarray(view.shape, view.dtype, self._files[file], offset, view.strides)


def _owner(array: Array) -> Array:
    """The array that this one is a view of."""
    while isinstance(array.base, np.ndarray):
        array = array.base
    return array


def _bytes_of(owner: Array) -> Array:
    return owner.ravel("K").view(np.uint8)
