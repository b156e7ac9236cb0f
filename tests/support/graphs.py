"""Graphs to test on."""

from itertools import combinations
from pathlib import Path

import networkx as nx
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from hypothesis import strategies as st

from honestone.data.graph import Graph
from honestone.data.names import Names

FOLLOWS = Path(__file__).parents[2] / "examples" / "follows.csv"  # with a ring, bots that boost shops, and spammers


def numbered(edges, nodes=0, **options):
    """A graph whose node i is at position i."""
    edges = np.array(edges if isinstance(edges, np.ndarray) else list(edges))
    count = max(nodes, edges.max() + 1)
    ids, _ = Names.encode(pc.ascii_lpad(pa.chunked_array([np.arange(count)]).cast(pa.string()), 8, "0"))
    return Graph.from_edges(ids, edges[:, 0], edges[:, 1], **options)


def from_networkx(graph):
    return numbered(graph.edges, len(graph))


def random_edges(nodes, seed=0):
    return np.random.default_rng(seed).integers(0, nodes, (5 * nodes, 2))


def star(leaves, hub=0):
    return np.column_stack([np.full(leaves, hub), np.arange(hub + 1, hub + leaves + 1)])


def complete_bipartite(side):
    return np.column_stack([np.arange(side).repeat(side), np.tile(np.arange(side, 2 * side), side)])


@st.composite
def small_graphs(draw, most_nodes=10):
    """NetworkX graphs of any density, often with lone nodes and several components."""
    nodes = draw(st.integers(2, most_nodes))
    pairs = list(combinations(range(nodes), 2))
    graph = nx.empty_graph(nodes)
    graph.add_edges_from(draw(st.permutations(pairs))[: draw(st.integers(1, len(pairs)))])
    return graph


# Ten nodes of degree three in three roles: two diamonds, joined tip to tip through a linked pair.
BORGATTI_EVERETT = "a-b a-c a-d b-c c-d b-e d-e e-f f-g f-i g-h g-j h-i i-j h-j"


def shaded_network(nodes=600, seed=0):
    """Degrees fall off smoothly from the hubs to the leaves, as in a network of airports, so no role is clear-cut."""
    rng = np.random.default_rng(seed)
    pull = 1 / np.arange(5, nodes + 5)
    return np.column_stack([rng.choice(nodes, 6 * nodes, p=pull / pull.sum()) for _ in range(2)])
