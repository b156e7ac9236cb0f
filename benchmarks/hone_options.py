"""When each option of `hone` helps: python -m benchmarks.hone_options DATA [PART ...]"""

import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import scipy.sparse as sp
from sklearn.metrics import roc_auc_score
from sklearn.preprocessing import scale

from benchmarks.common import data_arguments, load, print_table
from benchmarks.roles import REGIONS, airport_score
from honestone.data.graph import OUTWARD, Graph
from honestone.embeddings.hone.options import HoneOptions
from honestone.embeddings.methods import embed
from honestone.motifs.census import count_orbits
from honestone.motifs.cost import counting_cost
from honestone.motifs.sampling import Sampler
from honestone.readers.load import load_file
from honestone.readers.options import ReadOptions
from honestone.tasks.links.missing.paper import cross_validated_auc, hide_half
from tests.support.graphs import complete_bipartite, numbered

SEEDS = range(3)
INVERSE_PENALTY = 0.03
UNDIRECTED = ("soc-hamsterster.edges", "rt-twitter-copen.mtx", "soc-wiki-Vote.mtx", "tech-routers-rf.mtx")
DIRECTED = {"Gnutella": "formats/p2p-Gnutella08.txt", "FAA routes": "formats/out.maayan-faa"}
SETTINGS: dict[str, dict[str, Any]] = {
    "Defaults": {},
    "`nonnegative`": {"nonnegative": True},
    "`loss` poisson": {"loss": "poisson"},
    "`diffusion`": {"diffusion": True},
    "`diffuse_by` L_norm": {"diffuse_by": "L_norm"},
    "`diffuse_into` Z": {"diffuse_into": "Z"},
    "`max_sampled_degree` 16": {"max_sampled_degree": 16},
}
SAMPLED_DEGREES = (16, 64)


def vectors(graph: Graph, **options: Any) -> np.ndarray:
    return embed(graph, HoneOptions(**options)).vectors


def timed(work: Callable[[], Any]) -> tuple[Any, float]:
    started = time.process_time()
    return work(), time.process_time() - started


def auc(features: np.ndarray, is_edge: np.ndarray) -> float:
    return cross_validated_auc(scale(features.astype(float)), is_edge, INVERSE_PENALTY)


def factors(data: Path) -> Iterator[list[object]]:
    """The paper's link protocol with nothing tuned, accuracy on the airports, and CPU time on a larger graph."""
    splits = [(seed, *hide_half(load(data / "hone" / file), seed)) for file in UNDIRECTED for seed in SEEDS]
    larger, seconds = load(data / "large" / "musae-facebook.csv.gz"), []

    def airports(method: Callable[[Graph], np.ndarray]) -> float:
        return np.mean([airport_score(method, data / "roles", region) for region in REGIONS])

    for name, options in SETTINGS.items():
        aucs = [
            auc(vectors(graph, seed=seed, **options)[pairs].mean(axis=1), true) for seed, graph, pairs, true in splits
        ]
        seconds.append(timed(partial(vectors, larger, **options))[1])
        yield [name, np.mean(aucs), airports(partial(vectors, **options)), f"{seconds[-1] / seconds[0]:.1f}"]
    products = [roc_auc_score(true, (graph.degrees[pairs] + 1).prod(axis=1)) for _, graph, pairs, true in splits]
    yield ["Degrees alone", np.mean(products), airports(lambda graph: np.log1p(graph.degrees)[:, None]), ""]


def directions(data: Path) -> Iterator[list[object]]:
    """AUC from the source's vector beside the target's, with half of the edges hidden."""
    for name, file in DIRECTED.items():
        whole = load_file(data / file, ReadOptions(directed=True)).graph
        links, ways = np.mean([direction_scores(whole, seed) for seed in SEEDS], axis=0).T
        yield from ([f"{name}: is there a link?", *links], [f"{name}: which way?", *ways])


def direction_scores(whole: Graph, seed: int) -> list[tuple[float, float]]:
    """For each kind of vector: hidden arcs against unlinked pairs, and one-way arcs against their reverses."""
    graph, pairs, is_edge = hide_half(whole, seed)
    pairs = np.random.default_rng(seed).permuted(pairs, axis=1)
    arcs = arcs_of(whole)
    forwards, backwards = arcs[*pairs.T] > 0, arcs[*pairs.T[::-1]] > 0
    oriented, one_way = np.where(backwards[:, None], pairs[:, ::-1], pairs), forwards != backwards

    embedded = [vectors(graph, seed=seed, motif_degree=degree) for degree in (None, "out", "in", "total")]
    degrees = np.log1p(np.column_stack([arcs_of(graph).sum(axis=axis) for axis in (0, 1)]))
    return [
        (auc(np.hstack(by_node[oriented.T]), is_edge), auc(np.hstack(by_node[pairs[one_way].T]), forwards[one_way]))
        for by_node in (*embedded, degrees)
    ]


def arcs_of(graph: Graph) -> sp.csr_array:
    return sp.csr_array(
        (graph.directions & OUTWARD, graph.indices, graph.indptr), (graph.node_count,) * 2, dtype=np.int32
    )


def counts(data: Path) -> Iterator[list[object]]:
    """CPU seconds with the job's forecast in brackets, and the largest error of an orbit's total."""
    graphs = {
        "GitHub": load(data / "large" / "musae-github.csv.gz"),
        "BlogCatalog": load(data / "large" / "blogcatalog.csv.gz"),
        **{f"K({side}, {side})": numbered(complete_bipartite(side)) for side in (316, 1000, 2000)},
        "A clique of 1,000": numbered(np.column_stack(np.triu_indices(1000, 1))),
    }
    Sampler(numbered(complete_bipartite(5)), 4, seed=0).census()  # loads the kernels
    for name, graph in graphs.items():
        cells = []
        for degree in (None, *SAMPLED_DEGREES):
            census, seconds = timed(lambda: Sampler(graph, degree, 0).census() if degree else count_orbits(graph))  # noqa: B023
            totals = census.sums.sum(axis=1) / 2
            cells.append(f"{seconds:.1f} ({counting_cost(graph, degree, can_estimate=True).seconds:.1f})")
            if degree is None:
                exact = totals
            else:
                cells.append(f"{np.max(abs(totals - exact) / np.maximum(exact, 1)):.1%}")
        yield [name, f"{graph.edge_count:,}", *cells]


PARTS = {
    "factors": (factors, ["Option", "Links, AUC", "Airports, accuracy", "CPU"]),
    "directions": (directions, ["AUC", "Left out", "`out`", "`in`", "`total`", "In- and out-degree"]),
    "counts": (counts, ["Graph", "Edges", "Exact", *(h for d in SAMPLED_DEGREES for h in (f"At {d}", "Error"))]),
}

if __name__ == "__main__":
    parser = data_arguments(__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", default=list(PARTS))
    arguments = parser.parse_args()
    for part, header in map(PARTS.get, arguments.parts):
        print_table(header, part(arguments.data))
