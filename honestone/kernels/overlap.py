"""What two rows of a sparse matrix share, and which rows share the most with each.

Assumes sorted rows, numbered in order of time. A column with a million rows is read only in a window around the
row that asks, so the work is bounded for each row. Kernels are serial, since API processes call them too.
"""

import numpy as np

from honestone.kernels.intrinsics import prefetch
from honestone.kernels.jit import serial
from honestone.numerics.arrays import Floats, Ints

RARITY_SUM, RARITY_MAX, PRODUCT = range(3)
LEAST_WINDOW = 8


@serial
def overlaps(
    indptr: Ints, columns: Ints, weights: Floats, kinds: Ints, rarities: Floats, pairs: Ints, kind_count: int
) -> Floats:
    """For each pair and kind of column: the shared columns' summed and greatest rarity, and the rows' product."""
    out = np.zeros((len(pairs), kind_count, 3), np.float32)
    for row in range(len(pairs)):
        ahead = indptr[pairs[min(row + 8, len(pairs) - 1), 1]]
        prefetch(columns, ahead)
        prefetch(weights, ahead)
        left, right = indptr[pairs[row, 0]], indptr[pairs[row, 1]]
        left_end, right_end = indptr[pairs[row, 0] + 1], indptr[pairs[row, 1] + 1]
        while left < left_end and right < right_end:
            column, other = columns[left], columns[right]
            if column == other:
                kind, rarity = kinds[column], rarities[column]
                out[row, kind, RARITY_SUM] += rarity
                out[row, kind, RARITY_MAX] = max(out[row, kind, RARITY_MAX], rarity)
                out[row, kind, PRODUCT] += weights[left] * weights[right]
            left += column <= other
            right += column >= other
    return out


@serial
def extremes(traits: Floats, pairs: Ints) -> Floats:
    """For each pair and trait, the lesser and the greater of its two values."""
    out = np.empty((len(pairs), traits.shape[1], 2), np.float32)
    for row in range(len(pairs)):
        prefetch(traits, pairs[min(row + 8, len(pairs) - 1), 1] * traits.shape[1])
        for trait in range(traits.shape[1]):
            one, other = traits[pairs[row, 0], trait], traits[pairs[row, 1], trait]
            out[row, trait, 0], out[row, trait, 1] = min(one, other), max(one, other)
    return out


@serial
def best_rows(
    by_row: tuple[Ints, Ints, Floats],
    by_column: tuple[Ints, Ints, Floats],
    first: int,
    stop: int,
    budget: int,
    count: int,
    scores: Floats,
) -> Ints:
    """For rows `first` to `stop`, the `count` others with the largest products, nearest first among equals.

    Each row reads about `budget` entries. -1 pads. `scores` is a zero for each row, and is left so.
    """
    (indptr, columns, weights), (starts, rows, their_weights) = by_row, by_column
    out = np.full((stop - first, count), -1, np.int32)
    touched = np.empty(budget + LEAST_WINDOW * np.diff(indptr[first : stop + 1]).max() + 1, np.int32)
    best = np.empty(count)
    for row in range(first, stop):
        reached, left, spare = 0, indptr[row + 1] - indptr[row], budget
        for entry in range(indptr[row], indptr[row + 1]):
            low, high = starts[columns[entry]], starts[columns[entry] + 1]
            window = max(LEAST_WINDOW, spare // left)
            if high - low > window:
                low = max(low, min(low + np.searchsorted(rows[low:high], row) - window // 2, high - window))
                high = low + window
            left, spare = left - 1, spare - (high - low)
            for other in range(low, high):
                touched[reached] = rows[other]
                reached += scores[rows[other]] == 0
                scores[rows[other]] += weights[entry] * their_weights[other] + np.float32(1e-12)
        best[:] = 0
        for other in touched[:reached]:
            score, place = scores[other] * (1 + 1e-4 / (1 + abs(other - row))), count - 1
            scores[other] = 0
            if other != row and score > best[place]:
                while place and best[place - 1] < score:
                    best[place], out[row - first, place] = best[place - 1], out[row - first, place - 1]
                    place -= 1
                best[place], out[row - first, place] = score, other
    return out
