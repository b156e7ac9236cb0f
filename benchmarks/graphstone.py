"""The tables of the GraphSTONE slides, with ablations: python -m benchmarks.graphstone DATA [--seeds 3]"""

import argparse
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.decomposition import LatentDirichletAllocation
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score, roc_auc_score
from sklearn.model_selection import ShuffleSplit
from sklearn.multiclass import OneVsRestClassifier
from sklearn.preprocessing import normalize
from threadpoolctl import threadpool_limits

from benchmarks.common import adjacency_of, data_arguments, load, print_table
from honestone.data.graph import Graph
from honestone.embeddings.graphstone import model
from honestone.embeddings.graphstone.model import Ablation
from honestone.embeddings.graphstone.options import GraphstoneOptions
from honestone.numerics.pca import PCA
from honestone.numerics.sparse import mean_over_neighbours, smooth
from tests.support.graphs import numbered

Method = Callable[[Graph, int], np.ndarray]
COLUMNS = ["Recall@0.5", "True AUC", "Macro 30%", "Macro 70%", "Micro 30%", "Micro 70%"]
PUBLISHED = {
    "cora": {"features": [96.70, "", 82.78, 83.54, 83.88, 84.73], "none": [92.56, "", 70.25, 71.33, 71.73, 72.42]},
    "pubmed": {"features": [94.27, "", 78.61, 78.87, 79.53, 81.03], "none": [87.48, "", 56.87, 58.88, 60.47, 60.69]},
    "ppi": {"none": ["", "", 10.28, 11.20, 38.93, 38.96]},
}
PARTS = [*PUBLISHED, "inductive"]


