"""Store a tree of records and arrays as a folder: a `.npy` file for each array, and a JSON manifest for the rest.

Nothing is pickled. The reader says which type it expects, and pydantic rebuilds that type from the manifest. So the
names of a record's fields are part of the format, and the name of its class is not. A new field needs a default, and
a renamed field needs `formerly`.
"""

import json
import os
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import fields, is_dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from pydantic import AliasChoices, BaseModel, ConfigDict, Field, TypeAdapter

from honestone.data.mapping import open_array, spare_file
from honestone.data.names import Names
from honestone.errors import NewerFormatError
from honestone.numerics.arrays import Array

FORMAT = 2
MANIFEST = "manifest.json"

# Keys of the manifest that are not data. A user's key that begins with `$` is stored with a second one before it.
ARRAY_KEY = "$array"  # the name of an array's file
IDS_KEY = "$ids"  # stands for the graph's node ids, which a result does not store again
CLASS_KEY = "$record"  # only format 1 has it, and it is ignored

Record = TypeVar("Record")


def formerly(old_name: str, *, now: str) -> Any:
    """Marks a field that older folders know by another name: `pca: Annotated[PCA, formerly("old", now="pca")]`."""
    return Field(validation_alias=AliasChoices(now, old_name))


def write_folder(folder: Path, record: object, ids: Names | None = None) -> None:
    """Returns once everything is on disk. Wherever the record holds `ids`, only a reference is written."""
    folder.mkdir()
    arrays: dict[str, Array] = {}
    manifest = json.dumps({"format": FORMAT, "content": _to_json(record, "", ids, arrays)}, allow_nan=False)
    with ThreadPoolExecutor(2) as pool:  # one array is copied while another waits for the disk
        list(pool.map(_save_array, map(folder.joinpath, arrays), arrays.values()))
    (folder / MANIFEST).write_text(manifest)
    sync(folder / MANIFEST, folder, folder.parent)


def read_folder(folder: Path, record_type: type[Record], ids: Names | None = None) -> Record:
    """Arrays are memory-mapped, and stay readable even if the folder is then deleted."""
    manifest = json.loads((folder / MANIFEST).read_text())
    if manifest["format"] > FORMAT:
        raise NewerFormatError("This was stored by a newer release of honestone. Upgrade to read it.")
    expected: Any = record_type
    (record,) = _validator(expected).validate_python([_from_json(manifest["content"], folder, ids)])
    return record  # type: ignore[no-any-return]


def sync(*paths: Path) -> None:
    """Windows cannot sync a folder, and syncs only a file that is open for writing."""
    is_windows = sys.platform == "win32"
    for path in filter(Path.is_file, paths) if is_windows else paths:
        descriptor = os.open(path, os.O_RDWR if is_windows else os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@cache
def _validator(record_type: Any) -> TypeAdapter[Any]:
    # The tuple is there because pydantic takes no config for a bare dataclass, and arrays need one.
    return TypeAdapter(tuple[record_type], config=ConfigDict(arbitrary_types_allowed=True))


def _to_json(value: Any, key: str, ids: Names | None, arrays: dict[str, Array]) -> Any:
    """A value as the manifest holds it. Its arrays are added to `arrays`, under the names of their files."""
    if ids is not None and value is ids:
        return {IDS_KEY: True}
    if isinstance(value, np.ndarray):
        file = f"{len(arrays)}-{re.sub('[^a-z_]', '', key)[:32]}.npy"
        arrays[file] = value
        return {ARRAY_KEY: file}
    if isinstance(value, BaseModel):
        value = value.model_dump(mode="json")
    elif hasattr(value, "_asdict"):  # a named tuple, which kernels can take
        value = value._asdict()
    elif is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in fields(value)}
    if isinstance(value, dict):
        return {re.sub(r"^\$", "$$", name): _to_json(child, name, ids, arrays) for name, child in value.items()}
    if isinstance(value, list | tuple):
        return [_to_json(child, key, ids, arrays) for child in value]
    return value


def _from_json(entry: Any, folder: Path, ids: Names | None) -> Any:
    if isinstance(entry, list):
        return [_from_json(child, folder, ids) for child in entry]
    if not isinstance(entry, dict):
        return entry
    if IDS_KEY in entry:
        return ids
    if ARRAY_KEY in entry:
        return open_array(folder / Path(entry[ARRAY_KEY]).name)
    return {
        name.removeprefix("$"): _from_json(child, folder, ids) for name, child in entry.items() if name != CLASS_KEY
    }


def _save_array(path: Path, array: Array) -> None:
    """Like `np.save`, whose error on a full disk does not say that the disk is full."""
    if not _link(spare_file(array), path):
        array = np.ascontiguousarray(array)
        with path.open("wb") as file:
            np.lib.format.write_array_header_1_0(file, np.lib.format.header_data_from_array_1_0(array))
            file.write(array.reshape(-1).view(np.uint8).data)
    sync(path)


def _link(source: Path | None, path: Path) -> bool:
    if source:
        with suppress(OSError):  # not every file system has hard links
            path.hardlink_to(source)
            return True
    return False
