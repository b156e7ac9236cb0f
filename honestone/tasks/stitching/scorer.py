"""From a pair of sessions to the probability that they are one person's.

Trees score the candidates once from what the two share. Other trees score them again, or score any other pair,
knowing the first scores all around. There is a set of trees for each fold of people, trained without that fold.
Anonymous sessions are dealt among the folds too, so they are scored exactly as the held-out people are.
"""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from scipy.special import expit

from honestone.numerics.arrays import Flags, Floats, Ints
from honestone.numerics.boosting import BoostedTrees
from honestone.runtime.threads import blas_pool
from honestone.tasks.stitching import context
from honestone.tasks.stitching.candidates import in_pieces, pairs_of
from honestone.tasks.stitching.context import FIRST_SCORE, Context
from honestone.tasks.stitching.pools import Pools
from honestone.tasks.stitching.profiles import Profiles

# More of these can only speak for a pair. Trees that knew no better would learn the quirks of a few people.
_IN_FAVOUR = ("shared_rarity", "rarest_shared", "_cosine", "first_score", "agreement_of_candidates")


@dataclass(frozen=True)
class Scene:
    """Everything that scoring a pair looks at."""

    profiles: Profiles
    context: Context
    pools: Pools
    folds: Ints

    @classmethod
    def of(cls, profiles: Profiles, context: Context, folds: Ints) -> Self:
        return cls(profiles, context, Pools.of(profiles, context), folds)

    @classmethod
    def restored(cls, stored: dict[str, Any]) -> Self:
        parts = Profiles(**stored["profiles"]), Context(**stored["context"]), Pools(**stored["pools"])
        return cls(*parts, stored["folds"])

    def stored(self) -> dict[str, Any]:
        return {part: vars(getattr(self, part)) for part in ("profiles", "context", "pools")} | {"folds": self.folds}

    @property
    def names(self) -> list[str]:
        return self.profiles.names + Pools.names(self.profiles) + context.NAMES

    def features(self, pairs: Ints) -> Floats:
        parts = self.profiles.features(pairs), self.pools.features(self.profiles, pairs), self.context.features(pairs)
        return np.hstack(parts, dtype=np.float32)


@dataclass(frozen=True)
class Panel:
    trees: list[str]
    offset: float  # from the odds among the rows that trained them to the odds among all sessions

    @classmethod
    def fit(
        cls, features: Floats, names: list[str], true: Flags, folds: Ints, odds: float, rounds: int, seed: int
    ) -> Self:
        """`folds` has both ends' folds. `odds` corrects for logins showing true pairs more often than false ones."""
        count = int(folds.max(initial=1)) + 1
        rising = [int(name.endswith(_IN_FAVOUR) and name != "embedding_cosine") for name in names]

        def without(fold: int) -> str:
            rows = (folds != fold).all(axis=1)
            unchecked = np.zeros(np.count_nonzero(rows), bool)
            return BoostedTrees.fit(
                features[rows], true[rows], unchecked, rounds, seed, monotone_constraints=rising
            ).text

        with blas_pool() as pool:
            return cls(list(pool.map(without, range(count))), float(np.log(odds * (count - 1) / count)))

    def log_odds(self, features: Floats, folds: Ints) -> Floats:
        out = np.empty(len(features))
        for fold, text in enumerate(self.trees):
            rows = folds % len(self.trees) == fold
            out[rows] = BoostedTrees(text).log_odds(features[rows]) + self.offset
        return out

    def screen(self, profiles: Profiles, keys: Ints, folds: Ints) -> Floats:
        """The first scores."""

        def score(rows: slice) -> Floats:
            pairs = pairs_of(keys[rows])
            return expit(self.log_odds(profiles.features(pairs), folds[pairs[:, 0]]))

        return in_pieces(score, len(keys))


@dataclass(frozen=True)
class Scorer:
    limits: dict[str, float]  # for `Profiles`
    sessions: int  # in the log that those were found on
    first: Panel
    near: Panel  # for candidates
    far: Panel  # for any other pair
    ceiling: float = 1  # the chance that a true pair was shown to be one, if something stood in for logins

    @classmethod
    def restored(cls, stored: dict[str, Any]) -> Self:
        panels: dict[str, Any] = {name: Panel(**stored[name]) for name in ("first", "near", "far")}
        return cls(**stored | panels)

    def probabilities(self, features: Floats, folds: Ints) -> Floats:
        log_odds, is_far = np.empty(len(features)), features[:, FIRST_SCORE] < 0
        for panel, rows in ((self.near, ~is_far), (self.far, is_far)):
            log_odds[rows] = panel.log_odds(features[rows], folds[rows])
        return np.minimum(expit(log_odds) / self.ceiling, 1)

    def score(self, scene: Scene, pairs: Ints) -> Floats:
        """The first of each pair is the earlier."""
        return self.probabilities(scene.features(pairs), scene.folds[pairs[:, 0]])

    def score_candidates(self, scene: Scene) -> Floats:
        keys = scene.context.keys
        return in_pieces(lambda rows: self.score(scene, pairs_of(keys[rows])), len(keys))

    def effects(self, features: Floats, fold: int) -> Floats:
        """What each feature adds to one pair's log odds."""
        trees = (self.far if features[FIRST_SCORE] < 0 else self.near).trees
        return BoostedTrees(trees[fold % len(trees)]).contributions(features[None])[0]  # type: ignore[no-any-return]
