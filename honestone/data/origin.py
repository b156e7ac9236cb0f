"""What a graph remembers of its upload, so that a version of it can equal one upload of the outcome."""

from dataclasses import dataclass
from typing import Any

from honestone.numerics.arrays import Floats, Ints


@dataclass(frozen=True)
class Origin:
    options: dict[str, Any]  # those that were given, with the names of the columns that were read
    time_format: str | None  # how the times were read, whether that was given or inferred
    listed_nodes: Ints  # those that `nodes` or the file itself lists, which need no edge; sorted
    # A self-loop is no edge, and yet keeps its node until it is removed or expires.
    loop_nodes: Ints
    loop_times: Floats  # zeros, if the graph has no times
    duplicates_merged: int
