"""Graphs and results in a bucket. The data folder then holds only a cache, uploads and temporary files.

The bucket has the layout in `files.py`, except that a mark is `marks/<graph>.<mark>`. Recovery can then find every mark
without listing every result. Nothing in a bucket can be renamed, so a folder is whole once it has its manifest, which
is sent last.
"""

import math
import os
import secrets
import shutil
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

from honestone.data.names import Names
from honestone.data.storage import MANIFEST, Record, read_folder, write_folder
from honestone_app.errors import BucketError, BucketUnreachableError, NotFoundError, is_disk_full
from honestone_app.store.backend import COUNTS, PAIRED, SECRET, Place
from honestone_app.store.bucket import requests
from honestone_app.store.bucket.cache import SIZES, Cache, Entry
from honestone_app.store.bucket.client import Client
from honestone_app.store.data_folder import file_sizes

MISSING_MESSAGE = "The graph or result has been deleted, or is missing from the object store."


class Bucket:
    def __init__(self, client: Client, root: Path, max_cache_bytes: int) -> None:
        self._client, self._root = client, root
        self._send = client.send
        self.cache = Cache(root / "cache", max_cache_bytes)

    def __str__(self) -> str:
        return f"object store {self._client.url}"

    def mark_paired(self, pairing_id: str) -> None:
        self._send(requests.put, f"graphs/{PAIRED}{pairing_id}", b"")

    def is_paired(self, pairing_id: str) -> bool:
        return self._send(requests.exists, f"graphs/{PAIRED}{pairing_id}")

    def pairing_ids(self) -> set[str]:
        return {name.removeprefix(PAIRED) for name in self._send(requests.names, "graphs") if name.startswith(PAIRED)}

    def is_writable(self) -> bool:
        """Of the data folder. Only a write could tell of the bucket."""
        with suppress(OSError):
            self._root.mkdir(parents=True, exist_ok=True)
        return os.access(self._root, os.W_OK)

    def check_mounted(self) -> None:
        """Whatever the data folder lacks can be made or fetched again."""

    def has_digest_secret(self) -> bool:
        return self._send(requests.exists, SECRET)

    def set_digest_secret(self, secret: str | None = None) -> None:
        """Not every store has a conditional write, so the caller must be the only writer."""
        self._send(requests.put, SECRET, f"{secret or secrets.token_hex(16)}\n".encode())

    def digest_secret(self) -> str:
        try:
            return self._send(requests.get, SECRET).decode().strip()
        except FileNotFoundError:
            raise BucketError(f"The {self} has lost its {SECRET}. Restore it, or restart the service.") from None

    def write(self, place: Place, record: object, ids: Names | None, mark: Place) -> None:
        self._client.patiently(partial(self.mark, mark))
        self._store(place, partial(write_folder, record=record, ids=ids))

    def write_once(self, place: Place, record: object, draft: Place, mark: Place) -> None:
        """Writers that race send the same bytes. What a crash leaves has no manifest, and the next one completes it."""
        if not self.is_whole(place):
            self._store(place, partial(write_folder, record=record))

    def adopt(self, place: Place, folder: Path) -> None:
        self._send(requests.exists, f"{place.key}/{MANIFEST}")  # if the store is down already, say so at once
        self._store(place, partial(shutil.copytree, folder, copy_function=os.link))

    def send_folder(self, place: Place, folder: Path) -> None:
        """Send the files, see that they have all arrived, and then send the manifest."""
        sizes = {name: size for name, size in file_sizes(folder).items() if name not in (MANIFEST, SIZES)}

        def lacking() -> list[str]:
            stored = self._send(requests.sizes, place.key)
            return [name for name, size in sizes.items() if stored.get(name) != size]

        def send(names: list[str]) -> None:
            self._send(requests.upload, place.key, folder, names)
            if lacking():
                raise BucketUnreachableError(f"The {self} has lost files of {place.key} as they were sent.")
            self._send(requests.upload, place.key, folder, [MANIFEST])

        try:
            send(list(sizes))
        except BucketUnreachableError:
            self._client.patiently(lambda: send(lacking()))

    def has_copy_of(self, place: Place, folder: Path) -> bool:
        return file_sizes(folder).items() <= self._send(requests.sizes, place.key).items()

    def read(self, place: Place, record_type: type[Record], ids: Names | None, is_patient: bool) -> Record:
        """A copy that is cached and whole takes no request."""
        unreadable = None
        for _ in range(2):  # the cached copy may be at fault, but not a fresh one
            with ExitStack() as stack, suppress(FileNotFoundError, EOFError, ValueError):
                entry = stack.enter_context(self.cache.hold(place))
                if entry.version() in (None, unreadable):
                    self._fetch(place, entry, unreadable, is_patient)
                version = unreadable = entry.version()
                record = read_folder(entry.files, record_type, ids)
                self.cache.hold_while(record, entry, version)
                stack.pop_all()
                return record
        self.cache.discard(place)
        if place.name == COUNTS:
            self.remove(place)  # so that they are counted and kept again
        if not self.is_whole(place):
            raise NotFoundError(MISSING_MESSAGE)
        raise BucketError(f"The files in {self.location(place)} are damaged. Restore them, or make them again.")

    def is_whole(self, place: Place) -> bool:
        return self._send(requests.exists, f"{place.key}/{MANIFEST}")

    def size(self, place: Place) -> int:
        return sum(self._send(requests.sizes, place.key).values())

    def location(self, place: Place) -> str:
        return f"{self._client.url}/{place.key}"

    def local_folder(self, place: Place) -> Path:
        return self.cache.folder(place)

    def folders(self, graph_id: str | None) -> list[Place]:
        """Those of all graphs take a listing of the whole bucket."""
        if graph_id:
            return [Place(graph_id, name) for name in self._send(requests.names, Place(graph_id).key)]
        paths = (key.split("/") for key in self._send(requests.sizes, "graphs"))
        return sorted({Place(*path[:2]) for path in paths if len(path) > 2})

    def remove(self, place: Place) -> None:
        self.cache.discard(place)
        self._send(requests.delete_folder, place.key)
        if not place.name:  # a graph's marks go last
            for mark in self.marks(""):
                if mark.graph == place.graph:
                    self.unmark(mark)

    def mark(self, place: Place) -> None:
        self._send(requests.put, f"marks/{place.flat}", b"")

    def unmark(self, place: Place) -> None:
        with suppress(BucketError):
            self._send(requests.delete, f"marks/{place.flat}")

    def is_marked(self, place: Place) -> bool:
        return self._send(requests.exists, f"marks/{place.flat}")

    def marks(self, prefix: str) -> list[Place]:
        marks = map(Place.from_flat, self._send(requests.names, "marks"))
        return [mark for mark in marks if mark.name.startswith(prefix)]

    def spill_folder(self, graph_id: str) -> Path:
        self._root.mkdir(parents=True, exist_ok=True)
        return self._root

    def scratch_url(self, place: Place) -> str:
        return self._client.portable_url(f"scratch/{place.flat}")

    def scratch_folders(self) -> list[Place]:
        return list(map(Place.from_flat, self._send(requests.names, "scratch")))

    def remove_scratch(self, place: Place) -> None:
        with suppress(BucketError):
            self._send(requests.delete_folder, f"scratch/{place.flat}")

    def _store(self, place: Place, make: Callable[[Path], object]) -> None:
        """The folder is made in the cache and sent from there, so this machine need never fetch it."""

        def make_and_send() -> None:
            make(entry.partial)
            self.send_folder(place, entry.partial)

        with self.cache.hold(place) as entry, entry.sole_writer(math.inf):
            try:
                self.cache.fill(entry, make_and_send)
            except OSError as error:
                if not is_disk_full(error):
                    raise
                self.cache.trim(max_bytes=0)  # its size was not known, and copies can be fetched again
                self.cache.fill(entry, make_and_send)

    def _fetch(self, place: Place, entry: Entry, unreadable: int | None, is_patient: bool) -> None:
        """One process downloads, while any others that need the same folder wait."""
        fill = partial(self.cache.fill, entry, partial(self._download, place, entry))
        with entry.sole_writer(math.inf if is_patient else self._client.timeout):
            if entry.version() not in (None, unreadable):
                return
            if is_patient:
                self._client.patiently(fill)
            else:
                fill()

    def _download(self, place: Place, entry: Entry) -> None:
        sizes = self._send(requests.sizes, place.key)
        if MANIFEST not in sizes:
            if place.name != COUNTS and not self.pairing_ids():
                raise BucketError(f"The {self} is missing or empty. Try again shortly.")
            raise NotFoundError(MISSING_MESSAGE)
        # A key, unlike a file's name, could lead out of the cache.
        sizes = {name: size for name, size in sizes.items() if ".." not in name.split("/") and name[0] != "/"}
        self.cache.reserve(entry, sizes)
        self._send(requests.download, place.key, entry.partial, sizes)
