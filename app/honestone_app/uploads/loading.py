"""Parse uploads in child processes, where no file can stall the API or use up its memory."""

import multiprocessing
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy.exc import OperationalError

from honestone.errors import HonestoneError, TooLargeError
from honestone.readers.load import load_pairs
from honestone.readers.parsed import Loaded
from honestone_app.child import Child, Died
from honestone_app.errors import DiskFullError, OutOfMemoryError, UnavailableError, UnexpectedError, is_disk_full
from honestone_app.store import Store
from honestone_app.uploads.parsing import Read, guarded, parse

STOPPED_MESSAGE = "The service stopped while it was reading the file. Upload it again."
STOP_CHECK_SECONDS = 0.2


@dataclass(frozen=True)
class Upload:
    graph_id: str
    name: str | None  # a version with none takes its parent's
    read: Callable[[], Loaded]  # sent to the child, so it must pickle
    parent_id: str | None = None  # a user's text, which the catalogue must know before `read` is called


class Loader:
    def __init__(self, store: Store, max_parallel: int) -> None:
        self._store = store
        self._threads = ThreadPoolExecutor(max_parallel)  # each waits for one child
        self._loading: set[str] = set()
        self._stopping = False

    def start(self) -> None:
        """Start the fork server. Its children have the readers imported already, and none of the API's threads."""
        multiprocessing.set_forkserver_preload(["honestone_app.uploads.preload"])
        self.preview(Upload("start", "", partial(load_pairs, [("a", "b")])))  # the first child starts the server

    def stop(self) -> None:
        self._stopping = True
        self._threads.shutdown()

    def load(self, upload: Upload) -> Future[None]:
        """Parse and store a graph that the catalogue has as loading. It ends as ready or failed."""
        self._loading.add(upload.graph_id)
        return self._threads.submit(self._load, upload)

    def preview(self, upload: Upload) -> Future[dict[str, Any]]:
        return self._threads.submit(self._preview, upload)

    def read_in_child(self, read: Callable[[], Read], scratch: Path) -> Future[Read]:
        """For anything else that opens a user's file."""
        return self._threads.submit(self._in_child, read, scratch)

    @contextmanager
    def beating_for(self, graph_id: str) -> Iterator[None]:
        """For a loading graph that the caller works on itself."""
        self._loading.add(graph_id)
        try:
            yield
        finally:
            self._loading.discard(graph_id)

    def beat(self) -> None:
        """Send a heartbeat for each graph that is loading. Dropping one that has been deleted stops its child."""
        for graph_id in list(self._loading):
            if not self._store.graphs.beat(graph_id):
                self._loading.discard(graph_id)

    def _load(self, upload: Upload) -> None:
        try:
            self._store.graphs.publish(upload.graph_id, self._parse(upload, keep=True))
        except Exception as error:
            self._store.files.remove_upload(upload.graph_id)  # first, in case it has filled the disk
            with suppress(OperationalError):  # recovery will fail the graph when its heartbeats stop
                self._store.graphs.fail(upload.graph_id, _recorded_error(error))
            raise
        finally:
            self._loading.discard(upload.graph_id)
            self._store.files.remove_upload(upload.graph_id)

    def _preview(self, upload: Upload) -> dict[str, Any]:
        try:
            return self._parse(upload, keep=False)
        finally:
            self._store.files.remove_upload(upload.graph_id)

    def _parse(self, upload: Upload, keep: bool) -> dict[str, Any]:
        scratch = self._store.files.upload_folder(upload.graph_id)
        destination = self._store.files.new_graph_folder(upload.graph_id) if keep else None
        # The child reads the parent's folder, which stays on this machine's disk for as long as this is open.
        _parent = upload.parent_id and self._store.files.read_graph(upload.parent_id)
        return self._in_child(partial(parse, upload.read, destination), scratch, upload.graph_id if keep else None)

    def _in_child(self, read: Callable[[], Read], scratch: Path, loading_graph: str | None = None) -> Read:
        with Child("forkserver", partial(guarded, read, scratch)) as child:
            while (outcome := child.wait(STOP_CHECK_SECONDS)) is None:
                if self._stopping:
                    raise UnavailableError(STOPPED_MESSAGE)
                if loading_graph and loading_graph not in self._loading:
                    raise UnavailableError("The graph was deleted while it was loading.")
        if isinstance(outcome, Died):
            error_class = OutOfMemoryError if outcome.was_killed else TooLargeError
            raise error_class(f"The file could not be read. {outcome.cause}")
        if isinstance(outcome, Exception):
            raise outcome
        return outcome


def _recorded_error(error: Exception) -> HonestoneError:
    if isinstance(error, HonestoneError):
        return error
    message = f"The graph could not be stored: {getattr(error, 'strerror', None) or type(error).__name__}."
    return DiskFullError(message) if is_disk_full(error) else UnexpectedError(message)
