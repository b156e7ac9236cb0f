"""Runs in the peers' environment: recommend.py PAST.npz SUGGESTIONS.npz. Tries each peer at each of its settings.

The input has the past's events, oldest first, and the nodes to suggest for. The output has a row for each trial.
"""

import itertools
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import scipy.linalg
import scipy.sparse as sp
from implicit.als import AlternatingLeastSquares
from implicit.nearest_neighbours import BM25Recommender, CosineRecommender
from implicit.utils import ParameterWarning
from threadpoolctl import threadpool_limits

TOP = 10
FADING = (0.2, 0.05, 0.01, 0.002)  # half-lives, as shares of the past's events
HALF_LIVES = (np.inf, *FADING)
MAX_HALVINGS = 20  # so that a long idle node keeps a profile


@dataclass(frozen=True)
class Past:
    """Each pair once. With one side, it is listed both ways, so that every node is both a user and an item."""

    users: np.ndarray
    items: np.ndarray
    first_age: np.ndarray  # the share of the events that came after the pair first met
    last_age: np.ndarray
    queries: np.ndarray
    two_sided: bool

    @classmethod
    def of(cls, pairs: np.ndarray, queries: np.ndarray, two_sided: bool) -> "Past":
        ages = np.linspace(1, 0, len(pairs))
        if not two_sided:
            pairs, ages = np.hstack([pairs, pairs[:, ::-1]]).reshape(-1, 2), ages.repeat(2)
        distinct, first = np.unique(pairs, axis=0, return_index=True)
        _, last = np.unique(pairs[::-1], axis=0, return_index=True)
        return cls(*distinct.T.astype(np.int32), ages[first], ages[::-1][last], queries, two_sided)

    def matrix(self, half_life: float = np.inf, since_first: bool = False) -> sp.csr_matrix:
        """Users by items, with weights that fade and have a mean of 1."""
        ages = self.first_age if since_first else self.last_age
        weights = np.exp2(-np.minimum(ages / half_life, MAX_HALVINGS))
        return sp.csr_matrix((weights / weights.mean(), (self.users, self.items)), dtype=np.float32)

    def best_new_items(self, scores: np.ndarray) -> np.ndarray:
        """Ties go to the more popular item, so a peer with nothing to say falls back on popularity."""
        scores = np.where(self.matrix()[self.queries].toarray() > 0, -np.inf, scores)
        if not self.two_sided:
            scores[np.arange(len(self.queries)), self.queries] = -np.inf
        by_popularity = np.argsort(-np.bincount(self.items), kind="stable")
        return by_popularity[np.argsort(-scores[:, by_popularity], axis=1, kind="stable")[:, :TOP]]


def popularity(past: Past, half_life: float) -> np.ndarray:
    return np.asarray(past.matrix(half_life, since_first=True).sum(axis=0))


def three_step_paths(past: Past, half_life: float, damping: float) -> np.ndarray:
    """A path counts less for the degrees of its two inner nodes, and for the age of its last step."""
    links = past.matrix()
    by_item, by_user = (sp.diags(np.bincount(ends) ** -damping) for ends in (past.items, past.users))
    return (links[past.queries] @ by_item @ links.T @ by_user @ past.matrix(half_life)).toarray()


def als(past: Past, half_life: float, factors: int, alpha: float, regularization: float) -> np.ndarray:
    model = AlternatingLeastSquares(factors, regularization, alpha, num_threads=1, random_state=0)
    model.fit(past.matrix(half_life), show_progress=False)
    return model.user_factors[past.queries] @ model.item_factors.T


def item_item(past: Past, half_life: float, similarity: str, neighbours: int) -> np.ndarray:
    links = past.matrix(half_life).astype(np.float64)
    model = {"cosine": CosineRecommender, "BM25": BM25Recommender}[similarity](K=neighbours, num_threads=1)
    model.fit(links, show_progress=False)
    return (links[past.queries] @ model.similarity).toarray()


def ease(past: Past, half_life: float, ridge: float) -> np.ndarray:
    """Steck, 2019, over all of the items. `ridge` is a multiple of the mean of the Gram matrix's diagonal."""
    links = past.matrix(half_life)
    gram = (links.T @ links).toarray()
    gram[np.diag_indices_from(gram)] += ridge * gram.diagonal().mean()
    precision = scipy.linalg.inv(gram.astype(np.float64), overwrite_a=True, assume_a="pos")
    weights = -precision / precision.diagonal()
    np.fill_diagonal(weights, 0)
    return links[past.queries] @ weights


GRIDS: dict[str, tuple[Callable[..., np.ndarray], dict[str, tuple[object, ...]]]] = {
    "Popularity": (popularity, {"half_life": (np.inf,)}),
    "Recent popularity": (popularity, {"half_life": FADING}),
    "Three-step paths": (three_step_paths, {"half_life": (np.inf,), "damping": (0.0, 0.5, 1.0)}),
    "Recent three-step paths": (three_step_paths, {"half_life": FADING, "damping": (0.0, 0.5, 1.0)}),
    "ALS": (als, {"half_life": HALF_LIVES, "factors": (8, 32), "alpha": (1, 10), "regularization": (1, 30, 100, 300)}),
    "Item-item": (item_item, {"half_life": HALF_LIVES, "similarity": ("cosine", "BM25"), "neighbours": (20, 200)}),
    "EASE": (ease, {"half_life": HALF_LIVES, "ridge": (3, 30, 300)}),
}


def trials(past: Past) -> Iterator[tuple[str, str, float, np.ndarray]]:
    for peer, (score, grid) in GRIDS.items():
        for values in itertools.product(*grid.values()):
            settings, started = dict(zip(grid, values, strict=True)), time.process_time()
            scores = score(past, **settings)
            seconds = time.process_time() - started
            label = ", ".join(f"{name} {value}" for name, value in settings.items())
            yield peer, label, seconds, past.best_new_items(scores)


if __name__ == "__main__":
    warnings.simplefilter("ignore", ParameterWarning)  # about a matrix that `implicit` itself makes
    with np.load(sys.argv[1]) as arrays, threadpool_limits(1):
        rows = list(trials(Past.of(arrays["pairs"], arrays["queries"], bool(arrays["two_sided"]))))
    peers, settings, seconds, suggestions = zip(*rows, strict=True)
    np.savez(sys.argv[2], peers=peers, settings=settings, seconds=seconds, suggestions=suggestions)
