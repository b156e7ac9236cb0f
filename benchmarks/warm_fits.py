"""`HONERole` beside the quickest peers, each in a warm process of its own: python -m benchmarks.warm_fits

Each starts from its own form of the graph. The peers end with an array of 128 columns, and so does `fit_transform`.
"""

import statistics
import timeit
import warnings
from collections.abc import Iterator
from functools import partial

from benchmarks.common import print_table
from benchmarks.generated import random_edges
from benchmarks.rivals import run_peer
from honestone import HONERole, read_graph

RUNS_BY_NODES = {100: 301, 300: 201, 1_000: 101, 3_000: 41, 10_000: 21, 100_000: 5}
PEERS = ("pycleora", "FastRP")


def rows() -> Iterator[list[object]]:
    for nodes, runs in RUNS_BY_NODES.items():
        edges = random_edges(nodes)
        graph = read_graph(edges)
        ours = [
            statistics.median(timeit.repeat(partial(method, graph), number=1, repeat=runs))
            for method in (HONERole().fit, HONERole().fit_transform)
        ]
        theirs = [run_peer(peer, edges, runs)[0] for peer in PEERS]
        yield [nodes, *(1000 * seconds for seconds in ours + theirs), min(theirs) / ours[0]]


if __name__ == "__main__":
    warnings.simplefilter("ignore", UserWarning)  # of the self-loops
    header = ["Nodes", "`fit`, ms", "`fit_transform`", *PEERS, "The quicker peer over `fit`"]
    print_table(header, rows(), digits=2)
