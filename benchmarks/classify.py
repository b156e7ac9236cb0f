"""`classify` with no options, beside LightGBM on the features and published figures: python -m benchmarks.classify DATA

Only each split's training labels are given. The published networks also choose their settings on its validation labels.
"""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import lightgbm
import numpy as np
import pandas as pd
from sklearn.metrics import average_precision_score, roc_auc_score

from benchmarks.common import data_arguments, print_table
from honestone import Classifier

SPLITS = 10
# GCN, from Platonov et al. (2023), and Polynormer-r, from Deng et al. (2024).
PUBLISHED = {
    "tolokers": (0.836, 0.859),
    "minesweeper": (0.898, 0.975),
    "squirrel_filtered": (0.395, ""),
    "chameleon_filtered": (0.409, ""),
}


@dataclass(frozen=True)
class Problem:
    edges: pd.DataFrame
    read_options: dict[str, Any]
    plain_inputs: pd.DataFrame  # for LightGBM
    labels: pd.Series
    splits: list[tuple[pd.Index, pd.Index]]  # the nodes that train, and those that are scored
    measure: str

    def score(self, probabilities: np.ndarray, nodes: pd.Index) -> float:
        """`probabilities` has a column for each class, in sorted order."""
        truth = self.labels[nodes]
        if self.measure == "Accuracy":
            return float(np.mean(np.unique(self.labels)[probabilities.argmax(axis=1)] == truth))
        return (roc_auc_score if self.measure == "AUC" else average_precision_score)(truth, probabilities[:, 1])

    def scores(self, train: pd.Index, test: pd.Index) -> tuple[float, float]:
        ours = Classifier().fit(self.edges, self.labels[train], **self.read_options).probabilities_
        trees = lightgbm.LGBMClassifier(verbosity=-1, n_jobs=1).fit(self.plain_inputs.loc[train], self.labels[train])
        theirs = trees.predict_proba(self.plain_inputs.loc[test])
        return self.score(ours.loc[test].to_numpy(), test), self.score(theirs, test)


def heterophilous(data: Path, name: str) -> Problem:
    arrays = np.load(data / "classes" / f"{name}.npz")
    features = pd.DataFrame(arrays["node_features"]).add_prefix("f").rename_axis("node")
    labels, edges = pd.Series(arrays["node_labels"]), pd.DataFrame(arrays["edges"], columns=["source", "target"])
    masks = zip(arrays["train_masks"], arrays["test_masks"], strict=True)
    splits = [(labels.index[train], labels.index[test]) for train, test in masks]
    return Problem(edges, {"features": features}, features, labels, splits, "AUC" if labels.max() == 1 else "Accuracy")


def traders(data: Path) -> Problem:
    """The ratings' values are hidden. They mark a trader as bad if it has two or more, with a mean of -1 or less."""
    ratings = pd.read_csv(data / "time" / "bitcoin-otc.csv.gz")
    received = ratings.groupby("target")["rating"].agg(["mean", "size"])
    degrees = pd.concat([ratings[end].value_counts().rename(end) for end in ("source", "target")], axis=1).fillna(0)
    labels = pd.Series(degrees.index.isin(received.query("mean <= -1 and size >= 2").index) * 1, degrees.index)
    options = {"directed": True, "time_column": "time"}
    edges = ratings[["source", "target", "time"]]
    return Problem(edges, options, degrees, labels, random_splits(labels, 0.2), "Average precision")


def citations(data: Path, name: str, train_share: float) -> Problem:
    folder = data / "graphstone" / name
    edges, labels = pd.read_csv(folder / "edges.csv"), pd.read_csv(folder / "labels.csv", index_col="node")["label"]
    features = pd.read_parquet(folder / "features.parquet").astype({"node": labels.index.dtype}).set_index("node")
    plain_inputs = pd.DataFrame(features.to_numpy(), features.index)  # LightGBM refuses some characters in names
    return Problem(edges, {"features": features}, plain_inputs, labels, random_splits(labels, train_share), "Accuracy")


def random_splits(labels: pd.Series, train_share: float) -> list[tuple[pd.Index, pd.Index]]:
    trains = [labels.groupby(labels).sample(frac=train_share, random_state=seed).index for seed in range(SPLITS)]
    return [(train, labels.index.difference(train)) for train in trains]


def rows(data: Path) -> Iterator[list[object]]:
    problems = {name: heterophilous(data, name) for name in PUBLISHED}
    problems["Bitcoin OTC, 20% labelled"] = traders(data)
    problems["Cora, 70% labelled"] = citations(data, "cora", 0.7)
    problems["Pubmed, 5% labelled"] = citations(data, "pubmed", 0.05)
    for name, problem in problems.items():
        ours, theirs = np.transpose([problem.scores(*split) for split in problem.splits])
        spreads = [f"{scores.mean():.3f} ± {scores.std():.3f}" for scores in (ours, theirs)]
        yield [name, problem.measure, *spreads, *PUBLISHED.get(name, ("", ""))]


if __name__ == "__main__":
    warnings.simplefilter("ignore", UserWarning)
    header = ["Graph", "Measure", "`classify`", "LightGBM on features", "GCN", "Polynormer-r"]
    print_table(header, rows(data_arguments(__doc__).parse_args().data))
