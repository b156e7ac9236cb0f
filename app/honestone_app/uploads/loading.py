"""Parse uploads in child processes, where no file can stall the API or use up its memory."""

import multiprocessing
import tempfile
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from sqlalchemy.exc import OperationalError

from honestone.errors import InputError, TooLargeError
from honestone.readers.load import load_pairs
from honestone.readers.parsed import Loaded
from honestone_app.child import Child, Died, Report
from honestone_app.errors import UnavailableError
from honestone_app.store import Store
from honestone_app.store.files import Files

STOPPED = "The service stopped while it was reading the file. Upload it again."


@dataclass(frozen=True)
class Upload:
    graph_id: str
    name: str
    read: Callable[[], Loaded]  # sent to the child, so it must pickle


class Loader:
    def __init__(self, store: Store, at_once: int) -> None:
        self._store, self._threads = store, ThreadPoolExecutor(at_once)
        self._loading: set[str] = set()
        self._stopping = False

    def start(self) -> None:
        """Children are forked from a server that has the readers imported, and none of the API's threads."""
        multiprocessing.set_forkserver_preload(["honestone_app.cli", __name__, "honestone_app.uploads.preload"])
        self.preview(Upload("start", "", partial(load_pairs, [("a", "b")])))

    def stop(self) -> None:
        self._stopping = True
        self._threads.shutdown()

    def load(self, upload: Upload) -> Future[None]:
        """For a graph that is recorded as loading. It ends ready or failed."""
        self._loading.add(upload.graph_id)
        return self._threads.submit(self._load, upload)

    def preview(self, upload: Upload) -> Future[dict[str, Any]]:
        return self._threads.submit(self._preview, upload)

    def beat(self) -> None:
        """Say that these uploads are in hand, and drop those that have been deleted."""
        self._loading -= {graph_id for graph_id in list(self._loading) if not self._store.graphs.beat(graph_id)}

    def _load(self, upload: Upload) -> None:
        try:
            self._store.graphs.publish(upload.graph_id, self._parse(upload, keep=True))
        except Exception as error:
            self._store.files.remove_upload(upload.graph_id)  # first, in case it has filled the disk
            with suppress(OperationalError):  # then its silence fails it later
                self._store.graphs.fail(upload.graph_id, _cause(error))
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
        with Child("forkserver", partial(_read, upload, self._store.files, keep)) as child:
            while (outcome := child.wait(0.2)) is None:
                if self._stopping or (keep and upload.graph_id not in self._loading):
                    raise UnavailableError(STOPPED if self._stopping else "The graph was deleted while it was loading.")
        if isinstance(outcome, Died):
            raise TooLargeError(f"The file could not be read. {outcome.cause}")
        if isinstance(outcome, Exception):
            raise outcome
        return outcome


def _cause(error: Exception) -> str:
    if isinstance(error, InputError | UnavailableError):
        return str(error)
    return f"The graph could not be stored: {getattr(error, 'strerror', None) or type(error).__name__}."


def _read(upload: Upload, files: Files, keep: bool, report: Report) -> dict[str, Any] | Exception:
    try:
        tempfile.tempdir = str(files.upload_folder(upload.graph_id))  # so that even a kill leaves nothing elsewhere
        loaded = upload.read()
        if not keep:
            return loaded.report.model_dump() | {"first_edges": loaded.first_edges}
        files.write_graph(upload.graph_id, loaded.graph)
        return loaded.report.model_dump()
    except (InputError, OSError) as error:
        return error
    except MemoryError:
        return TooLargeError("There is not enough memory to read the file.")
