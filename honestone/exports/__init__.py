"""A result's tables as files that other tools open."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from honestone.data.graph import Graph
from honestone.data.result import Result
from honestone.errors import InputError
from honestone.exports import tabular
from honestone.exports.graphml import graphml
from honestone.exports.spreadsheet import xlsx

_WRITERS = {"parquet": tabular.parquet, "csv": tabular.csv, "xlsx": xlsx, "txt": tabular.word2vec}
_EXTRA_FORMATS = {"embeddings": ["txt"], "roles": ["graphml"]}


def formats_of(table: str) -> list[str]:
    return ["parquet", "csv", "xlsx", *_EXTRA_FORMATS.get(table, [])]


def export(graph: Graph, result: Result, table: str, extension: str) -> Iterator[bytes]:
    """Raises at once, and not while streaming, if the format cannot hold the table."""
    return graphml(graph, result) if extension == "graphml" else _WRITERS[extension](result.tables[table])


def table_named(result: Result, name: str | None) -> str:
    """By default, the result's first table."""
    if name is not None and name not in result.tables:
        raise InputError(f"There is no table {name!r}. There are: {', '.join(result.tables)}.")
    return name or next(iter(result.tables))


def format_for(path: Path, table: str) -> str:
    extension = path.suffix[1:].lower()
    if extension not in formats_of(table):
        raise InputError(f"The name {path.name!r} must end in one of: .{', .'.join(formats_of(table))}.")
    if not path.parent.is_dir():
        raise InputError(f"There is no folder {path.parent} to write in.")
    return extension


def export_file(graph: Graph, result: Result, table: str, path: Path) -> None:
    content = export(graph, result, table, format_for(path, table))
    with replacing(path) as file:
        file.writelines(content)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file to write. One that was there is kept until the new one is whole."""
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with partial.open("wb") as file:
            yield file
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
