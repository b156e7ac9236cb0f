"""Tables 2 and 3 and Figures 3 and 4 of the HONE paper: python -m benchmarks.hone_tables DATA [PART ...]"""

from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import get_args
from unittest.mock import patch

import numpy as np
from gensim.models import Word2Vec
from sklearn.metrics import roc_auc_score
from sklearn.preprocessing import scale

from benchmarks.common import data_arguments, load, print_table
from honestone.data.graph import Graph
from honestone.embeddings.hone import operators
from honestone.embeddings.hone.options import HoneOptions, HoneRoleOptions, Variant
from honestone.embeddings.methods import embed
from honestone.numerics.sparse import SparseMatrix
from honestone.tasks.links.missing.paper import STEPS, cross_validated_auc, hide_half, tune_and_score
from honestone.tasks.links.missing.predict import fit
from honestone.tasks.links.missing.serving import Predictor
from tests.support.graphs import numbered

GRAPHS = {
    "hamsterster": "soc-hamsterster.edges",
    "twitter-copen": "rt-twitter-copen.mtx",
    "wiki-Vote": "soc-wiki-Vote.mtx",
    "routers-rf": "tech-routers-rf.mtx",
    "openflights": "inf-openflights.edges",
    "bitcoin-alpha": "soc-sign-bitcoinalpha.csv",
}
PUBLISHED = {
    "W": [0.841, 0.843, 0.811, 0.862, 0.910, 0.979],
    "P": [0.840, 0.840, 0.812, 0.863, 0.913, 0.980],
    "L": [0.829, 0.841, 0.808, 0.858, 0.906, 0.975],
    "L_norm": [0.829, 0.836, 0.803, 0.862, 0.908, 0.976],
    "L_rw": [0.831, 0.834, 0.808, 0.863, 0.909, 0.976],
    "node2vec": [0.810, 0.635, 0.721, 0.804, 0.844, 0.894],
}
PUBLISHED_GAIN = {"W": 0.76, "P": 2.12, "L": 1.23, "L_norm": 1.85, "L_rw": 1.58}  # Table 3's diagonal, in percent

Scorer = Callable[[Graph, np.ndarray, np.ndarray, int], float]


def by_protocol(**options: object) -> Scorer:
    def score(visible: Graph, pairs: np.ndarray, true: np.ndarray, seed: int) -> float:
        def vectors(steps: int) -> np.ndarray:
            return embed(visible, HoneOptions(steps=steps, seed=seed, **options)).vectors

        return tune_and_score(vectors, list(STEPS), pairs, true).auc

    return score


def fixed(vectors: Callable[[Graph, int], np.ndarray], inverse_penalty: float = 0.03) -> Scorer:
    """With nothing chosen on the labels."""
    return lambda visible, pairs, true, seed: cross_validated_auc(
        scale(vectors(visible, seed)[pairs].mean(axis=1, dtype=float)), true, inverse_penalty
    )


def hone(**options: object) -> Callable[[Graph, int], np.ndarray]:
    return lambda graph, seed: embed(graph, HoneOptions(seed=seed, **options)).vectors


def pair_model(visible: Graph, pairs: np.ndarray, true: np.ndarray, seed: int) -> float:
    return roc_auc_score(true, Predictor(visible, fit(visible, HoneRoleOptions(seed=seed))).score(pairs))


def degree_product(visible: Graph, pairs: np.ndarray, true: np.ndarray, seed: int) -> float:
    return roc_auc_score(true, (visible.degrees[pairs] + 1).prod(axis=1))


def node2vec(graph: Graph, seed: int) -> np.ndarray:
    """p = q = 1, with the paper's 10 walks of 80 nodes and window of 10."""
    rng, degrees, linked = np.random.default_rng(seed), graph.degrees, np.flatnonzero(graph.degrees)
    walks = [rng.permutation(linked.repeat(10))]
    for _ in range(79):
        walks.append(graph.indices[graph.indptr[walks[-1]] + rng.integers(degrees[walks[-1]])])
    fitted = Word2Vec(np.transpose(walks).tolist(), vector_size=128, window=10, min_count=0, sg=1, epochs=1, workers=1)
    vectors = np.zeros((graph.node_count, 128))
    vectors[fitted.wv.index_to_key] = fitted.wv.vectors
    return vectors


