"""A tree of arrays and JSON values as a folder: a `.npy` file per array, and a manifest that names them."""

import json
import os
from pathlib import Path
from typing import Any

import numpy as np

from honestone_app.errors import UnavailableError

FORMAT = 1
MANIFEST = "manifest.json"


def write_folder(folder: Path, tree: dict[str, Any]) -> None:
    """Returns once everything is on disk, so that the catalogue never points at half a result."""
    folder.mkdir()

    def write(value: Any, path: tuple[str, ...]) -> Any:
        if isinstance(value, dict):
            return {key: write(child, (*path, key)) for key, child in value.items()}
        if not isinstance(value, np.ndarray):
            return value
        name = ".".join((*path, "npy"))
        np.save(folder / name, value, allow_pickle=False)
        return {"$array": name}

    (folder / MANIFEST).write_text(json.dumps({"format": FORMAT, "content": write(tree, ())}, allow_nan=False))
    for path in (*folder.iterdir(), folder, folder.parent, folder.parent.parent):
        _sync(path)


def read_folder(folder: Path) -> dict[str, Any]:
    """Arrays are memory-mapped, and stay readable even if the folder is then deleted."""

    def read(entry: dict[str, Any]) -> Any:
        # Copy-on-write, because numba would compile every kernel a second time for read-only arrays.
        return np.asarray(np.load(folder / entry["$array"], mmap_mode="c")) if "$array" in entry else entry

    manifest = json.loads((folder / MANIFEST).read_text(), object_hook=read)
    if manifest["format"] > FORMAT:
        raise UnavailableError("This was stored by a newer release of honestone. Upgrade to read it.")
    return dict(manifest["content"])


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
