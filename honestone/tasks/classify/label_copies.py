"""Find features that are the label under another name. A model would lean on one, and fail where it is empty."""

from dataclasses import replace

import numpy as np
from scipy.special import gammaln

from honestone.data.features import Features
from honestone.numerics.arrays import Flags, Floats
from honestone.tasks.classify.examples import Examples

MAX_CHANCE = 0.01  # that any feature would match any class by luck


def label_copies(features: Features, examples: Examples) -> list[str]:
    tries = len(features.names) * len(examples.classes.names)
    columns = zip(features.names, features.values[examples.nodes].T, strict=True)
    return [
        name for name, values in columns if _log_chance_of_match(values, examples.flags) < np.log(MAX_CHANCE / tries)
    ]


def without(features: Features, names: list[str]) -> Features:
    kept = [position for position, name in enumerate(features.names) if name not in names]
    return replace(features, names=[features.names[position] for position in kept], values=features.values[:, kept])


def _log_chance_of_match(values: Floats, flags: Flags) -> float:
    """0 unless each value, but for one at most, marks exactly the nodes of a class.

    Empty cells are skipped, and then tried as a value: many tables fill in the mark only for the bad nodes.
    """
    is_filled = ~np.isnan(values)
    if is_filled.all():
        return _log_chance(values, flags)
    return min(_log_chance(values[is_filled], flags[is_filled]), _log_chance(values, flags))


def _log_chance(values: Floats, flags: Flags) -> float:
    if not 2 <= len(np.unique(values)) <= flags.shape[1] + 1:
        return 0
    _, codes, sizes = np.unique(values, return_inverse=True, return_counts=True)
    together = np.add.reduceat(flags[np.argsort(codes)], np.cumsum(sizes) - sizes, dtype=np.int64)
    marks_a_class = ((together == sizes[:, None]) & (together == flags.sum(axis=0))).any(axis=1)
    if np.count_nonzero(~marks_a_class) > 1:
        return 0
    return float(gammaln(sizes + 1).sum() - gammaln(len(values) + 1))  # one of the ways to order these values
