"""What an upload's child process does. It imports nothing of the catalogue, which keeps the fork server small."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import pyarrow as pa

from honestone.data.graph import Graph
from honestone.data.storage import read_folder, write_folder
from honestone.errors import HonestoneError
from honestone.readers.load import load_pairs
from honestone.readers.options import GraphOptions
from honestone.readers.parsed import Loaded
from honestone.readers.versions.changes import Changes
from honestone.readers.versions.load import load_version
from honestone_app.errors import NotFoundError, OutOfMemoryError

Read = TypeVar("Read")


def guarded(read: Callable[[], Read], scratch: Path, send_update: object) -> Read | Exception:
    """What `read` returns, or the error that the user should see."""
    try:
        # The parent removes this folder, so temporary files go even if this process is killed.
        tempfile.tempdir = str(scratch)
        return read()
    except (HonestoneError, OSError) as error:
        return error
    except MemoryError:
        return OutOfMemoryError("There is not enough memory to read the file.")


def parse(read: Callable[[], Loaded], destination: Path | None) -> dict[str, Any]:
    """Write the graph and return its report. A preview has no `destination`, and its report has the first edges."""
    loaded = read()
    if destination is None:
        return loaded.report.model_dump() | {"first_edges": loaded.first_edges}
    write_folder(destination, loaded.graph)
    return loaded.report.model_dump()


def load_ends(sources: pa.Array, targets: pa.Array, nodes: pa.Array, options: GraphOptions, **columns: Any) -> Loaded:
    pairs = list(zip(sources.to_pylist(), targets.to_pylist(), strict=True))
    return load_pairs(pairs, nodes.to_pylist(), options, **columns)


def load_version_of(parent_folder: Path, changes: Changes) -> Loaded:
    try:
        parent = read_folder(parent_folder, Graph)
    except FileNotFoundError:
        raise NotFoundError("The parent has been deleted.") from None
    return load_version(parent, changes)
