"""Read bytes as an upload would be, and write a graph in each format."""

import csv
import io
import json
import tempfile
import zipfile
from dataclasses import fields, is_dataclass
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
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


def assert_same(actual, expected, path="graph"):
    if is_dataclass(expected):
        for field in fields(expected):
            assert_same(getattr(actual, field.name), getattr(expected, field.name), f"{path}.{field.name}")
    elif isinstance(expected, dict):
        assert list(actual) == list(expected), path
        for name in expected:
            assert_same(actual[name], expected[name], f"{path}.{name}")
    elif isinstance(expected, np.ndarray):
        np.testing.assert_array_equal(actual, expected, path, strict=True)
    else:
        assert actual == expected, path


def ids(graph):
    return graph.ids.to_arrow().to_pylist()


def edges(content, *arguments, **options):
    graph = load(content, *arguments, **options).graph
    return {(graph.ids[u], graph.ids[v]) for u, v in zip(graph.rows, graph.indices, strict=True) if u < v}


def arcs_of(graph):
    """The weight of each way that an edge points, by its two ids joined together. With no weights, each is 1."""
    weights = np.ones(len(graph.indices)) if graph.weights is None else graph.weights
    points_out = np.ones(len(weights)) if graph.directions is None else graph.directions & 1
    rows = zip(graph.rows, graph.indices, weights, points_out, strict=True)
    return {graph.ids[u] + graph.ids[v]: weight for u, v, weight, is_arc in rows if is_arc}


def arcs(content, *arguments, **options):
    return arcs_of(load(content, *arguments, **options).graph)


def warnings(content, *arguments, **options):
    return " ".join(load(content, *arguments, **options).report.warnings)


def error(content, *arguments, **options):
    with pytest.raises(InputError) as raised:
        load(content, *arguments, **options)
    return str(raised.value)


def written(write):
    sink = io.BytesIO()
    write(sink)
    return sink.getvalue()


def frame(graph):
    return pd.DataFrame(list(graph.edges), columns=["source", "target"])


def workbook(table, **options):
    engine = {"engine": "xlsxwriter", "engine_kwargs": {"options": {"strings_to_formulas": False}}}
    return written(lambda sink: table.to_excel(sink, **engine, **options))


def pajek(graph):
    number = {node: position for position, node in enumerate(graph, 1)}
    vertices = [f"{position} {json.dumps(node, ensure_ascii=False)}" for node, position in number.items()]
    return "\n".join(
        [f"*Vertices {len(graph)}", *vertices, "*Edges", *(f"{number[u]} {number[v]}" for u, v in graph.edges)]
    )


WRITERS = {
    "csv": lambda graph: frame(graph).to_csv(index=False),
    "quoted tsv": lambda graph: frame(graph).to_csv(sep="\t", quoting=csv.QUOTE_ALL),
    "json-lines": lambda graph: frame(graph).to_json(orient="records", lines=True),
    "parquet": lambda graph: frame(graph).to_parquet(),
    "xlsx": lambda graph: workbook(frame(graph), startrow=2, startcol=1),
    "graphml": lambda graph: written(lambda sink: nx.write_graphml(graph, sink)),
    "gexf": lambda graph: written(lambda sink: nx.write_gexf(graph, sink)),
    "gml": lambda graph: written(lambda sink: nx.write_gml(graph, sink)),
    "pajek": pajek,
    "node-link": lambda graph: json.dumps(nx.node_link_data(graph, edges="links")),
    "adjacency matrix": lambda graph: nx.to_pandas_adjacency(graph, dtype=int).to_csv(),
}


def zipped(*contents):
    def write(sink):
        with zipfile.ZipFile(sink, "w", zipfile.ZIP_DEFLATED) as archive:
            for number, content in enumerate(contents):
                archive.writestr(f"folder/{number}", content)

    return written(write)


PATH = nx.path_graph("abc")
FILES = {
    kind: content.encode() if isinstance(content := write(PATH), str) else content for kind, write in WRITERS.items()
}
