"""The data folder. Nothing else knows its paths.

catalogue.sqlite
digest.secret                      keys the digests in stitch results, unless a setting does
uploads/<graph>/                   files as they arrive, until they are parsed
graphs/<graph>/graph/              the graph
graphs/<graph>/counts/             its motif counts, if they were slow to make; safe to delete
graphs/<graph>/<job>.<attempt>/    what one attempt at a job wrote
graphs/<graph>/deleting            marks a graph that is being deleted, so that recovery can finish after a crash
"""

import os
import secrets
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from honestone.data.graph import Graph
from honestone.data.names import Names
from honestone.data.result import Result
from honestone.data.storage import Record, read_folder, sync, write_folder
from honestone.motifs.census import Census
from honestone_app.errors import NotFoundError


class Files:
    def __init__(self, root: Path) -> None:
        root = root.resolve()
        self.catalogue = root / "catalogue.sqlite"
        self._secret = root / "digest.secret"
        self._graphs = root / "graphs"
        self._uploads = root / "uploads"
        self._graphs.mkdir(parents=True, exist_ok=True)

    def announce_change(self) -> None:
        """Tell every API process to empty its `ResultCache`. Call this before committing the change."""
        os.utime(self._graphs)

    def last_change(self) -> int:
        """A number that changes with each announcement."""
        return self._graphs.stat().st_mtime_ns

    def digest_secret(self) -> str:
        """It is made on first use. Linking a whole file into place gives a race one winner."""
        if not self._secret.exists():
            with tempfile.NamedTemporaryFile("w", dir=self._secret.parent) as draft, suppress(FileExistsError):
                print(secrets.token_hex(16), file=draft, flush=True)
                os.link(draft.name, self._secret)
            sync(self._secret, self._secret.parent)
        return self._secret.read_text().strip()

    def upload_folder(self, graph_id: str) -> Path:
        (self._uploads / graph_id).mkdir(parents=True, exist_ok=True)
        return self._uploads / graph_id

    def remove_upload(self, graph_id: str) -> None:
        shutil.rmtree(self._uploads / graph_id, ignore_errors=True)

    def uploads_idle_for(self, seconds: float) -> Iterator[str]:
        for folder in self._uploads.glob("*"):
            with suppress(FileNotFoundError):
                last_written = max(path.stat().st_mtime for path in (folder, *folder.iterdir()))
                if time.time() - last_written > seconds:
                    yield folder.name

    def new_graph_folder(self, graph_id: str) -> Path:
        """Where a graph is written, within its upload's folder. `adopt_graph` then moves it into place."""
        return self.upload_folder(graph_id) / "graph"

    def write_graph(self, graph_id: str, graph: Graph) -> None:
        write_folder(self.new_graph_folder(graph_id), graph)

    def adopt_graph(self, graph_id: str) -> None:
        (self._graphs / graph_id).mkdir()
        (self._uploads / graph_id / "graph").rename(self.graph_folder(graph_id))
        sync(self._graphs / graph_id, self._graphs)

    def graph_folder(self, graph_id: str) -> Path:
        return self._graphs / graph_id / "graph"

    def read_graph(self, graph_id: str) -> Graph:
        return _read(self.graph_folder(graph_id), Graph)

    def spill_folder(self, graph_id: str) -> Path:
        return self._graphs / graph_id

    def read_counts(self, graph_id: str) -> Census | None:
        with suppress(FileNotFoundError):
            return read_folder(self._graphs / graph_id / "counts", Census)
        return None

    def write_counts(self, graph_id: str, job_id: str, attempt: int, counts: Census) -> None:
        """Under the attempt's name until they are whole, so that a crash leaves nothing that is not cleared."""
        folder = self._graphs / graph_id / f"{job_id}.{attempt}"
        with suppress(OSError):  # the disk is full, or another job was first
            write_folder(folder, counts)
            folder.rename(folder.with_name("counts"))
        self.remove_results(graph_id, job_id, attempt)

    def mark_deleting(self, graph_id: str) -> None:
        with suppress(OSError):  # a full disk must not stand in the way of deleting
            (self._graphs / graph_id / "deleting").touch()

    def unmark_deleting(self, graph_id: str) -> None:
        (self._graphs / graph_id / "deleting").unlink(missing_ok=True)

    def marked_deleting(self) -> list[str]:
        return [mark.parent.name for mark in self._graphs.glob("*/deleting")]

    def remove_graph(self, graph_id: str) -> None:
        for folder in (self._graphs / graph_id).glob("*/"):  # folders first, so that `deleting` is removed last
            shutil.rmtree(folder, ignore_errors=True)
        shutil.rmtree(self._graphs / graph_id, ignore_errors=True)

    def write_result(self, graph_id: str, job_id: str, attempt: int, result: Result, ids: Names) -> None:
        """`ids` are the graph's node ids. The result refers to them, and stores no copy."""
        write_folder(self._graphs / graph_id / f"{job_id}.{attempt}", result, ids)

    def read_result(self, graph_id: str, job_id: str, attempt: int, result_type: type[Result], ids: Names) -> Result:
        return _read(self._graphs / graph_id / f"{job_id}.{attempt}", result_type, ids)

    def attempts(self) -> list[tuple[str, str, int]]:
        """The graph, job and attempt of every result's folder."""
        return [(path.parent.name, path.stem, int(path.suffix[1:])) for path in self._graphs.glob("*/job_*.[0-9]*")]

    def remove_results(self, graph_id: str, job_id: str, attempt: int | None = None) -> None:
        """Remove one attempt's files, or by default every attempt's."""
        for folder in (self._graphs / graph_id).glob(f"{job_id}.{attempt or '*'}"):
            shutil.rmtree(folder, ignore_errors=True)


def _read(folder: Path, record_type: type[Record], ids: Names | None = None) -> Record:
    try:
        return read_folder(folder, record_type, ids)
    except FileNotFoundError:
        raise NotFoundError("The graph or result has been deleted.") from None
