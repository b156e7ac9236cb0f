"""The files of graphs and results, in the data folder or in a bucket. Nothing outside `store/` knows which, or where.

catalogue.sqlite
digest.secret                           keys the digests in stitch results, unless a setting does
uploads/<graph>/                        files as they arrive, until they are parsed
imports/<graph>.<job>.<attempt>/        what an import has fetched; see `import_files.py`
scratch/<graph>.<job>.<attempt>/        the temporary files that an attempt shares with other machines
graphs/paired.<id>                      marks this folder as a catalogue's own
graphs/<graph>/graph/                   the graph
graphs/<graph>/counts/                  its motif counts, if they were slow to make; safe to delete
graphs/<graph>/<job>.<attempt>/         what one attempt at a job wrote
graphs/<graph>/draft.<job>.<attempt>    marks that as not yet published, so that recovery may clear it
graphs/<graph>/deleting[.<job>]         marks a graph or job that is being deleted, so that recovery can finish

Marks are empty files, for which even a full disk has room. `bucket/backend.py` says how a bucket differs.
"""

import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from honestone.data.graph import Graph
from honestone.data.names import Names
from honestone.data.result import Result
from honestone.data.storage import write_folder
from honestone.motifs.census import Census
from honestone_app.errors import BucketError, BucketUnreachableError, NotFoundError
from honestone_app.store.backend import COUNTS, GRAPH, Backend, Place
from honestone_app.store.data_folder import DataFolder, bytes_in
from honestone_app.store.import_files import ImportFiles

if TYPE_CHECKING:
    from honestone_app.store.bucket.backend import Bucket

DRAFT, DELETING = "draft.", "deleting"


class Attempt(NamedTuple):
    """Names the files of one attempt at a job."""

    graph: str
    job: str
    number: int

    @property
    def place(self) -> Place:
        return Place(self.graph, f"{self.job}.{self.number}")