def smallest_end(graph: Graph, seed: int) -> np.ndarray:
    """`L_norm` by its smallest eigenvalues, which are the largest of twice the identity less it."""

    def flipped(weights: SparseMatrix, variant: Variant, steps: int) -> Iterator[tuple[operators.Operator, ...]]:
        ones = np.ones(len(weights))
        for operator, _ in operators.matrix_functions(weights, variant, steps):
            negated = [operator.steps[0].rescaled(-ones, ones), *operator.steps[1:]]
            yield (operators.Operator(negated, operator.diagonal),) * 2

    with patch("honestone.embeddings.hone.paper.matrix_functions", flipped):
        return hone(variant="L_norm")(graph, seed)


def with_size(graph: Graph, seed: int) -> np.ndarray:
    """HONE-P, and beside it how far each node's vector is from zero."""
    vectors = hone()(graph, seed)
    lengths = np.linalg.norm(vectors, axis=1)
    return np.column_stack([vectors, lengths == 0, np.log(lengths + 1e-3)])


class Tables:
    def __init__(self, folder: Path, seeds: int) -> None:
        self._folder, self._seeds = folder, seeds
        self._split = cache(lambda file, seed: hide_half(load(folder / file), seed))

    def row(self, score: Scorer, seeds: int | None = None) -> np.ndarray:
        runs = range(min(seeds or self._seeds, self._seeds))
        return np.array([np.mean([score(*self._split(file, seed), seed) for seed in runs]) for file in GRAPHS.values()])

    def variants(self) -> Iterator[list[object]]:
        for variant in get_args(Variant):
            yield [f"*`{variant}`, published*", *PUBLISHED[variant], f"{PUBLISHED_GAIN[variant]:+.1f}%"]
            plain = self.row(by_protocol(variant=variant))
            yield [f"`{variant}`", *plain, ""]
            diffused = self.row(by_protocol(variant=variant, diffusion=True))
            yield [f"`{variant}` with diffusion", *diffused, f"{100 * (diffused / plain - 1).mean():+.1f}%"]

    def others(self) -> Iterator[list[object]]:
        yield ["Degree product", *self.row(degree_product), ""]
        yield ["`hone-role`", *self.row(fixed(lambda graph, seed: embed(graph, HoneRoleOptions()).vectors)), ""]
        yield ["**Pair model**", *self.row(pair_model), ""]
        yield ["*node2vec, published*", *PUBLISHED["node2vec"], ""]
        yield ["node2vec (2 seeds)", *self.row(fixed(node2vec), 2), ""]

    def gap(self) -> Iterator[list[object]]:
        trials = {
            "`P`, 2 steps, C = 0.03": fixed(hone()),
            "C = 0.001": fixed(hone(), 0.001),
            "C = 100": fixed(hone(), 100),
            "with diffusion": fixed(hone(diffusion=True)),
            "with each vector's log length": fixed(with_size),
            "`L_norm`, largest end": fixed(hone(variant="L_norm")),
            "`L_norm`, smallest end": fixed(smallest_end),
        }
        yield from ([name, *self.row(score, 3), ""] for name, score in trials.items())
        unused = self._with_unused_ids
        yield ["`P`, with unused ids as lone nodes", *[""] * 5, np.mean([unused(seed) for seed in range(3)]), ""]

    def sweeps(self) -> Iterator[list[object]]:
        for name, values in {"dimensions": (8, 16, 32, 64, 128, 256), "steps": STEPS}.items():
            yield from ([f"`{name}` {value}", *self.row(fixed(hone(**{name: value})), 3), ""] for value in values)

    def _with_unused_ids(self, seed: int) -> float:
        """The paper gives bitcoin-alpha as many nodes as its largest id, though half of those ids never occur."""
        edges = np.loadtxt(self._folder / GRAPHS["bitcoin-alpha"], int, delimiter=",", usecols=(0, 1)) - 1
        return fixed(hone())(*hide_half(numbered(edges), seed), seed)


if __name__ == "__main__":
    parser = data_arguments(__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", default=["variants", "others", "gap", "sweeps"])
    parser.add_argument("--seeds", type=int, default=10)
    arguments = parser.parse_args()
    tables = Tables(arguments.data / "hone", arguments.seeds)
    for part in arguments.parts:
        print_table(["AUC", *GRAPHS, "Gain"], getattr(tables, part)())
