"""Read bytes as an upload would be."""

import tempfile
from pathlib import Path

import pytest

from honestone.errors import InputError
from honestone.readers.load import load_file
from honestone.readers.options import ReadOptions


def load(content, filename="graph", tables=None, limits=None, **options):
    with tempfile.TemporaryDirectory() as folder:

        def saved(part, value):
            Path(folder, part).write_bytes(value.encode() if isinstance(value, str) else value)
            return Path(folder, part)

        parts = {part: saved(part, table) for part, table in (tables or {}).items()}
        return load_file(saved("file", content), ReadOptions(**options), filename, limits, **parts)


def ids(graph):
    return graph.ids.to_arrow().to_pylist()


def edges(content, *arguments, **options):
    graph = load(content, *arguments, **options).graph
    return {(graph.ids[u], graph.ids[v]) for u, v in zip(graph.rows, graph.indices, strict=True) if u < v}


def warnings(content, *arguments, **options):
    return " ".join(load(content, *arguments, **options).report.warnings)


def error(content, *arguments, **options):
    with pytest.raises(InputError) as raised:
        load(content, *arguments, **options)
    return str(raised.value)