class Files:
    """A read that `is_patient` is for a job: it waits out another process's download, and a bucket's short outage."""

    def __init__(self, root: Path, bucket: "Bucket | None" = None) -> None:
        self._root = root.resolve()
        self._uploads = self._root / "uploads"
        self.folder, self.bucket = DataFolder(self._root), bucket
        self._backend: Backend = bucket or self.folder
        self.imports = ImportFiles(self._backend, self._root)

    def __str__(self) -> str:
        """Such as `data folder /srv/data`."""
        return str(self._backend)

    @property
    def setting(self) -> str:
        """The variable that says where the files are."""
        return "HONESTONE_STORE_URL" if self.bucket else "HONESTONE_DATA"

    @property
    def may_download(self) -> bool:
        """Whether opening a graph or a result may be slow."""
        return self.bucket is not None

    def place_for_catalogue(self) -> Path:
        self._root.mkdir(parents=True, exist_ok=True)
        return self._root / "catalogue.sqlite"

    def mark_paired(self, pairing_id: str) -> None:
        self._backend.mark_paired(pairing_id)

    def is_paired(self, pairing_id: str) -> bool:
        return self._backend.is_paired(pairing_id)

    def is_writable(self) -> bool:
        return self._backend.is_writable()

    def digest_secret(self) -> str:
        return self._backend.digest_secret()

    def upload_folder(self, graph_id: str) -> Path:
        """On this machine's disk, whatever holds the graphs."""
        self._backend.check_mounted()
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
        return self.upload_folder(graph_id) / GRAPH

    def write_graph(self, graph_id: str, graph: Graph) -> None:
        write_folder(self.new_graph_folder(graph_id), graph)

    def adopt_graph(self, graph_id: str) -> None:
        """With a bucket, this takes as long as sending the graph does."""
        self._backend.adopt(Place(graph_id, GRAPH), self._uploads / graph_id / GRAPH)

    def graph_folder(self, graph_id: str) -> Path:
        """On this machine's disk. The files are sure to be there only while a caller keeps what `read_graph` gave."""
        return self._backend.local_folder(Place(graph_id, GRAPH))

    def graph_ids(self) -> set[str]:
        return {place.graph for place in self._backend.folders(None) if place.name == GRAPH}

    def has_graph(self, graph_id: str) -> bool:
        return self._backend.is_whole(Place(graph_id, GRAPH))

    def read_graph(self, graph_id: str, is_patient: bool = False) -> Graph:
        return self._backend.read(Place(graph_id, GRAPH), Graph, None, is_patient)

    def remove_graph(self, graph_id: str) -> None:
        with suppress(BucketError):  # the mark stays, and recovery tries again
            self._backend.remove(Place(graph_id))

    def spill_folder(self, graph_id: str) -> Path:
        """On this machine's disk, for temporary files that have no name."""
        return self._backend.spill_folder(graph_id)

    def scratch_url(self, attempt: Attempt) -> str:
        """A folder for an attempt's temporary files, which `pyarrow.fs.FileSystem.from_uri` opens on any machine.

        It is an absolute path or an `s3://` URL with a query. It may not exist yet, and is cleared with the attempt.
        """
        return self._backend.scratch_url(attempt.place)

    def attempts_with_scratch(self) -> list[Attempt]:
        return _attempts_among(self._backend.scratch_folders())

    def remove_scratch(self, attempt: Attempt) -> None:
        self._backend.remove_scratch(attempt.place)

    def read_counts(self, graph_id: str) -> Census | None:
        with suppress(NotFoundError):
            return self._backend.read(Place(graph_id, COUNTS), Census, None, is_patient=True)
        return None

    def write_counts(self, attempt: Attempt, counts: Census) -> None:
        with suppress(OSError, BucketError):  # there is no room, or another job was first
            self._backend.write_once(Place(attempt.graph, COUNTS), counts, attempt.place, _draft_mark(attempt))
        self.remove_attempt(attempt)

    def write_result(self, attempt: Attempt, result: Result, ids: Names) -> None:
        """`ids` are the graph's node ids. The result refers to them, and stores no copy."""
        self._backend.write(attempt.place, result, ids, _draft_mark(attempt))

    def read_result(self, attempt: Attempt, result_type: type[Result], ids: Names, is_patient: bool = False) -> Result:
        return self._backend.read(attempt.place, result_type, ids, is_patient)

    def is_intact(self, opened: Graph | Result) -> bool:
        """False if it is mapped from a cached copy that has since been cut short or replaced."""
        return self.bucket is None or self.bucket.cache.is_intact(opened)

    def attempts(self, graph_id: str | None = None, job_id: str | None = None) -> list[Attempt]:
        """Those that have a folder."""
        attempts = _attempts_among(self._backend.folders(graph_id))
        return [attempt for attempt in attempts if job_id in (None, attempt.job)]

    def marked_drafts(self) -> list[Attempt]:
        marks = self._backend.marks(DRAFT)
        return _attempts_among(Place(mark.graph, mark.name.removeprefix(DRAFT)) for mark in marks)

    def possible_drafts(self) -> list[Attempt]:
        """A whole bucket is too slow to list often, and only a data folder has drafts from before there were marks."""
        return self.marked_drafts() if self.bucket else self.attempts()

    def is_draft(self, attempt: Attempt) -> bool:
        """Whether no catalogue has published these files."""
        return self._backend.is_marked(_draft_mark(attempt)) or not self._backend.is_whole(attempt.place)

    def unmark_draft(self, attempt: Attempt) -> None:
        self._backend.unmark(_draft_mark(attempt))

    def remove_attempt(self, attempt: Attempt) -> None:
        with suppress(BucketError):
            if self.bucket and not self.has_graph(attempt.graph):  # it takes files even for a graph that is deleted
                self._backend.remove(Place(attempt.graph, COUNTS))
            self._remove_attempt(attempt)

    def remove_job(self, graph_id: str, job_id: str) -> None:
        with suppress(BucketError):
            for attempt in self.attempts(graph_id, job_id):
                self._remove_attempt(attempt)
            self.unmark_deleting(graph_id, job_id)

    def mark_deleting(self, graph_id: str, job_id: str | None = None) -> None:
        """A lack of room must not stand in the way of deleting. An outage does, or the files would stay for good."""
        try:
            self._backend.mark(_deleting_mark(graph_id, job_id))
        except BucketUnreachableError:
            raise
        except (OSError, BucketError):
            pass

    def unmark_deleting(self, graph_id: str, job_id: str | None = None) -> None:
        self._backend.unmark(_deleting_mark(graph_id, job_id))

    def marked_deleting(self) -> list[tuple[str, str | None]]:
        """The graph of each mark, and its job if it has one."""
        return [(mark.graph, mark.name.partition(".")[2] or None) for mark in self._backend.marks(DELETING)]

    def location_and_bytes(self, owner: str | Attempt) -> tuple[str, int]:
        """Of an attempt's files, or of all of a graph's."""
        place = owner.place if isinstance(owner, Attempt) else Place(owner)
        return self._backend.location(place), self._backend.size(place)

    def graph_bytes(self, graph_id: str) -> int:
        """Without its results and its motif counts."""
        return self._backend.size(Place(graph_id, GRAPH))

    def result_bytes(self, attempt: Attempt) -> int:
        return self._backend.size(attempt.place)

    def upload_bytes(self, graph_id: str) -> int:
        return bytes_in(self._uploads / graph_id)

    def _remove_attempt(self, attempt: Attempt) -> None:
        self._backend.remove(attempt.place)
        self.unmark_draft(attempt)


def _draft_mark(attempt: Attempt) -> Place:
    return Place(attempt.graph, DRAFT + attempt.place.name)


def _deleting_mark(graph_id: str, job_id: str | None) -> Place:
    return Place(graph_id, f"{DELETING}.{job_id}" if job_id else DELETING)


def _attempts_among(places: Iterable[Place]) -> list[Attempt]:
    named = ((place.graph, *place.name.partition(".")[::2]) for place in places)
    return [
        Attempt(graph, job, int(number))
        for graph, job, number in named
        if job.startswith("job_") and number.isdecimal()
    ]
