"""The folder that `save` writes: an estimator's parameters and graph, and beside them its result."""

import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from pydantic import JsonValue

from honestone.data.graph import Graph
from honestone.data.result import Result
from honestone.data.storage import MANIFEST, formerly, read_folder, write_folder
from honestone.errors import InputError
from honestone.estimators.ids import IdOrder

RESULT_FOLDER = "result"


@dataclass(frozen=True)
class SavedEstimator:
    class_name: Annotated[str, formerly("class", now="class_name")]
    params: "dict[str, SavedEstimator | tuple[str, ...] | bool | int | float | str | None]"
    given: list[str] | None = None  # the parameters that the user set; if None, all of them


@dataclass(frozen=True)
class Saved:
    estimator: SavedEstimator
    graph: Graph
    report: dict[str, JsonValue]
    nodes: IdOrder
    sessions: IdOrder | None


def write_saved(path: Path, saved: Saved, result: Result) -> None:
    """An earlier folder at the path is kept until the new one is whole."""
    check_replaceable(path)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=f".{path.name}.") as staging:
        new = Path(staging) / "new"
        write_folder(new, saved)
        write_folder(new / RESULT_FOLDER, result, saved.graph.ids)
        if path.exists():
            shutil.move(path, new.with_name("old"))
        new.rename(path)


def read_saved(path: Path) -> Saved:
    if not _is_saved(path):
        raise InputError(f"{path} is not a folder that honestone saved.")
    return read_folder(path, Saved)


def read_saved_result(path: Path, saved: Saved, result_type: type[Result]) -> Result:
    return read_folder(path / RESULT_FOLDER, result_type, saved.graph.ids)


def check_replaceable(path: Path) -> None:
    if not path.parent.is_dir():
        raise InputError(f"There is no folder {path.parent} to save in.")
    if path.exists() and not _is_saved(path) and (path.is_file() or any(path.iterdir())):
        raise InputError(f"{path} exists, and is not something that honestone saved. Choose another path.")


def _is_saved(path: Path) -> bool:
    return (path / MANIFEST).is_file() and (path / RESULT_FOLDER / MANIFEST).is_file()
