"""Which labels are hidden from which fit."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from honestone.numerics.arrays import Flags, Floats, Ints
from honestone.tasks.classify.examples import Examples

FOLDS, FOLDS_OF_MANY = 5, 3
MANY_LABELS = 30_000
MAX_FOLD_SHARE = 0.4  # a larger held-out part would leave its fold's model too few labels


class Judged(NamedTuple):
    """What models that never saw the labels in question gave."""

    out_of_fold: Floats  # for every example
    held_out: Floats  # for those that `train_share` holds out


@dataclass(frozen=True)
class Splits:
    """Folds that cover the examples, and the part that `train_share` holds out: the first fold, if it can be."""

    fold_of: Ints
    is_held_out: Flags

    @classmethod
    def of(cls, examples: Examples, train_share: float, rng: np.random.Generator) -> Self:
        order = stratified_order(examples, rng)
        is_held_out = _held_out(order, _strata(examples)[order], train_share)
        folds = FOLDS if len(examples) < MANY_LABELS else FOLDS_OF_MANY
        if is_held_out.mean() > MAX_FOLD_SHARE:
            return cls(deal(order, folds), is_held_out)
        fold_of, training = np.zeros(len(examples), np.int8), order[~is_held_out[order]]
        fold_of[training] = 1 + np.arange(len(training)) % (folds - 1)
        return cls(fold_of, is_held_out)

    @property
    def folds(self) -> list[Flags]:
        return [self.fold_of == fold for fold in range(int(self.fold_of.max()) + 1)]

    @property
    def hidden(self) -> list[Flags]:
        """The examples that each fit must not see: each fold, and then the held-out part if it is not a fold."""
        folds = self.folds
        return folds if np.array_equal(folds[0], self.is_held_out) else [*folds, self.is_held_out]

    def judged(self, for_hidden: Sequence[Floats]) -> Judged:
        """`for_hidden` has rows for the examples of each of `hidden`."""
        folds = self.folds
        out_of_fold = np.empty((len(self.fold_of), *for_hidden[0].shape[1:]))
        for is_in_fold, rows in zip(folds, for_hidden, strict=False):
            out_of_fold[is_in_fold] = rows
        return Judged(out_of_fold, for_hidden[-1 if len(for_hidden) > len(folds) else 0])


def stratified_order(examples: Examples, rng: np.random.Generator) -> Ints:
    """The examples class by class, and shuffled within each."""
    shuffled = rng.permutation(len(examples))
    return shuffled[np.argsort(_strata(examples)[shuffled], kind="stable")]


def deal(order: Ints, hands: int) -> Ints:
    """Each example's hand, when they are dealt out in this order."""
    hand_of = np.empty(len(order), np.int8)
    hand_of[order] = np.arange(len(order)) % hands
    return hand_of


def sample(rows: Ints, limit: int, seed: int) -> Ints:
    return rows if len(rows) <= limit else np.sort(np.random.default_rng(seed).choice(rows, limit, replace=False))


def _strata(examples: Examples) -> Ints:
    """Each example's rarest class."""
    rarest_first = np.argsort(examples.counts, kind="stable")
    return rarest_first[examples.flags[:, rarest_first].argmax(axis=1)]  # type: ignore[no-any-return]


def _held_out(order: Ints, sorted_strata: Ints, train_share: float) -> Flags:
    """That share of each class trains, and at least one node of it, but never all of the nodes."""
    starts, ends = (np.searchsorted(sorted_strata, sorted_strata, side) for side in ("left", "right"))
    is_held_out = np.empty(len(order), bool)
    is_held_out[order] = np.arange(len(order)) - starts >= np.maximum(1, (train_share * (ends - starts)).astype(int))
    is_held_out[-1] |= not is_held_out.any()
    return is_held_out
