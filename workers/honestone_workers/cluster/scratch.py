"""The temporary files of one attempt, which its own process and every Dask worker can reach.

A file is written in segments, each by one task, and is then mapped by whoever reads it. What no segment covers is zero.
"""

import secrets
import shutil
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import lru_cache, partial
from pathlib import Path
from typing import IO, Any, ClassVar

from pyarrow import fs

from honestone.data.mapping import map_file
from honestone.numerics.arrays import Array
from honestone.runtime.spill import mapped_temporary_file

MARKER = "open"  # exists until the folder is cleared
COPY_BYTES = 2**25


@dataclass(frozen=True)
class File:
    size: int
    name: str = field(default_factory=partial(secrets.token_hex, 8))
    segments: tuple[int, ...] = ()  # where each starts. They are not found by a listing, which could miss one


class Scratch(ABC):
    """It is sent to the workers, so it holds nothing but its URL."""

    def __init__(self, url: str) -> None:
        self._url = url

    @abstractmethod
    def create(self, file: File) -> None:
        """Before any segment is written."""

    @abstractmethod
    def write(self, file: File, offset: int, content: Array | bytes) -> None: ...

    @abstractmethod
    def fetch(self, file: File) -> Array:
        """All of its bytes, mapped."""

    @abstractmethod
    def delete(self, file: File) -> None: ...

    def fetch_cached(self, file: File) -> Array:
        """For a worker, whose later tasks may read it too."""
        return self.fetch(file)

    def local_path(self, file: File) -> Path | None:
        return None

    def reaching(self, path: Path, size: int) -> File | None:
        """A file of this machine, if the workers can map it where it is."""
        return None

    def open(self) -> None:
        filesystem, folder = _opened(self._url)
        filesystem.create_dir(folder)
        self.put(MARKER, b"")

    def check_open(self) -> None:
        """A task can outlive its job, and must then leave nothing behind."""
        filesystem, folder = _opened(self._url)
        if not filesystem.get_file_info(f"{folder}/{MARKER}").is_file:
            raise FileNotFoundError(f"{folder} is gone, or is not shared with this Dask worker")

    def put(self, name: str, content: Array | bytes) -> None:
        """A whole object. One whose name ends in `.lz4` is compressed."""
        filesystem, folder = _opened(self._url)
        with filesystem.open_output_stream(f"{folder}/{name}") as stream:
            stream.write(memoryview(content))  # type: ignore[arg-type]

    @contextmanager
    def reading(self, name: str) -> Iterator[Any]:
        filesystem, folder = _opened(self._url)
        with filesystem.open_input_stream(f"{folder}/{name}") as stream:
            yield stream

    def remove(self, name: str) -> None:
        """What is not removed now goes with the folder."""
        filesystem, folder = _opened(self._url)
        with suppress(OSError):
            filesystem.delete_file(f"{folder}/{name}")


class SharedFolder(Scratch):
    """Segments are written with `write`. Through a mapping, a network file system would let one page undo another."""

    def create(self, file: File) -> None:
        with self.local_path(file).open("xb") as stream:
            stream.truncate(file.size)

    def write(self, file: File, offset: int, content: Array | bytes) -> None:
        with self.local_path(file).open("r+b") as stream:
            stream.seek(offset)
            stream.write(content)  # type: ignore[arg-type]

    def fetch(self, file: File) -> Array:
        return map_file(self.local_path(file))

    def delete(self, file: File) -> None:
        self.remove(file.name)

    def local_path(self, file: File) -> Path:
        return Path(self._url, file.name)

    def reaching(self, path: Path, size: int) -> File:
        return File(size, str(path))


class Bucket(Scratch):
    """Each segment is an object. A process joins them in a local file with no name, which its later tasks reuse."""

    _joined: ClassVar[dict[tuple[str, File], Array]] = {}
    _joining: ClassVar = threading.Lock()

    def create(self, file: File) -> None:
        """There is nothing to make."""

    def write(self, file: File, offset: int, content: Array | bytes) -> None:
        self.put(f"{file.name}.{offset}", content)

    def fetch_cached(self, file: File) -> Array:
        with self._joining:
            if (self._url, file) not in self._joined:
                self._forget_deleted()
                self._joined[self._url, file] = self.fetch(file)
            return self._joined[self._url, file]

    def fetch(self, file: File) -> Array:
        def join(local: IO[bytes]) -> None:
            local.truncate(file.size)
            for offset in file.segments:
                local.seek(offset)
                with self.reading(f"{file.name}.{offset}") as stream:
                    shutil.copyfileobj(stream, local, COPY_BYTES)

        return mapped_temporary_file(join)

    def delete(self, file: File) -> None:
        for offset in file.segments:
            self.remove(f"{file.name}.{offset}")

    @classmethod
    def _forget_deleted(cls) -> None:
        """Nobody else would free the copies of a job that was killed."""
        for url, file in list(cls._joined):
            filesystem, folder = _opened(url)
            if not filesystem.get_file_info(f"{folder}/{file.name}.{file.segments[0]}").is_file:
                cls._joined.pop((url, file), None)

    @classmethod
    def forget_all(cls, url: str) -> None:
        for key in [key for key in list(cls._joined) if key[0] == url]:
            cls._joined.pop(key, None)


def scratch_at(url: str) -> Scratch:
    return SharedFolder(url) if Path(url).is_absolute() else Bucket(url)


@lru_cache(16)
def _opened(url: str) -> tuple[Any, str]:
    return fs.FileSystem.from_uri(url)  # type: ignore[no-any-return]
