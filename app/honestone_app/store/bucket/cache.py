"""Copies of the bucket's folders on this machine's disk, which all of its processes share.

cache/<graph>.<name>/                   an entry. Its time is that of its last use
cache/<graph>.<name>/files/             the copy, which is renamed into place once it is whole
cache/<graph>.<name>/files/sizes.json   tells when one of those files has been cut short
cache/<graph>.<name>/partial/           the copy while it is being made

A process holds a shared lock on an entry for as long as it fills it or has it mapped, and eviction passes over locked
entries. The system frees the locks of a process that dies, so a crash leaves nothing that eviction cannot remove.
"""

import errno
import fcntl
import json
import os
import shutil
import time
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

from honestone.data.storage import sync
from honestone_app.errors import UnavailableError
from honestone_app.store.backend import Place
from honestone_app.store.data_folder import file_sizes

SIZES = "sizes.json"
SPARE_BYTES = 2**20  # since a file takes whole blocks
LOCK_POLL_SECONDS = 0.02
MAX_LOCK_TRIES = 100


class Entry:
    """A hold on an entry, which ends with the `with` block or else when nothing refers to this."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.files, self.partial = root / "files", root / "partial"
        self._release = weakref.finalize(self, _release, _hold(root))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._release()

    def version(self) -> int | None:
        """A number that differs for each copy that is made. It is None unless every file has its full size."""
        with suppress(OSError, ValueError):
            sizes = json.loads((self.files / SIZES).read_bytes())
            if all((self.files / name).stat().st_size == size for name, size in sizes.items()):
                return (self.files / SIZES).stat().st_mtime_ns
        return None

    @contextmanager
    def sole_writer(self, wait_seconds: float) -> Iterator[None]:
        deadline = time.monotonic() + wait_seconds
        with (self.root / "writer").open("w") as lock:
            while not _try_lock(lock.fileno()):
                if time.monotonic() > deadline:
                    raise UnavailableError("This is still being fetched from the object store. Try again shortly.")
                time.sleep(LOCK_POLL_SECONDS)
            yield


class Cache:
    def __init__(self, root: Path, max_bytes: int) -> None:
        self._root, self._max_bytes = root, max_bytes
        self._held: dict[int, tuple[Entry, int | None]] = {}  # by the id of the record that is mapped from each

    def folder(self, place: Place) -> Path:
        return self._root / place.flat / "files"

    def hold(self, place: Place) -> Entry:
        return Entry(self._root / place.flat)

    def hold_while(self, record: object, entry: Entry, version: int | None) -> None:
        """Removing a mapped file would do no harm, but it would free no space either."""
        self._held[id(record)] = entry, version
        weakref.finalize(record, self._held.pop, id(record))

    def is_intact(self, record: object) -> bool:
        entry, version = self._held[id(record)]
        return entry.version() == version

    def reserve(self, entry: Entry, sizes: dict[str, int]) -> None:
        """Make room for the files that are about to arrive in `entry.partial`, and count them from now on."""
        needed, cached = sum(sizes.values()), sum(map(_bytes_of, self._entries()))
        disk_bytes = cached + shutil.disk_usage(self._root).free - SPARE_BYTES
        if needed > disk_bytes:  # evicting would only take away what can be served
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        self.trim(min(self._max_bytes, disk_bytes) - needed)
        entry.partial.mkdir()
        (entry.partial / SIZES).write_text(json.dumps(sizes))

    def fill(self, entry: Entry, make_partial: Callable[[], object]) -> None:
        """`make_partial` makes the folder `entry.partial`, which then becomes the entry's copy."""
        for folder in (entry.files, entry.partial):
            shutil.rmtree(folder, ignore_errors=True)
        try:
            make_partial()
            sizes = {name: size for name, size in file_sizes(entry.partial).items() if name != SIZES}
            (entry.partial / SIZES).write_text(json.dumps(sizes))
            sync(*map(entry.partial.joinpath, sizes))  # or a loss of power could leave zeros of the right length
            entry.partial.rename(entry.files)
        finally:
            shutil.rmtree(entry.partial, ignore_errors=True)
        self.trim()

    def note_use(self, place: Place) -> None:
        _note_use(self._root / place.flat)

    def places(self) -> list[Place]:
        return [Place.from_flat(root.name) for root in self._entries()]

    def discard(self, place: Place) -> None:
        """Even if it is in use, since a mapping outlives its file."""
        for root in self._root.glob(place.flat if place.name else f"{place.flat}*"):
            shutil.rmtree(root, ignore_errors=True)

    def trim(self, max_bytes: int | None = None) -> bool:
        """Evict what crashes left, then the entries that were used longest ago. False if too many are in use."""
        max_bytes = self._max_bytes if max_bytes is None else max_bytes
        sizes = {root: _bytes_of(root) for root in sorted(self._entries(), key=_last_use)}
        for root in [root for root in sizes if not (root / "files").exists()]:
            if _evict(root, unless_filled=True):
                del sizes[root]
        total = sum(sizes.values())
        for root, size in sizes.items():
            if total > max_bytes and _evict(root):
                total -= size
        return total <= max_bytes

    def _entries(self) -> Iterator[Path]:
        return self._root.glob("*.*/")  # which leaves out a volume's `lost+found`


def _hold(root: Path) -> int:
    """Lock an entry's folder, and make it anew if it is evicted meanwhile."""
    for _ in range(MAX_LOCK_TRIES):
        with suppress(FileNotFoundError, FileExistsError):
            root.mkdir(parents=True, exist_ok=True)
            descriptor = os.open(root, os.O_RDONLY)
            fcntl.flock(descriptor, fcntl.LOCK_SH)
            if _is_at(descriptor, root):
                _note_use(descriptor)
                return descriptor
            os.close(descriptor)
    raise UnavailableError("The data folder's `cache` is not a folder that can be used.")


def _release(descriptor: int) -> None:
    _note_use(descriptor)
    os.close(descriptor)


def _note_use(entry: int | Path) -> None:
    with suppress(OSError):
        os.utime(entry, ns=(time.time_ns(),) * 2)  # the file system's own clock is too coarse to order uses


def _evict(root: Path, unless_filled: bool = False) -> bool:
    """Whether the entry is gone."""
    try:
        descriptor = os.open(root, os.O_RDONLY)
    except FileNotFoundError:
        return True
    try:
        is_free = _try_lock(descriptor) and _is_at(descriptor, root)
        if not is_free or (unless_filled and (root / "files").exists()):
            return False
        shutil.rmtree(root, ignore_errors=True)
        return True
    finally:
        os.close(descriptor)


def _try_lock(descriptor: int) -> bool:
    with suppress(BlockingIOError):
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        return True
    return False


def _is_at(descriptor: int, root: Path) -> bool:
    with suppress(FileNotFoundError):
        return os.path.samestat(os.fstat(descriptor), root.stat())
    return False


def _last_use(root: Path) -> int:
    with suppress(FileNotFoundError):
        return root.stat().st_mtime_ns
    return 0


def _bytes_of(root: Path) -> int:
    for folder in ("files", "partial"):
        with suppress(OSError, ValueError):
            return int(sum(json.loads((root / folder / SIZES).read_bytes()).values()))
    return 0
