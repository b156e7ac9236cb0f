"""A tree of arrays, records and JSON values as a folder: a `.npy` file per array, and a manifest that names them.

Nothing is pickled. The names of the records and of their fields are part of the format.
"""

import json
import os
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields
from pathlib import Path
from typing import Any

import numpy as np

from honestone.data.graph import Features, Graph, Labels
from honestone.data.names import Names
from honestone.data.result import Result
from honestone.data.tables import Coded
from honestone.data.weblog import Log
from honestone.errors import NewerFormatError
from honestone.search.index import VectorIndex

FORMAT = 1
MANIFEST = "manifest.json"
RECORDS = {record.__name__: record for record in (Coded, Features, Graph, Labels, Log, Names, Result, VectorIndex)}


def write_folder(folder: Path, tree: Any, ids: Names | None = None) -> None:
    """Returns once everything is on disk. `ids` are stored elsewhere, so they are only referred to."""
    folder.mkdir()
    arrays: dict[str, np.ndarray] = {}
    manifest = json.dumps({"format": FORMAT, "content": _described(tree, "", ids, arrays)}, allow_nan=False)
    with ThreadPoolExecutor(2) as pool:  # one array is copied while another waits for the disk
        list(pool.map(_save, map(folder.joinpath, arrays), arrays.values()))
    (folder / MANIFEST).write_text(manifest)
    sync(folder / MANIFEST, folder, folder.parent)


def read_folder(folder: Path, ids: Names | None = None) -> Any:
    """Arrays are memory-mapped, and stay readable even if the folder is then deleted."""
    manifest = json.loads((folder / MANIFEST).read_text())
    if manifest["format"] > FORMAT:
        raise NewerFormatError("This was stored by a newer release of honestone. Upgrade to read it.")

    def read(entry: Any) -> Any:
        if not isinstance(entry, dict):
            return entry
        if "$ids" in entry:
            return ids
        if "$array" in entry:
            # Copy-on-write, because numba would compile every kernel a second time for read-only arrays.
            return np.asarray(np.load(folder / Path(entry["$array"]).name, mmap_mode="c"))
        record = RECORDS[entry.pop("$record")] if "$record" in entry else dict
        return record(**{name.removeprefix("$"): read(child) for name, child in entry.items()})

    return read(manifest["content"])


def sync(*paths: Path) -> None:
    for path in paths:
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _described(value: Any, key: str, ids: Names | None, arrays: dict[str, np.ndarray]) -> Any:
    """A value as the manifest holds it. Its arrays are added to `arrays`, under the names of their files."""
    if ids is not None and value is ids:
        return {"$ids": True}
    if type(value) in RECORDS.values():
        own = {field.name: _described(getattr(value, field.name), field.name, ids, arrays) for field in fields(value)}
        return {"$record": type(value).__name__, **own}
    if isinstance(value, dict):  # a key may be a user's text, so one that looks like a mark is escaped
        return {re.sub(r"^\$", "$$", name): _described(child, name, ids, arrays) for name, child in value.items()}
    if isinstance(value, np.ndarray):
        file = f"{len(arrays)}-{re.sub('[^a-z_]', '', key)[:32]}.npy"
        arrays[file] = value
        return {"$array": file}
    return value


def _save(path: Path, array: np.ndarray) -> None:
    """As `np.save`, whose error on a full disk does not say that the disk is full."""
    array = np.ascontiguousarray(array)
    with path.open("wb") as file:
        np.lib.format.write_array_header_1_0(file, np.lib.format.header_data_from_array_1_0(array))
        file.write(array.reshape(-1).view(np.uint8).data)
    sync(path)
