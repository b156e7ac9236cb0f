"""The files of an import.

imports/<graph>.<job>.<attempt>/    on the worker's own disk: what an attempt has fetched, and its temporary files
graphs/<graph>/tables/              the form's other files, which wait here so that any machine's worker can read them
"""

import filecmp
import shutil
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from honestone.data.graph import Graph
from honestone.data.storage import write_folder
from honestone.errors import InputError
from honestone.numerics.arrays import Array
from honestone_app.errors import BucketError
from honestone_app.store.backend import GRAPH, TABLES, Backend, Place


@dataclass(frozen=True)
class _Tables:
    contents: dict[str, Array]  # the bytes of each file, by its name in the form


class ImportFiles:
    """An attempt is named by its place."""

    def __init__(self, backend: Backend, root: Path) -> None:
        self._backend, self._root = backend, root / "imports"

    def folder(self, attempt: Place) -> Path:
        self._backend.check_mounted()
        (self._root / attempt.flat).mkdir(parents=True, exist_ok=True)
        return self._root / attempt.flat

    def attempts(self) -> list[Place]:
        """Those that have a folder on this machine."""
        return [Place.from_flat(folder.name) for folder in self._root.glob("*")]

    def remove_folder(self, attempt: Place) -> None:
        shutil.rmtree(self._root / attempt.flat, ignore_errors=True)

    def write_tables(self, graph_id: str, tables: Mapping[str, Path], upload_folder: Path) -> None:
        write_folder(upload_folder / TABLES, _Tables({part: _bytes_of(path) for part, path in tables.items()}))
        self._backend.adopt(Place(graph_id, TABLES), upload_folder / TABLES)

    def copy_tables(self, attempt: Place) -> dict[str, Path]:
        tables = self._backend.read(Place(attempt.graph, TABLES), _Tables, None, is_patient=True)
        copies = {part: self.folder(attempt) / part for part in tables.contents}
        for part, content in tables.contents.items():
            copies[part].write_bytes(content.data)
        return copies

    def remove_tables(self, graph_id: str) -> None:
        with suppress(BucketError):  # they go with the graph
            self._backend.remove(Place(graph_id, TABLES))

    def write_graph(self, attempt: Place, graph: Graph) -> None:
        """A graph that is in place is never replaced, since it may be ready by now. It must equal this one."""
        place, draft = Place(attempt.graph, GRAPH), self.folder(attempt) / GRAPH
        write_folder(draft, graph)
        if not self._backend.is_whole(place):
            self._backend.adopt(place, draft)
            return
        names = [path.name for path in draft.iterdir()]
        earlier = self._backend.read(place, Graph, None, is_patient=True)  # which keeps its files on this machine
        equal, _, _ = filecmp.cmpfiles(draft, self._backend.local_folder(place), names, shallow=False)
        del earlier
        if equal != names:
            raise InputError("The input changed between two attempts to read it. Import it once it is complete.")


def _bytes_of(path: Path) -> Array:
    return np.memmap(path, np.uint8, "r") if path.stat().st_size else np.empty(0, np.uint8)
