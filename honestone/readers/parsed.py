"""What every format's reader gives: edges by name, and an account of how they were read."""

from dataclasses import dataclass, field
from typing import Any

import pyarrow as pa

from honestone.arrays import Floats


def no_ids() -> pa.ChunkedArray:
    return pa.chunked_array([], pa.string())


@dataclass(frozen=True)
class Parsed:
    sources: pa.ChunkedArray
    targets: pa.ChunkedArray
    read_as: dict[str, Any]
    warnings: list[str] = field(default_factory=list)
    nodes: pa.ChunkedArray = field(default_factory=no_ids)  # listed by the file, with or without edges
    weights: Floats | None = None
    sides: list[str] = field(default_factory=list)  # if the file's own ids are typed
    marked_directed: bool = False
