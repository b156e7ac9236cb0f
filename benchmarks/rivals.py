"""Time, memory and link AUC beside the peers, on musae-github: python -m benchmarks.rivals DATA"""

import statistics
import tempfile
import timeit
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.preprocessing import scale

from benchmarks.common import data_arguments, load, print_table
from benchmarks.timing import PEERS, measure, peers_python, run_script, running_service, upload_edges
from honestone.data.graph import Graph
from honestone.motifs.census import count_orbits
from honestone.tasks.links.missing.paper import hide_half
from honestone.tasks.links.missing.sampling import edge_pairs

SCORED_PAIRS = 40_000


def run_peer(peer: str, edges: np.ndarray, runs: int = 1) -> tuple[float, float, np.ndarray]:
    """Median seconds from the peer's own form of the graph to its result; peak gigabytes; and the result."""
    with tempfile.TemporaryDirectory() as folder:
        np.save(file := Path(folder) / "array.npy", edges)
        return *run_script(peers_python(), PEERS / "embed.py", peer, file, runs), np.load(file)


def link_auc(vectors: np.ndarray, pairs: np.ndarray, true: np.ndarray) -> float:
    """Logistic regression on the sum and the product of the two vectors, trained on half of the pairs."""
    ends = np.pad(vectors, [(0, max(0, pairs.max() + 1 - len(vectors))), (0, 0)])[pairs].astype(float)
    inputs = scale(np.hstack([ends.sum(axis=1), ends.prod(axis=1)]))
    model = LogisticRegression(C=0.1, max_iter=300).fit(inputs[::2], true[::2])
    return roc_auc_score(true[1::2], model.decision_function(inputs[1::2]))


def embeddings(graph: Graph) -> Iterator[list[object]]:
    visible, pairs, true = hide_half(graph, 0)
    edges, scored = edge_pairs(visible), np.random.default_rng(0).permutation(len(pairs))[:SCORED_PAIRS]
    pairs, true = pairs[scored], true[scored]
    yield ["Degree product", "", "", roc_auc_score(true[1::2], (visible.degrees[pairs[1::2]] + 1).prod(axis=1))]
    with running_service() as service:
        stored = service.api.graph(edges.tolist(), nodes=list(range(graph.node_count)))
        for method in ("hone", "hone-role", "graphstone"):
            run = measure(service, stored, method=method)
            by_node = service.api.vectors(run.job["id"])
            vectors = np.array([by_node[str(node)] for node in range(graph.node_count)])
            yield [f"`{method}`", run.seconds, run.gigabytes, link_auc(vectors, pairs, true)]
        run = measure(service, stored, kind="links")
        scores = service.api.scores(run.job["id"], *pairs[1::2][:10_000].tolist())
        yield ["The `links` job's own scores", run.seconds, run.gigabytes, roc_auc_score(true[1::2][:10_000], scores)]
    for peer in ("pycleora", "FastRP", "ProNE", "node2vec"):
        seconds, gigabytes, vectors = run_peer(peer, edges)
        yield [peer, seconds, gigabytes, link_auc(vectors, pairs, true)]


def motifs(graph: Graph) -> Iterator[list[object]]:
    orca, _, _ = run_peer("ORCA", edge_pairs(graph))
    with running_service() as service:
        stored = upload_edges(service, edge_pairs(graph))
        job = statistics.median(measure(service, stored, kind="motifs").seconds for _ in range(3))
    kernel = statistics.median(timeit.repeat(lambda: count_orbits(graph), number=1, repeat=5))
    yield from (
        [name, took, orca / took] for name, took in {"ORCA": orca, "The job": job, "The kernels": kernel}.items()
    )


if __name__ == "__main__":
    github = load(data_arguments(__doc__).parse_args().data / "large" / "musae-github.csv.gz")
    print_table(["Edge orbits", "Seconds", "Times faster"], motifs(github), 2)
    print_table(["Method", "Seconds", "Peak GB", "Link AUC"], embeddings(github))
