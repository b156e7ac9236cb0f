"""`hone-role` beside other role embeddings, on planted roles and on airports: python -m benchmarks.roles DATA"""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import scipy.sparse as sp
from scipy.sparse.csgraph import laplacian
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedShuffleSplit, cross_val_score
from sklearn.preprocessing import scale

from benchmarks.common import adjacency_of, data_arguments, load, print_table
from benchmarks.planted import planted_roles
from honestone.data.graph import Graph
from honestone.embeddings.hone.options import HoneOptions, HoneRoleOptions
from honestone.embeddings.methods import embed
from tests.support.graphs import numbered

NOISE = (0, 0.05, 0.1)
REGIONS = ("brazil", "europe", "usa")
UNSEEN_SEEDS = range(100, 105)  # the design was chosen on seeds 0 to 2


def log_refex(graph: Graph) -> np.ndarray:
    """Henderson et al. (2011), unpruned: degree and egonet edges, then two rounds of neighbours' sums and means."""
    adjacency, degrees = adjacency_of(graph), graph.degrees
    inside = degrees + (adjacency @ adjacency * adjacency).sum(axis=1) / 2
    rounds = [np.column_stack([degrees, inside, degrees + adjacency @ degrees - 2 * inside])]
    for _ in range(2):
        sums = adjacency @ rounds[-1]
        rounds.append(np.hstack([sums, sums / np.maximum(degrees, 1)[:, None]]))
    return scale(np.log1p(np.hstack(rounds)))


def graphwave(graph: Graph) -> np.ndarray:
    """Donnat et al. (2018), exact: the characteristic function of each node's heat wavelet, at two scales."""
    values, vectors = np.linalg.eigh(laplacian(sp.csr_array(adjacency_of(graph), dtype=float), normed=True).toarray())
    span = np.sqrt(values[values > 1e-8][0] * values[-1])
    wavelets = [(vectors * np.exp(np.log(eta) / span * values)) @ vectors.T for eta in (0.95, 0.8)]
    points = np.column_stack([np.exp(1j * t * heat).mean(axis=0) for heat in wavelets for t in np.linspace(0, 100, 32)])
    return np.hstack([points.real, points.imag])


METHODS: dict[str, Callable[[Graph], np.ndarray]] = {
    "`hone-role`": lambda graph: embed(graph, HoneRoleOptions()).vectors,
    "`hone`": lambda graph: embed(graph, HoneOptions()).vectors,
    "log degree": lambda graph: np.log1p(graph.degrees)[:, None],
    "log ReFeX": log_refex,
    "GraphWave": graphwave,
}


def score(vectors: np.ndarray, labels: np.ndarray, scoring: str, splits: int) -> float:
    """Logistic regression on 80% of the nodes. Columns keep their relative scale, as a neighbour search sees them."""
    centred = vectors - vectors.mean(axis=0)
    scaled = 5 * centred / np.sqrt(np.square(centred).sum(axis=1).mean())
    folds = StratifiedShuffleSplit(splits, train_size=0.8, random_state=0)
    return cross_val_score(LogisticRegression(max_iter=500), scaled, labels, cv=folds, scoring=scoring).mean()


def planted_score(method: Callable[[Graph], np.ndarray], noise: float) -> float:
    graphs = (planted_roles(noise, seed) for seed in UNSEEN_SEEDS)
    return np.mean([score(method(numbered(edges)), roles, "f1_macro", 5) for edges, roles in graphs])


def airport_score(method: Callable[[Graph], np.ndarray], folder: Path, region: str) -> float:
    graph = load(folder / f"{region}-airports.edgelist", labels=folder / f"labels-{region}-airports.txt")
    return score(method(graph)[graph.labels.nodes], graph.labels.values, "accuracy", 30)


if __name__ == "__main__":
    folder = data_arguments(__doc__).parse_args().data / "roles"
    print_table(
        ["Method", *(f"Planted, {noise:.0%} noise" for noise in NOISE), "Brazil", "Europe", "USA"],
        (
            [name, *(planted_score(method, n) for n in NOISE), *(airport_score(method, folder, r) for r in REGIONS)]
            for name, method in METHODS.items()
        ),
    )
