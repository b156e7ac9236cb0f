"""One random graph, written in every format with all that the format can hold, is read back the same."""

import json
from typing import NamedTuple

import networkx as nx
import numpy as np
import pytest
import scipy.io
import scipy.sparse as sp

from honestone.readers.detect import FORMATS
from tests.support.reading import arcs_of, load, workbook, written

NODES = 9


def random_graph(seed, directed):
    """Nodes are 1 to 9, as matrices number them. A directed graph has some pairs that link both ways."""
    random = np.random.default_rng(seed)
    graph = nx.empty_graph(range(1, NODES + 1), nx.DiGraph if directed else nx.Graph)
    pairs = [(1, 2), (2, 1), (1, 3), (1, 4), *(random.choice(NODES, 2, replace=False) + 1 for _ in range(16))]
    for source, target in pairs:
        weight = float(random.choice([-3, -0.25, 0.5, 1, 2, 2**-20]))
        graph.add_edge(int(source), int(target), weight=weight, time=int(random.integers(1.6e9, 1.7e9)))
    return graph


def table(graph):
    return nx.to_pandas_edgelist(graph)


def matrix(graph):
    return nx.to_scipy_sparse_array(graph, format="coo")


def lines(*parts):
    return "".join(f"{line}\n" for part in parts for line in part)


def pajek_matrix(graph):
    return f"*Vertices {NODES}\n*Matrix\n".encode() + written(lambda sink: np.savetxt(sink, matrix(graph).toarray()))


def lgl(graph):
    return lines(*([f"# {u}", *(f"{v} {w}" for s, v, w in graph.edges(data="weight") if s == u)] for u in graph))


def saved_by(write):
    return lambda graph: written(lambda sink: write(graph, sink))


class Writer(NamedTuple):
    format: str
    write: object
    weight: str | None = "weight"  # what the weights are called, if it can hold them
    time: str | None = None


WRITERS = [
    Writer("edge-list", lambda graph: table(graph).to_csv(index=False), time="time"),
    Writer("edge-list", saved_by(nx.write_edgelist), weight="3"),
    Writer("parquet", lambda graph: table(graph).to_parquet(), time="time"),
    Writer("xlsx", lambda graph: workbook(table(graph), index=False), time="time"),
    Writer("json-lines", lambda graph: lines(map(json.dumps, table(graph).to_dict("records"))), time="time"),
    Writer("node-link", lambda graph: json.dumps(nx.node_link_data(graph, edges="links")), time="time"),
    Writer("graphml", saved_by(nx.write_graphml), time="time"),
    Writer("gexf", saved_by(nx.write_gexf), time="time"),
    Writer("gml", saved_by(nx.write_gml), time="time"),
    Writer("pajek", lambda graph: lines(nx.generate_pajek(nx.relabel_nodes(graph, str)))),
    Writer("pajek", pajek_matrix),
    Writer("matrix-market", lambda graph: written(lambda sink: scipy.io.mmwrite(sink, matrix(graph)))),
    Writer("matrix-market", lambda g: written(lambda sink: scipy.io.mmwrite(sink, matrix(g), symmetry="general"))),
    Writer("npz", lambda graph: written(lambda sink: sp.save_npz(sink, sp.block_diag([[[0]], matrix(graph)])))),
    Writer("adjacency-matrix", lambda graph: nx.to_pandas_adjacency(graph).to_csv()),
    Writer("lgl", lgl),
    Writer("tgf", lambda g: lines(g, "#", (f"{u} {v} {w}" for u, v, w in g.edges(data="weight"))), weight="label"),
    Writer("sif", lambda graph: lines(f"{u} pp {v}" for u, v in graph.edges), weight=None),
    Writer("adjacency-list", saved_by(nx.write_adjlist), weight=None),
]


def test_every_format_of_graphs_has_a_writer():
    assert {writer.format for writer in WRITERS} == {each.name for each in FORMATS if not each.is_log}


@pytest.mark.filterwarnings("ignore:Edge attribute time is not processed")
@pytest.mark.parametrize("writer", WRITERS, ids=[writer.format for writer in WRITERS])
def test_the_same_graph_comes_back(writer):
    for seed, directed in enumerate([False, True] * 2):
        graph = random_graph(seed, directed)
        loaded = load(writer.write(graph), weight_column=writer.weight, time_column=writer.time, directed=directed)
        assert loaded.report.read_as.format == writer.format
        arcs = graph.to_directed().edges(data="weight")
        assert arcs_of(loaded.graph) == {f"{u}{v}": weight if writer.weight else 1 for u, v, weight in arcs}, seed
        if writer.time:
            read, events = loaded.graph, loaded.graph.events
            rows = zip(events.times, events.sources, events.targets, strict=True)
            found = [(time, int(read.ids[u]), int(read.ids[v])) for time, u, v in rows]
            assert found == sorted((time, u, v) for u, v, time in graph.edges(data="time")), seed
