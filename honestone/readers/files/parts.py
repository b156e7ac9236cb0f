"""One table that is stored as several files, as Spark, Hive, Dask and DuckDB write it, or as a server rotates a log.

    edges/_SUCCESS
    edges/day=2026-03-14/part-00000-c000.csv.gz
    edges/day=2026-03-15/part-00000-c000.csv.gz

The parts are named alike but for their numbers. A folder such as `day=2026-03-14` holds a column that they lack.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from honestone.errors import InputError, NoRowsError, TooLargeError
from honestone.readers.files.compression import without_extension

MAX_PARTS = 100_000
MAX_NAMES_SHOWN = 5

_NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__"
# Folders that show the files beside them not to be the table, each with the reason.
_SIGNS_OF_OTHER_ROWS = {
    "_delta_log": "is a Delta table, whose files include deleted rows. Write the table out as plain Parquet",
    ".hoodie": "is a Hudi table, whose files include deleted rows. Write the table out as plain Parquet",
    "_temporary": "has files in `_temporary`, so the job that writes it has not finished. Wait, or run it again",
}
_PARTITION_FOLDER = re.compile(r"[^/]*=[^/]*/")
_ROTATION = re.compile(r"[.-][\d-]+$")  # as in `access.log.1` and `access.log-20260314`
# What differs from one part's name to the next: a UUID, a hash, a load balancer's random letters, a codec, or a number.
_SERIAL = re.compile(
    r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{8,}|(?<=_)[0-9a-z]{8}(?=\.log$)"
    r"|\.(snappy|gz|zstd|lz4\w*|brotli)(?=\.parquet$)|\d+"
)


@dataclass(frozen=True)
class Part:
    name: str  # within the folder or zip, with slashes
    path: Path  # of its unpacked content

    @property
    def partitions(self) -> dict[str, str]:
        """The columns that its folders stand for, each with its value."""
        pairs = (map(unquote, folder.split("=", 1)) for folder in self.name.split("/")[:-1] if "=" in folder)
        return {column: "" if value == _NULL_PARTITION else value for column, value in pairs}


def part_names(names: Iterable[str], container: str) -> list[str]:
    """Those of the files in a `container`, such as "folder", that hold rows, in the order of their numbers."""
    names = list(names)
    for folder in {folder for name in names for folder in name.split("/")[:-1]} & _SIGNS_OF_OTHER_ROWS.keys():
        raise InputError(f"The {container} {_SIGNS_OF_OTHER_ROWS[folder]}.")
    kept = [name for name in names if not _is_bookkeeping(name)]
    kept = kept or [name for name in names if _may_be_hidden_table(name)]
    if not kept:
        raise NoRowsError(f"The {container} holds no file with rows.")
    if len(kept) > MAX_PARTS:
        raise TooLargeError(f"The {container} holds {len(kept):,} files, and at most {MAX_PARTS:,} are read.")
    shapes = {_shape(name): name for name in kept}
    if len(kept) > 1 and (len(shapes) > 1 or not next(iter(shapes)).rpartition("/")[2]):
        shown = ", ".join(
            map(repr, [*shapes.values()][:MAX_NAMES_SHOWN] if len(shapes) > 1 else kept[:MAX_NAMES_SHOWN])
        )
        raise InputError(
            f"The {container} holds {len(kept)} files ({shown}), which are not named as the parts of one table are. "
            "Give the one with the graph alone."
        )
    return sorted(kept, key=lambda name: re.sub(r"\d+", lambda number: number[0].zfill(20), name))


def partition_columns(parts: Sequence[Part]) -> dict[str, list[str]]:
    """For each column that the folders stand for, the value of each part."""
    of_parts = [part.partitions for part in parts]
    names = dict.fromkeys(name for partitions in of_parts for name in partitions)
    return {name: [partitions.get(name, "") for partitions in of_parts] for name in names}


def with_part_named(message: str, parts: Sequence[Part]) -> str:
    """A message counts lines through all the parts, which is of no use to someone who must open one."""
    match = re.match(r"Line (\d+)", message)
    if match is None or len(parts) < 2:
        return message
    line = int(match[1])
    for part in parts:
        with part.path.open(encoding="latin-1") as file:
            line_count = sum(1 for _ in file)
        if line <= line_count:
            return f"In {part.name!r}: Line {line}{message[match.end() :]}"
        line -= line_count
    return message


def _is_bookkeeping(name: str) -> bool:
    """Such as `_SUCCESS`, `.part-0.crc` and `__MACOSX/`. Hadoop passes over the same names."""
    steps = [step for step in name.split("/") if "=" not in step and step not in (".", "..")]
    return any(step.startswith(("_", ".")) for step in steps) or name.endswith((".crc", "$folder$", "Thumbs.db"))


def _may_be_hidden_table(name: str) -> bool:
    """A zip may hold nothing but `_edges.csv`."""
    return not name.startswith("__MACOSX/") and re.search(r"(^|/)[^./][^/]*\.\w+$(?<!\.crc)", name) is not None


def _shape(name: str) -> str:
    """What the names of one table's parts have in common."""
    return _SERIAL.sub("", _ROTATION.sub("", without_extension(_PARTITION_FOLDER.sub("", name))))