def ordinary_lda(counts: np.ndarray, topics: int) -> tuple[np.ndarray, np.ndarray]:
    fitted = LatentDirichletAllocation(topics, random_state=0).fit(counts[:: -(-len(counts) // 5000)])
    return normalize(fitted.components_, "l1"), fitted.components_.argmax(axis=1)


def graphstone(ablation: Ablation | None = None, **options: object) -> Method:
    return lambda graph, seed: model.fit(graph, GraphstoneOptions(seed=seed, **options), ablation=ablation).vectors


def smoothed_features(graph: Graph, seed: int) -> np.ndarray:
    values = graph.features.values
    return smooth(PCA.fit(values, 128).apply(values), mean_over_neighbours(graph.indptr, graph.indices))


WITH_FEATURES = {
    "**default**": graphstone(),
    "smoothed features, no training": smoothed_features,
    "`smoothing: false`, as published": graphstone(smoothing=False),
    "the same, plain mean": graphstone(smoothing=False, aggregator="mean"),
    "the same, no topics": graphstone(Ablation(structural_view=False), smoothing=False, aggregator="mean"),
    "the same, the slides' fusion": graphstone(Ablation(fused_only=True), smoothing=False),
    "the same, ordinary LDA": graphstone(Ablation(find_topics=ordinary_lda), smoothing=False),
}
WITHOUT_FEATURES = {
    "**default**": graphstone(use_features=False),
    "log degree": lambda graph, seed: np.column_stack([np.log1p(graph.degrees), np.ones(graph.node_count)]),
}


def f1(train: tuple[np.ndarray, np.ndarray], test: tuple[np.ndarray, np.ndarray]) -> list[float]:
    classifier = LogisticRegression(max_iter=500)
    with threadpool_limits(1):
        predicted = (OneVsRestClassifier(classifier) if train[1].ndim > 1 else classifier).fit(*train).predict(test[0])
    return [f1_score(test[1], predicted, average=average, zero_division=0) for average in ("macro", "micro")]


def figures(graph: Graph, vectors: np.ndarray, seed: int) -> np.ndarray:
    """Link reconstruction by cosine against as many non-edges, then classification, in percent."""
    unit, labels, upper = normalize(vectors), graph.labels.values, graph.rows < graph.indices
    drawn = np.random.default_rng(seed).integers(0, graph.node_count, (2, 2 * graph.edge_count))
    apart = drawn[:, (adjacency_of(graph)[*drawn] == 0) & (drawn[0] != drawn[1])][:, : graph.edge_count]
    cosines = np.vecdot(*unit[np.hstack([[graph.rows[upper], graph.indices[upper]], apart])])
    linked = np.arange(len(cosines)) < graph.edge_count
    scores = []
    for share in (0.3, 0.7):
        splits = ShuffleSplit(10 if labels.ndim == 1 else 1, train_size=share, random_state=seed).split(vectors)
        scores.append(np.mean([f1((vectors[a], labels[a]), (vectors[b], labels[b])) for a, b in splits], axis=0))
    recall = (cosines[linked] > np.median(cosines)).mean()
    return 100 * np.array([recall, roc_auc_score(linked, cosines), *np.transpose(scores).ravel()])


def transductive(folder: Path, names: list[str], seeds: int, ablations: bool) -> Iterator[list[object]]:
    for name in names:
        published = PUBLISHED[name]
        tables = {"features": folder / name / "features.parquet"} if "features" in published else {}
        graph = load(folder / name / "edges.csv", labels=folder / name / "labels.csv", **tables)
        for inputs, row in published.items():
            yield [name, inputs, "*published*", *row]
            methods = list((WITH_FEATURES if inputs == "features" else WITHOUT_FEATURES).items())
            for label, method in methods if ablations else methods[:1]:
                yield [
                    name,
                    inputs,
                    label,
                    *np.mean([figures(graph, method(graph, s), s) for s in range(seeds)], axis=0),
                ]


def inductive(folder: Path, seeds: int) -> Iterator[list[object]]:
    """Train on four of PPI's five graphs, and predict the fifth, a different one for each seed."""
    edges, labels = pd.read_csv(folder / "edges.csv").to_numpy(), pd.read_csv(folder / "labels.csv", index_col="node")
    tissue = pd.read_csv(folder / "graphs.csv", index_col="node")["graph"].sort_index().to_numpy()

    def part(kept: np.ndarray) -> tuple[Graph, np.ndarray]:
        renumbered = (np.cumsum(kept) - 1)[edges[kept[edges[:, 0]]]]
        return numbered(renumbered, kept.sum()), labels.sort_index().to_numpy()[kept]

    scores: dict[str, list[list[float]]] = {"**default**, no features": [], "log degree": [], "yes to every label": []}
    for seed, held_out in enumerate(np.argsort(-np.bincount(tissue))[:seeds]):
        (seen, seen_labels), (unseen, unseen_labels) = part(tissue != held_out), part(tissue == held_out)
        fitted = model.fit(seen, GraphstoneOptions(seed=seed))
        degree = [WITHOUT_FEATURES["log degree"](graph, seed) for graph in (seen, unseen)]
        found = (
            f1((fitted.vectors, seen_labels), (model.apply(unseen, fitted.model).vectors, unseen_labels)),
            f1((degree[0], seen_labels), (degree[1], unseen_labels)),
            [f1_score(unseen_labels, np.ones_like(unseen_labels), average=kind) for kind in ("macro", "micro")],
        )
        for kept, pair in zip(scores.values(), found, strict=True):
            kept.append(pair)
    yield ["*published*, with features", 18.14, 46.02]
    yield from ([label, *100 * np.mean(pairs, axis=0)] for label, pairs in scores.items())


if __name__ == "__main__":
    parser = data_arguments(__doc__)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--ablations", action=argparse.BooleanOptionalAction, default=True)
    arguments = parser.parse_args()
    folder, seeds = arguments.data / "graphstone", arguments.seeds
    if names := [name for name in PUBLISHED if name in arguments.only]:
        print_table(["Data", "Input", "Model", *COLUMNS], transductive(folder, names, seeds, arguments.ablations), 1)
    if "inductive" in arguments.only:
        print_table(["Inductive PPI", "Macro", "Micro"], inductive(folder / "ppi", seeds), 1)
