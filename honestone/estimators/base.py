"""What all estimators share: fitting, applying a fit to another graph, tables, and saving."""

import copy
import shutil
import tempfile
from abc import ABC, abstractmethod
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, ClassVar, Self

import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted

from honestone.data.graph import Graph
from honestone.data.result import Result
from honestone.data.storage import MANIFEST, read_folder, write_folder
from honestone.errors import InputError
from honestone.estimators.ids import UserIds
from honestone.estimators.inputs import GraphInput, read_graph
from honestone.exports import export_file, table_named
from honestone.options import Options
from honestone.runtime.progress import Progress
from honestone.runtime.progress_bars import progress_bars

AnyPath = str | PathLike[str]


@dataclass(kw_only=True, eq=False, repr=False)
class Estimator(BaseEstimator, ABC):  # type: ignore[misc]
    seed: int = Options().seed
    verbose: bool = False  # progress bars

    _classes: ClassVar[dict[str, type["Estimator"]]] = {}

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        Estimator._classes[cls.__name__] = cls

    @abstractmethod
    def _compute(self, graph: Graph, progress: Progress, fitted: Result | None) -> Result:
        """Fit anew, or apply `fitted`."""

    def fit(self, graph: Any, y: None = None, **read_options: Any) -> Self:
        """`graph` and `read_options` are as for `read_graph`. `y` is ignored."""
        return self._run(read_graph(graph, **read_options), None)

    def _run(self, given: GraphInput, fitted: Result | None, **more: Any) -> Self:
        with progress_bars(self.verbose) as progress:
            self._input, self._stored = given, self._compute(given.graph, progress, fitted, **more)
        return self

    def _applied(self, given: GraphInput, **more: Any) -> Self:
        return copy.copy(self)._run(given, self._result, **more)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_stored")

    @property
    def _result(self) -> Result:
        check_is_fitted(self)
        return self._stored

    @property
    def _given(self) -> GraphInput:
        check_is_fitted(self)
        return self._input

    @property
    def nodes_(self) -> pd.Index:
        """The user's ids, in the order of the rows: a matrix's or NetworkX's own, and otherwise sorted."""
        return self._given.nodes

    @property
    def summary_(self) -> dict[str, Any]:
        """As a job's `summary`."""
        return self._result.summary

    def table(self, name: str | None = None) -> pd.DataFrame:
        """One of the tables that the service's job would have; by default the first."""
        return self._given.frame(self._result, table_named(self._result, name))

    def export(self, path: AnyPath, table: str | None = None) -> None:
        """Write a table, in the format of the path's extension."""
        export_file(self._given.graph, self._result, table_named(self._result, table), Path(path))

    def save(self, path: AnyPath) -> None:
        """Write a folder for `honestone.load`, with the graph and the result. An earlier one there is replaced."""
        given, path = self._given, Path(path)
        check_replaceable(path)
        sessions = given.session_ids.stored() if given.session_ids else None
        about = {"report": given.report, "nodes": given.node_ids.stored(), "sessions": sessions}
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=f".{path.name}.") as staging:
            new = Path(staging) / "new"
            write_folder(new, about | {"estimator": _described(self), "graph": given.graph})
            write_folder(new / "result", self._result, given.graph.ids)
            if path.exists():
                shutil.move(path, new.with_name("old"))
            new.rename(path)


def check_replaceable(path: Path) -> None:
    if not path.parent.is_dir():
        raise InputError(f"There is no folder {path.parent} to save in.")
    if path.exists() and not _is_saved(path) and (path.is_file() or any(path.iterdir())):
        raise InputError(f"{path} exists, and is not something that honestone saved. Choose another path.")


def load(path: AnyPath) -> Any:
    """The estimator that `save` wrote. Its arrays are memory-mapped, and no code in the folder is ever run."""
    if not _is_saved(Path(path)):
        raise InputError(f"{path} is not a folder that honestone saved.")
    saved = read_folder(Path(path))
    graph, estimator = saved["graph"], _rebuilt(saved["estimator"])
    sessions = UserIds.of(graph.log.ids, **saved["sessions"]) if graph.log else None
    estimator._input = GraphInput(graph, saved["report"], UserIds.of(graph.ids, **saved["nodes"]), sessions)
    estimator._stored = read_folder(Path(path) / "result", graph.ids)
    return estimator


def _is_saved(path: Path) -> bool:
    return (path / MANIFEST).is_file() and (path / "result" / MANIFEST).is_file()


def _described(value: Any) -> Any:
    if isinstance(value, Estimator):
        params = {name: _described(own) for name, own in value.get_params(deep=False).items()}
        return {"class": type(value).__name__, "params": params}
    return value.tolist() if hasattr(value, "tolist") else value  # a grid search hands over NumPy's numbers


def _rebuilt(value: Any) -> Any:
    if isinstance(value, dict):
        return Estimator._classes[value["class"]](**{name: _rebuilt(own) for name, own in value["params"].items()})
    return tuple(value) if isinstance(value, list) else value
