"""The data folder. Nothing else knows its paths.

catalogue.sqlite
graphs/<graph>/graph/              the graph
graphs/<graph>/<job>.<attempt>/    what one attempt at a job wrote
"""

import shutil
from pathlib import Path
from typing import Any

from honestone.graph import Features, Graph, Labels
from honestone.names import Names
from honestone.result import Result
from honestone.tables import Coded, Column
from honestone_app.errors import NotFoundError
from honestone_app.store.folders import read_folder, write_folder

GRAPH_PARTS: dict[str, Any] = {"ids": Names, "features": Features, "labels": Labels}


class Files:
    def __init__(self, root: Path) -> None:
        self.catalogue = root.resolve() / "catalogue.sqlite"
        self._graphs = root.resolve() / "graphs"
        self._graphs.mkdir(parents=True, exist_ok=True)

    def write_graph(self, graph_id: str, graph: Graph) -> None:
        (self._graphs / graph_id).mkdir()
        parts = {name: vars(part) for name in GRAPH_PARTS if (part := getattr(graph, name)) is not None}
        write_folder(self._graphs / graph_id / "graph", vars(graph) | parts)

    def read_graph(self, graph_id: str) -> Graph:
        stored = _read(self._graphs / graph_id / "graph")
        return Graph(**stored | {name: kind(**stored[name]) for name, kind in GRAPH_PARTS.items() if stored[name]})

    def remove_graph(self, graph_id: str) -> None:
        shutil.rmtree(self._graphs / graph_id, ignore_errors=True)

    def write_result(self, graph_id: str, job_id: str, attempt: int, result: Result, ids: Names) -> None:
        """Columns of node ids refer to the graph's, which outlive the result."""

        def pack(column: Column) -> Any:
            if isinstance(column, Coded):
                return {"codes": column.codes, "names": None if column.names is ids else vars(column.names)}
            return column

        tables = {name: {key: pack(column) for key, column in table.items()} for name, table in result.tables.items()}
        write_folder(self._graphs / graph_id / f"{job_id}.{attempt}", vars(result) | {"tables": tables})

    def read_result(self, graph_id: str, job_id: str, attempt: int, ids: Names) -> Result:
        def unpack(column: Any) -> Any:
            if isinstance(column, dict):
                return Coded(column["codes"], Names(**column["names"]) if column["names"] else ids)
            return column

        stored = _read(self._graphs / graph_id / f"{job_id}.{attempt}")
        tables = {name: {key: unpack(col) for key, col in table.items()} for name, table in stored["tables"].items()}
        return Result(**stored | {"tables": tables})

    def remove_results(self, graph_id: str, job_id: str, attempt: int | None = None) -> None:
        """One attempt's files, or those of all."""
        for folder in (self._graphs / graph_id).glob(f"{job_id}.{attempt or '*'}"):
            shutil.rmtree(folder, ignore_errors=True)


def _read(folder: Path) -> dict[str, Any]:
    try:
        return read_folder(folder)
    except FileNotFoundError:
        raise NotFoundError("The graph or result has been deleted.") from None
