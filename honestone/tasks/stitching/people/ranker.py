"""Boosted trees that score each candidate for a session, trained on logged-in sessions with their logins hidden."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from honestone.numerics.arrays import Flags, Floats, Ints, chunks
from honestone.numerics.boosting import COARSE_BINS, BoostedTrees
from honestone.runtime.threads import blas_pool
from honestone.tasks.explanations import Evidence, strongest_evidence
from honestone.tasks.stitching.fold_models import FoldModels
from honestone.tasks.stitching.people.directory import Directory, feature_names
from honestone.tasks.stitching.people.importances import fit_importances
from honestone.tasks.stitching.profiles import Profiles
from honestone.tasks.stitching.summary import Hiding

FOLDS = 2
MAX_QUERIES = 40_000  # that train
DEVICE_SHARE = 0.25  # of them are hidden with their device, so that the trees learn to do without it
ALWAYS_KEPT = 2  # of a query's wrong candidates. Later ones are sampled, and weighted for it
MIN_OWNERS = 20  # among each fold's candidates
ROUNDS, ROUNDS_OF_LARGE, LARGE_LOG = 150, 60, 100_000
SETTINGS = {"feature_fraction": 0.4, **COARSE_BINS}
BATCH_ROWS = 16_384


class Scored(NamedTuple):
    """A row for each of some sessions, and a column for each candidate."""

    people: Ints  # padded with -1
    log_odds: Floats  # padded with -inf


@dataclass(frozen=True)
class Ranker:
    importances: Floats
    models: FoldModels

    @classmethod
    def fit(cls, directory: Directory, profiles: Profiles, groups: dict[Hiding, Ints], seed: int) -> Self | None:
        """Returns None if the candidates seldom hold the owner."""
        rng = np.random.default_rng(seed)
        queries = rng.permutation(directory.sessions)[:MAX_QUERIES]
        importances = fit_importances(directory, profiles, queries, groups["session"])
        by_device = int(DEVICE_SHARE * len(queries)) if "device" in groups else 0
        queries_by_hiding: dict[Hiding, Ints] = {"device": queries[:by_device], "session": queries[by_device:]}
        rounds = ROUNDS if len(profiles) < LARGE_LOG else ROUNDS_OF_LARGE

        def fit_without(fold: int) -> BoostedTrees | None:
            own_rng, parts = np.random.default_rng([seed, fold]), []
            for hiding, part in queries_by_hiding.items():
                if len(part := np.sort(part[_folds_of(part, directory) != fold])):
                    parts.append(_examples(directory, profiles, part, groups[hiding], importances, own_rng))
            rows, is_owner, weights = (np.concatenate(arrays) for arrays in zip(*parts, strict=True))
            if np.count_nonzero(is_owner) < MIN_OWNERS:
                return None
            return BoostedTrees.fit(
                rows, is_owner, np.zeros(len(rows), bool), rounds, seed, weights=weights, **SETTINGS
            )

        with blas_pool() as pool:
            texts = [trees.text for trees in pool.map(fit_without, range(FOLDS)) if trees]
        return cls(importances, FoldModels(texts, offset=0)) if len(texts) == FOLDS else None

    def score(self, directory: Directory, profiles: Profiles, queries: Ints, groups: Ints) -> Scored:
        shape = len(queries), directory.candidate_count
        scored = Scored(np.empty(shape, np.int32), np.full(shape, -np.inf, np.float32))

        def score_batch(batch: slice) -> None:
            people, rows = directory.candidates(profiles, queries[batch], groups, self.importances)
            folds = _folds_of(queries[batch], directory).repeat(np.count_nonzero(people >= 0, axis=1))
            scored.people[batch], scored.log_odds[batch][people >= 0] = people, self.models.log_odds(rows, folds)

        with blas_pool() as pool:
            list(pool.map(score_batch, chunks(len(queries), BATCH_ROWS // shape[1])))
        return scored

    def explain(
        self, directory: Directory, profiles: Profiles, session: int, count: int
    ) -> list[tuple[int, list[Evidence]]]:
        """An anonymous session's likeliest people, each with the features that mattered most."""
        query = np.array([session], np.int32)
        (people,), rows = directory.candidates(profiles, query, directory.people, self.importances)
        (fold,), names = _folds_of(query, directory), feature_names(profiles)
        best = np.argsort(-self.models.log_odds(rows, np.full(len(rows), fold)).astype(np.float32), kind="stable")
        return [
            (people[rank], strongest_evidence(names, rows[rank], self.models.contributions(rows[rank], fold)))
            for rank in best[:count]
        ]


def _folds_of(sessions: Ints, directory: Directory) -> Ints:
    """A person's sessions share a fold. Trees that had seen them would know their housemates, as no stranger's are."""
    people = directory.people[sessions]
    return np.where(people >= 0, people, sessions) % FOLDS


def _examples(
    directory: Directory, profiles: Profiles, queries: Ints, groups: Ints, importances: Floats, rng: np.random.Generator
) -> tuple[Floats, Flags, Floats]:
    """Rows of features, whether each is of the session's owner, and its weight."""
    people, rows = directory.candidates(profiles, queries, groups, importances)
    query_rows, ranks = np.nonzero(people >= 0)
    is_owner = people[query_rows, ranks] == directory.people[queries[query_rows]]
    chances = np.where(is_owner, 1, np.minimum(1, ALWAYS_KEPT / (ranks + 1)))
    is_kept = rng.random(len(chances)) < chances
    return rows[is_kept], is_owner[is_kept], 1 / chances[is_kept]
