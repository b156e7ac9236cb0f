"""Copy an object, or the parts in a folder, to this machine. The readers then see files that cannot change."""

import os
import re
from collections.abc import Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Protocol

from pyarrow import fs

from honestone.errors import InputError, TooLargeError
from honestone.readers.files.parts import part_names
from honestone.readers.options import ReadLimits
from honestone.runtime.progress import Progress
from honestone_app.errors import ForbiddenError, UnavailableError
from honestone_app.store.urls import open_url
from honestone_app.uploads.prefixes import OWN_STORE_MESSAGE, Location, check_apart, is_plain_path

THREADS = 8  # a request to a store mostly waits
BLOCK_BYTES = 1 << 23  # each is one request
TIMEOUT_SECONDS = 30
ITSELF = ""  # in a listing, the name of a location that is a single object

_REFUSAL = re.compile(r"ACCESS_DENIED|INVALID_ACCESS_KEY_ID|SIGNATURE_DOES_NOT_MATCH|NO_SUCH_BUCKET|HTTP status 40\d")


class Origin(Protocol):
    """An object or a folder to copy."""

    @property
    def location(self) -> Location: ...

    def sizes(self) -> dict[str, int] | None:
        """The bytes of each file, by its path below the location. None if there is no such location."""

    def open(self, name: str) -> IO[bytes]: ...


@dataclass(frozen=True)
class InBucket:
    location: Location

    def sizes(self) -> dict[str, int] | None:
        store, path = open_url(str(self.location), TIMEOUT_SECONDS)
        if (found := store.get_file_info(path)).type == fs.FileType.NotFound:
            return None
        listed = store.get_file_info(fs.FileSelector(path, allow_not_found=True, recursive=True))
        below = {entry.path.removeprefix(f"{path}/"): entry.size for entry in listed if entry.is_file}
        # Some tools mark a folder with an empty object of its name.
        return {ITSELF: found.size} if found.is_file and (found.size or not below) else below

    def open(self, name: str) -> IO[bytes]:
        store, path = open_url(f"{self.location}/{name}", TIMEOUT_SECONDS)
        return store.open_input_file(path)  # type: ignore[no-any-return]


@dataclass(frozen=True)
class OnDisk:
    """Links are followed only as far as they stay within `prefixes`, and out of `own_stores`."""

    location: Location
    prefixes: Collection[Location]
    own_stores: Collection[Location]

    def sizes(self) -> dict[str, int] | None:
        top = self._followed(self.location.path)
        if not top.is_dir():
            return {ITSELF: top.stat().st_size} if top.is_file() else None
        return dict(self._files_in(top, ""))

    def open(self, name: str) -> IO[bytes]:
        path = self._followed(self.location.path / name)
        file = path.open("rb")
        if self._followed(path) != path or not os.path.samestat(os.fstat(file.fileno()), path.lstat()):
            file.close()  # a link took its place between the check and the opening
            raise _changed_error(self.location, name)
        return file

    def _files_in(self, folder: Path, above: str, parents: tuple[Path, ...] = ()) -> Iterator[tuple[str, int]]:
        for entry in folder.iterdir():
            name = above + entry.name
            path = self._followed(entry, name) if entry.is_symlink() else entry
            if path in (folder, *parents) or not path.exists():
                raise InputError(f"{name!r} is a link that leads nowhere, or in a circle. Remove it.")
            if path.is_dir():
                yield from self._files_in(path, f"{name}/", (folder, *parents))
            elif path.is_file():
                yield name, path.stat().st_size

    def _followed(self, path: Path, name: str | None = None) -> Path:
        real = Location.of_path(path)
        if not any(Location.of_path(prefix.path).holds(real) for prefix in self.prefixes):
            subject = repr(name) if name else "`uri`"
            raise ForbiddenError(f"{subject} is a link that leads out of the prefix that may be imported.")
        check_apart(real, self.own_stores)
        # One folder may have two paths, through a second mount or on a disk that ignores letter case.
        stores = [store.path for store in self.own_stores if store.scheme == "file" and store.path.exists()]
        if any(each.exists() and each.samefile(store) for each in (real.path, *real.path.parents) for store in stores):
            raise ForbiddenError(OWN_STORE_MESSAGE)
        return real.path


def fetch(origin: Origin, folder: Path, limits: ReadLimits, progress: Progress) -> Path:
    """Returns the copy, a file or a folder, which is made in `folder`."""
    progress("fetching")
    with _reading(origin.location):
        sizes = origin.sizes()
    if sizes is None:
        raise InputError(f"There is no object or folder {origin.location}.")
    names = [ITSELF] if sizes.keys() == {ITSELF} else part_names(sizes, "folder")
    if unsafe := next((name for name in names if name != ITSELF and not is_plain_path(name)), None):
        raise InputError(f"The part {unsafe!r} has a name that no file may have. Rename it.")
    if (total := sum(sizes[name] for name in names)) > limits.max_unpacked_bytes:
        raise TooLargeError(
            f"{origin.location} has {total:,} bytes, and the limit is {limits.max_unpacked_bytes:,} "
            "(`max_unpacked_bytes`)."
        )

    copy, copied = folder / "fetched", 0
    pool = ThreadPoolExecutor(THREADS)
    try:
        for size in pool.map(lambda name: _copy(origin, name, sizes[name], copy / name), names):
            copied += size
            progress("fetching", copied / max(total, 1))
    finally:
        pool.shutdown(cancel_futures=True)
    return copy


def _copy(origin: Origin, name: str, size: int, path: Path) -> int:
    path.parent.mkdir(parents=True, exist_ok=True)
    with _reading(origin.location, name):
        source = origin.open(name)
    with source, path.open("wb") as file:
        while file.tell() <= size:
            with _reading(origin.location, name):
                block = source.read(BLOCK_BYTES)
            if not block:
                break
            file.write(block)
        if file.tell() != size:
            raise _changed_error(origin.location, name)
    return size


@contextmanager
def _reading(location: Location, name: str = ITSELF) -> Iterator[None]:
    """Tell a fault of the input, which is final, from an outage, after which the import is tried again."""
    try:
        yield
    except FileNotFoundError:
        raise _changed_error(location, name) from None
    except (OSError, RuntimeError, ValueError) as error:  # the last two are a circle of links and a bad key
        cause = getattr(error, "strerror", None) or str(error)
        message = f"{_shown(location, name)} could not be read: {cause.rstrip('.')}."
        is_final = location.scheme == "file" or not isinstance(error, OSError) or _REFUSAL.search(cause)
        raise (InputError if is_final else UnavailableError)(message) from None


def _changed_error(location: Location, name: str) -> InputError:
    return InputError(f"{_shown(location, name)} changed while it was being read. Import it once it is complete.")


def _shown(location: Location, name: str) -> str:
    return f"{location}/{name}" if name else str(location)
