"""The roles that a job finds with no options, beside bands of degree: python -m benchmarks.role_counts DATA"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_mutual_info_score

from benchmarks.common import data_arguments, load, print_table
from benchmarks.planted import planted_roles
from benchmarks.roles import NOISE, REGIONS, UNSEEN_SEEDS
from honestone.data.graph import Graph
from tests.support.graphs import numbered
from tests.support.jobs import run_job


def degree_bands(graph: Graph, count: int) -> np.ndarray:
    count = min(count, len(np.unique(graph.degrees)))
    return KMeans(count, n_init=10, random_state=0).fit_predict(np.log1p(graph.degrees)[:, None])


def figures(graph: Graph, nodes: np.ndarray, truth: np.ndarray) -> list[float]:
    result = run_job("roles", graph)
    summary = result.summary
    groupings = result.column("roles", "role"), degree_bands(graph, summary.role_count)
    agreements = [adjusted_mutual_info_score(truth, labels[nodes]) for labels in groupings]
    return [summary.role_count, np.median([role.stability for role in summary.roles]), *agreements]


def rows(folder: Path) -> Iterator[list[object]]:
    for noise in NOISE:
        graphs = (planted_roles(noise, seed) for seed in UNSEEN_SEEDS)
        runs = np.array([figures(numbered(edges), np.arange(len(truth)), truth) for edges, truth in graphs])
        counts = f"{runs[:, 0].min():.0f} to {runs[:, 0].max():.0f}"
        yield [f"11 planted roles, {noise:.0%} noise", counts, *runs[:, 1:].mean(axis=0)]
    for region in REGIONS:
        graph = load(folder / f"{region}-airports.edgelist", labels=folder / f"labels-{region}-airports.txt")
        yield [f"Airports, {region}", *figures(graph, graph.labels.nodes, graph.labels.values)]


if __name__ == "__main__":
    header = ["Graph", "Roles", "Median stability", "Agreement of the roles", "Of as many bands of degree"]
    print_table(header, rows(data_arguments(__doc__).parse_args().data / "roles"), digits=2)
