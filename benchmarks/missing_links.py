"""How many hidden edges a large graph's predictions hold, and in how long: python -m benchmarks.missing_links DATA"""

import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.common import data_arguments, load, print_table
from honestone.embeddings.hone.options import HoneRoleOptions
from honestone.kernels.pairs import are_linked
from honestone.kernels.reach import reach
from honestone.tasks.links.missing.features import new_scratch
from honestone.tasks.links.missing.predict import fit
from honestone.tasks.links.missing.sampling import edge_pairs, without_edges
from honestone.tasks.links.missing.suggestions import LINKS_PER_NODE, suggest_links

GRAPHS = ("large/musae-github.csv.gz", "large/musae-facebook.csv.gz")
SEED = 1


def compare(file: Path) -> Iterator[object]:
    """The screen, the same model without it, and each node's ten best by resource allocation."""
    whole = load(file)
    hidden = np.random.default_rng(SEED).permutation(edge_pairs(whole))[: whole.edge_count // 10]
    graph = without_edges(whole, hidden)
    result, nodes = fit(graph, HoneRoleOptions(seed=SEED)), np.arange(graph.node_count, dtype=np.int32)

    for model in result.model, replace(result.model, screen=None):
        start = time.perf_counter()
        pairs, _ = suggest_links(graph, result.index.node_features, model, nodes)
        yield from (int(are_linked(whole.indptr, whole.indices, pairs).sum()), time.perf_counter() - start)

    no_hubs = np.empty((len(nodes), 0), np.int32)
    targets, _ = reach(graph.indptr, graph.indices, nodes, LINKS_PER_NODE, 0, no_hubs, new_scratch(graph))
    pairs = np.column_stack([nodes.repeat(LINKS_PER_NODE), targets.ravel()])
    yield int(are_linked(whole.indptr, whole.indices, pairs).sum())


if __name__ == "__main__":
    data = data_arguments(__doc__).parse_args().data
    header = ["Graph", "Hits", "Seconds", "Hits with no screen", "Seconds", "Hits of resource allocation"]
    print_table(header, ([name, *compare(data / name)] for name in GRAPHS), digits=1)
