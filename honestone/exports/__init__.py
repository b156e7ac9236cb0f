"""A result's tables as files that other tools open."""

from collections.abc import Iterator

from honestone.exports import tabular
from honestone.exports.graphml import graphml
from honestone.exports.spreadsheet import xlsx
from honestone.graph import Graph
from honestone.result import Result

_WRITERS = {"parquet": tabular.parquet, "csv": tabular.csv, "xlsx": xlsx, "txt": tabular.word2vec}
_OWN_FORMATS = {"embeddings": ["txt"], "roles": ["graphml"]}


def formats_of(table: str) -> list[str]:
    return ["parquet", "csv", "xlsx", *_OWN_FORMATS.get(table, [])]


def export(graph: Graph, result: Result, table: str, extension: str) -> Iterator[bytes]:
    """Raises at once, and not while streaming, if the format cannot hold the table."""
    return graphml(graph, result) if extension == "graphml" else _WRITERS[extension](result.tables[table])
