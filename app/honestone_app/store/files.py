"""The data folder. Nothing else knows its paths.

catalogue.sqlite
digest.secret                           keys the digests in stitch results, unless a setting does
uploads/<graph>/                        files as they arrive, until they are parsed
graphs/paired.<id>                      marks this folder as a catalogue's own
graphs/<graph>/graph/                   the graph
graphs/<graph>/counts/                  its motif counts, if they were slow to make; safe to delete
graphs/<graph>/<job>.<attempt>/         what one attempt at a job wrote
graphs/<graph>/draft.<job>.<attempt>    marks that as not yet published, so that recovery may clear it
graphs/<graph>/deleting[.<job>]         marks a graph or job that is being deleted, so that recovery can finish

Marks are empty files, for which even a full disk has room.
"""

import os
import secrets
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from honestone.data.graph import Graph
from honestone.data.names import Names
from honestone.data.result import Result
from honestone.data.storage import MANIFEST, Record, read_folder, sync, write_folder
from honestone.motifs.census import Census
from honestone_app.errors import NotFoundError, UnavailableError

MISSING_MESSAGE = "The data folder is missing. Try again shortly."


class Attempt(NamedTuple):
    """Names the files of one attempt at a job."""

    graph: str
    job: str
    number: int


class Files:
    def __init__(self, root: Path) -> None:
        self._root = root.resolve()
        self._secret = self._root / "digest.secret"
        self._graphs = self._root / "graphs"
        self._uploads = self._root / "uploads"

    def __str__(self) -> str:
        return str(self._root)

    def place_for_catalogue(self) -> Path:
        self._root.mkdir(parents=True, exist_ok=True)
        return self._root / "catalogue.sqlite"

    def mark_paired(self, pairing_id: str) -> None:
        self._graphs.mkdir(parents=True, exist_ok=True)
        (self._graphs / f"paired.{pairing_id}").touch()
        sync(self._graphs, self._root)

    def is_paired(self, pairing_id: str) -> bool:
        return os.access(self._graphs / f"paired.{pairing_id}", os.F_OK)  # which a broken mount cannot make raise

    def is_writable(self) -> bool:
        return os.access(self._graphs, os.W_OK)

    def announce_change(self) -> None:
        """Tell every API process to empty its `ResultCache`. Call this just before committing the change."""
        self._check_present()
        os.utime(self._graphs)

    def last_change(self) -> int:
        """A number that changes with each announcement."""
        try:
            return self._graphs.stat().st_mtime_ns
        except OSError:
            raise UnavailableError(MISSING_MESSAGE) from None

    def digest_secret(self) -> str:
        """It is made on first use. Linking a whole file into place gives a race one winner."""
        if not self._secret.exists():
            self._check_present()
            with tempfile.NamedTemporaryFile("w", dir=self._secret.parent) as draft, suppress(FileExistsError):
                print(secrets.token_hex(16), file=draft, flush=True)
                os.link(draft.name, self._secret)
            sync(self._secret, self._secret.parent)
        return self._secret.read_text().strip()

    def upload_folder(self, graph_id: str) -> Path:
        self._check_present()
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

    def graph_ids(self) -> set[str]:
        return {folder.parent.name for folder in self._graphs.glob("*/graph")}

    def read_graph(self, graph_id: str) -> Graph:
        return self._read(self.graph_folder(graph_id), Graph)

    def remove_graph(self, graph_id: str) -> None:
        for folder in (self._graphs / graph_id).glob("*/"):  # folders first, so that `deleting` is removed last
            shutil.rmtree(folder, ignore_errors=True)
        shutil.rmtree(self._graphs / graph_id, ignore_errors=True)

    def spill_folder(self, graph_id: str) -> Path:
        return self._graphs / graph_id

    def read_counts(self, graph_id: str) -> Census | None:
        with suppress(FileNotFoundError):
            return read_folder(self._graphs / graph_id / "counts", Census)
        return None

    def write_counts(self, attempt: Attempt, counts: Census) -> None:
        """Under the attempt's name until they are whole, so that a crash leaves nothing that is not cleared."""
        with suppress(OSError):  # the disk is full, or another job was first
            self._write_draft(attempt, counts)
            self._folder(attempt).rename(self._graphs / attempt.graph / "counts")
        self.remove_attempt(attempt)

    def write_result(self, attempt: Attempt, result: Result, ids: Names) -> None:
        """`ids` are the graph's node ids. The result refers to them, and stores no copy."""
        self._write_draft(attempt, result, ids)

    def read_result(self, attempt: Attempt, result_type: type[Result], ids: Names) -> Result:
        return self._read(self._folder(attempt), result_type, ids)

    def attempts(self, graph_id: str = "*", job_id: str = "job_*") -> list[Attempt]:
        """Those that have a folder."""
        return self._attempts_named("", graph_id, job_id)

    def marked_drafts(self) -> list[Attempt]:
        return self._attempts_named("draft.", "*", "job_*")

    def is_draft(self, attempt: Attempt) -> bool:
        """Whether no catalogue has published these files."""
        return self._draft_mark(attempt).exists() or not (self._folder(attempt) / MANIFEST).exists()

    def unmark_draft(self, attempt: Attempt) -> None:
        _remove_mark(self._draft_mark(attempt))

    def remove_attempt(self, attempt: Attempt) -> None:
        shutil.rmtree(self._folder(attempt), ignore_errors=True)
        self.unmark_draft(attempt)

    def remove_job(self, graph_id: str, job_id: str) -> None:
        for attempt in self.attempts(graph_id, job_id):
            self.remove_attempt(attempt)
        self.unmark_deleting(graph_id, job_id)

    def mark_deleting(self, graph_id: str, job_id: str | None = None) -> None:
        with suppress(OSError):  # nothing must stand in the way of deleting
            self._deleting_mark(graph_id, job_id).touch()

    def unmark_deleting(self, graph_id: str, job_id: str | None = None) -> None:
        _remove_mark(self._deleting_mark(graph_id, job_id))

    def marked_deleting(self) -> list[tuple[str, str | None]]:
        """The graph of each mark, and its job if it has one."""
        return [(mark.parent.name, mark.suffix[1:] or None) for mark in self._graphs.glob("*/deleting*")]

    def location_and_bytes(self, owner: str | Attempt) -> tuple[str, int]:
        """Of an attempt's files, or of all of a graph's."""
        folder = self._folder(owner) if isinstance(owner, Attempt) else self._graphs / owner
        return str(folder), _bytes_in(folder)

    def graph_bytes(self, graph_id: str) -> int:
        """Without its results and its motif counts."""
        return _bytes_in(self.graph_folder(graph_id))

    def result_bytes(self, attempt: Attempt) -> int:
        return _bytes_in(self._folder(attempt))

    def upload_bytes(self, graph_id: str) -> int:
        return _bytes_in(self._uploads / graph_id)

    def _folder(self, attempt: Attempt) -> Path:
        return self._graphs / attempt.graph / f"{attempt.job}.{attempt.number}"

    def _draft_mark(self, attempt: Attempt) -> Path:
        return self._graphs / attempt.graph / f"draft.{attempt.job}.{attempt.number}"

    def _deleting_mark(self, graph_id: str, job_id: str | None) -> Path:
        return self._graphs / graph_id / (f"deleting.{job_id}" if job_id else "deleting")

    def _attempts_named(self, prefix: str, graph_id: str, job_id: str) -> list[Attempt]:
        return [
            Attempt(path.parent.name, path.stem.removeprefix(prefix), int(path.suffix[1:]))
            for path in self._graphs.glob(f"{graph_id}/{prefix}{job_id}.*")
            if path.suffix[1:].isdecimal()
        ]

    def _write_draft(self, attempt: Attempt, record: object, ids: Names | None = None) -> None:
        self._draft_mark(attempt).touch()
        write_folder(self._folder(attempt), record, ids)

    def _read(self, folder: Path, record_type: type[Record], ids: Names | None = None) -> Record:
        try:
            return read_folder(folder, record_type, ids)
        except FileNotFoundError:
            self._check_present()
            raise NotFoundError("The graph or result has been deleted, or is missing from the data folder.") from None

    def _check_present(self) -> None:
        if not os.access(self._graphs, os.F_OK):
            raise UnavailableError(MISSING_MESSAGE)


def _bytes_in(folder: Path) -> int:
    with suppress(FileNotFoundError):  # it is being deleted
        return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    return 0


def _remove_mark(mark: Path) -> None:
    with suppress(OSError):  # recovery removes it later
        mark.unlink()
