"""Graphs and results in the data folder, which several machines may share as a volume. `files.py` has its layout."""

import os
import secrets
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from honestone.data.names import Names
from honestone.data.storage import MANIFEST, Record, read_folder, sync, write_folder
from honestone_app.errors import NotFoundError, UnavailableError
from honestone_app.store.backend import PAIRED, SECRET, Place

MISSING_MESSAGE = "The data folder is missing. Try again shortly."


class DataFolder:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._graphs = root / "graphs"
        self._scratch = root / "scratch"
        self.secret_file = root / SECRET
        self.moved_file = root / "moved.txt"

    def __str__(self) -> str:
        return f"data folder {self._root}"

    def mark_paired(self, pairing_id: str) -> None:
        self._graphs.mkdir(parents=True, exist_ok=True)
        (self._graphs / f"{PAIRED}{pairing_id}").touch()
        sync(self._graphs, self._root)

    def is_paired(self, pairing_id: str) -> bool:
        return os.access(self._graphs / f"{PAIRED}{pairing_id}", os.F_OK)  # which a broken mount cannot make raise

    def is_writable(self) -> bool:
        return os.access(self._graphs, os.W_OK)

    def check_mounted(self) -> None:
        if not os.access(self._graphs, os.F_OK):
            raise UnavailableError(MISSING_MESSAGE)

    def touch(self) -> None:
        self.check_mounted()
        os.utime(self._graphs)

    def touched_at(self) -> int:
        try:
            return self._graphs.stat().st_mtime_ns
        except OSError:
            raise UnavailableError(MISSING_MESSAGE) from None

    def digest_secret(self) -> str:
        """It is made on first use. Linking a whole file into place gives a race one winner."""
        if not self.secret_file.exists():
            self.check_mounted()
            with tempfile.NamedTemporaryFile("w", dir=self._root) as draft, suppress(FileExistsError):
                print(secrets.token_hex(16), file=draft, flush=True)
                os.link(draft.name, self.secret_file)
            sync(self.secret_file, self._root)
        return self.secret_file.read_text().strip()

    def write(self, place: Place, record: object, ids: Names | None, mark: Place) -> None:
        self.mark(mark)
        write_folder(self.local_folder(place), record, ids)

    def write_once(self, place: Place, record: object, draft: Place, mark: Place) -> None:
        """It is a draft until it is whole, so a crash leaves only that. Renaming fails if another process was first."""
        self.write(draft, record, None, mark)
        self.local_folder(draft).rename(self.local_folder(place))

    def adopt(self, place: Place, folder: Path) -> None:
        (self._graphs / place.graph).mkdir(exist_ok=True)
        folder.rename(self.local_folder(place))
        sync(self._graphs / place.graph, self._graphs)

    def read(self, place: Place, record_type: type[Record], ids: Names | None, is_patient: bool) -> Record:
        try:
            return read_folder(self.local_folder(place), record_type, ids)
        except FileNotFoundError:
            self.check_mounted()
            raise NotFoundError("The graph or result has been deleted, or is missing from the data folder.") from None

    def is_whole(self, place: Place) -> bool:
        return (self.local_folder(place) / MANIFEST).exists()

    def size(self, place: Place) -> int:
        return bytes_in(self.local_folder(place))

    def location(self, place: Place) -> str:
        return str(self.local_folder(place))

    def local_folder(self, place: Place) -> Path:
        return self._root / place.key

    def folders(self, graph_id: str | None) -> list[Place]:
        return self._matching(f"{graph_id or '*'}/*/")

    def remove(self, place: Place) -> None:
        for folder in self.local_folder(place).glob("*/"):  # folders first, so that a graph's marks are removed last
            shutil.rmtree(folder, ignore_errors=True)
        shutil.rmtree(self.local_folder(place), ignore_errors=True)

    def mark(self, place: Place) -> None:
        (self._root / place.key).touch()

    def unmark(self, place: Place) -> None:
        with suppress(OSError):
            (self._root / place.key).unlink()

    def is_marked(self, place: Place) -> bool:
        return (self._root / place.key).exists()

    def marks(self, prefix: str) -> list[Place]:
        return self._matching(f"*/{prefix}*")

    def spill_folder(self, graph_id: str) -> Path:
        return self._graphs / graph_id

    def scratch_url(self, place: Place) -> str:
        return str(self._scratch / place.flat)

    def scratch_folders(self) -> list[Place]:
        return [Place.from_flat(folder.name) for folder in self._scratch.glob("*")]

    def remove_scratch(self, place: Place) -> None:
        shutil.rmtree(self._scratch / place.flat, ignore_errors=True)

    def _matching(self, pattern: str) -> list[Place]:
        return [Place(path.parent.name, path.name) for path in self._graphs.glob(pattern)]


def file_sizes(folder: Path) -> dict[str, int]:
    """By each file's path within the folder."""
    return {path.relative_to(folder).as_posix(): path.stat().st_size for path in folder.rglob("*") if path.is_file()}


def bytes_in(folder: Path) -> int:
    with suppress(FileNotFoundError):  # it is being deleted
        return sum(file_sizes(folder).values())
    return 0
