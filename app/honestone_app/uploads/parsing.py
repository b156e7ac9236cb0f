"""What an upload's child process does. It imports nothing of the catalogue, which keeps the fork server small."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from honestone.data.storage import write_folder
from honestone.errors import InputError
from honestone.readers.parsed import Loaded
from honestone_app.errors import OutOfMemoryError


def parse(
    read: Callable[[], Loaded], scratch: Path, destination: Path | None, send_update: object
) -> dict[str, Any] | Exception:
    """Write the graph and return its report. A preview has no `destination`, and its report has the first edges."""
    try:
        # The parent removes this folder, so temporary files go even if this process is killed.
        tempfile.tempdir = str(scratch)
        loaded = read()
        if destination is None:
            return loaded.report.model_dump() | {"first_edges": loaded.first_edges}
        write_folder(destination, loaded.graph)
        return loaded.report.model_dump()
    except (InputError, OSError) as error:
        return error
    except MemoryError:
        return OutOfMemoryError("There is not enough memory to read the file.")
