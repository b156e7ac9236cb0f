"""Runs in the peers' environment: embed.py PEER FILE [RUNS].

Replaces the edges in FILE by the result, and prints the median seconds of a run.
"""

import statistics
import sys
import time
from collections.abc import Callable

import numpy as np
import scipy.sparse as sp

DIMENSIONS = 128
Run = Callable[[], np.ndarray]


def adjacency(edges: np.ndarray) -> sp.csr_matrix:
    half = sp.csr_matrix((np.ones(len(edges), np.float32), edges.T), shape=(edges.max() + 1,) * 2)
    return (half + half.T).sign()


def by_number(names: list[str], vectors: np.ndarray) -> np.ndarray:
    numbers = np.array(names, int)
    ordered = np.zeros((numbers.max() + 1, vectors.shape[1]), np.float32)
    ordered[numbers] = vectors
    return ordered


def pycleora(edges: np.ndarray) -> Run:
    from pycleora import SparseMatrix, embed

    graph = SparseMatrix.from_iterator((f"{one} {other}" for one, other in edges.tolist()), "complex::reflexive::node")
    return lambda: by_number(graph.entity_ids, embed(graph, DIMENSIONS, num_iterations=4, whiten=False))


def fastrp(edges: np.ndarray) -> Run:
    """It has no package of its own, so this is SciPy, with the iteration weights of Neo4j GDS: 0, 1, 1."""
    from sklearn.preprocessing import normalize

    matrix = adjacency(edges)

    def run() -> np.ndarray:
        signs = np.array([1, -1, 0, 0, 0, 0], np.float32)
        vectors = signs[np.random.default_rng(0).integers(6, size=(matrix.shape[0], DIMENSIONS), dtype=np.int8)]
        total = np.zeros_like(vectors)
        for weight in (0, 1, 1):
            vectors = normalize(matrix @ vectors, copy=False)
            if weight:
                total += vectors
        return total

    return run


def prone(edges: np.ndarray) -> Run:
    from nodevectors import ProNE

    matrix = adjacency(edges)
    matrix += sp.diags(np.float32(matrix.getnnz(axis=1) == 0))  # it divides by each degree
    ProNE(4, verbose=False).fit_transform(matrix[:50, :50] + sp.eye(50))
    return lambda: ProNE(min(DIMENSIONS, matrix.shape[0] - 1), verbose=False).fit_transform(matrix)


def node2vec(edges: np.ndarray) -> Run:
    """With the HONE paper's 10 walks of 80 nodes, and window of 10."""
    from fastnode2vec import Graph, Node2Vec

    graph = Graph(edges.astype(str).tolist(), directed=False, weighted=False, verbose=False)

    def run() -> np.ndarray:
        model = Node2Vec(graph, dim=DIMENSIONS, walk_length=80, window=10, workers=2)
        model.train(epochs=10, verbose=False)
        return by_number(model.wv.index_to_key, model.wv.vectors)

    return run


def orca(edges: np.ndarray) -> Run:
    import networkx as nx
    import orbit_count

    graph = nx.Graph(edges.tolist())
    return lambda: orbit_count.edge_orbit_counts(graph, graphlet_size=4)


if __name__ == "__main__":
    peer, file, runs = [*sys.argv[1:], "1"][:3]
    prepared = {method.__name__: method for method in (pycleora, fastrp, prone, node2vec, orca)}[peer.lower()](
        np.load(file)
    )
    seconds = []
    for _ in range(int(runs)):
        started = time.perf_counter()
        result = prepared()
        seconds.append(time.perf_counter() - started)
    print(statistics.median(seconds))
    np.save(file, result)
