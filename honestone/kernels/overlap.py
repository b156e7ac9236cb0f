"""What two rows of a sparse matrix have in common, and which rows have the most in common with each row.

In stitching, a row is a session and a column is a value, such as an address. Assumes that rows are numbered in order
of time and that their entries are sorted. A column with a million rows is read only in a window around the row in
question, so each row's work is bounded. The kernels are serial, since API processes call them too.
"""

import numpy as np

from honestone.kernels.intrinsics import prefetch
from honestone.kernels.jit import serial
from honestone.kernels.rows import last_at_most
from honestone.numerics.arrays import Floats, Ints

RARITY_SUM, RARITY_MAX, PRODUCT = range(3)  # the last axis of what `overlaps` returns
PAIRS_AHEAD = 8  # how early a pair's data is prefetched
ENTRIES_AHEAD = 8  # and a column's
MIN_WINDOW = 8  # this many rows of a column are read even when the budget is spent
MIN_SCORE = 1e-12  # added to each product, so that a score of 0 means that the row has not been reached
NEARNESS_BONUS = 1e-4  # breaks ties in favour of the row that is nearer in time


@serial
def overlaps(
    indptr: Ints, columns: Ints, weights: Floats, kinds: Ints, rarities: Floats, pairs: Ints, kind_count: int
) -> Floats:
    """Compare each pair of rows, in an array of shape (pairs, kinds, 3). `kinds` and `rarities` describe the columns.

    For each kind, the three figures are over the columns that both rows have: the sum of their rarities, the largest
    rarity, and the dot product of the rows' weights.
    """
    out = np.zeros((len(pairs), kind_count, 3), np.float32)
    for row in range(len(pairs)):
        later_entry = indptr[pairs[min(row + PAIRS_AHEAD, len(pairs) - 1), 1]]
        prefetch(columns, later_entry)
        prefetch(weights, later_entry)
        left, right = indptr[pairs[row, 0]], indptr[pairs[row, 1]]
        left_end, right_end = indptr[pairs[row, 0] + 1], indptr[pairs[row, 1] + 1]
        while left < left_end and right < right_end:
            column, right_column = columns[left], columns[right]
            if column == right_column:
                kind, rarity = kinds[column], rarities[column]
                out[row, kind, RARITY_SUM] += rarity
                out[row, kind, RARITY_MAX] = max(out[row, kind, RARITY_MAX], rarity)
                out[row, kind, PRODUCT] += weights[left] * weights[right]
            left += column <= right_column
            right += column >= right_column
    return out


@serial
def pair_min_max(traits: Floats, pairs: Ints) -> Floats:
    """The minimum and the maximum of each trait over each pair's two rows, in an array of shape (pairs, traits, 2)."""
    out = np.empty((len(pairs), traits.shape[1], 2), np.float32)
    for row in range(len(pairs)):
        prefetch(traits, pairs[min(row + PAIRS_AHEAD, len(pairs) - 1), 1] * traits.shape[1])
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
    """For each row from `first` to `stop`, the `count` other rows with the largest dot products, padded with -1.

    `by_row` is the CSR arrays of one matrix, and `by_column` is the CSC arrays of the matrix to search. Each row reads
    about `budget` entries, shared among its columns. `scores` is scratch, with a zero for each row.
    """
    (indptr, columns, weights), (column_starts, rows, column_weights) = by_row, by_column
    out = np.full((stop - first, count), -1, np.int32)
    touched = np.empty(budget + MIN_WINDOW * np.diff(indptr[first : stop + 1]).max() + 1, np.int32)
    best_scores, last_entry = np.empty(count), len(columns) - 1
    for row in range(first, stop):
        reached, columns_left, budget_left = 0, indptr[row + 1] - indptr[row], budget
        for entry in range(indptr[row], indptr[row + 1]):
            prefetch(column_starts, columns[min(entry + 2 * ENTRIES_AHEAD, last_entry)])
            later_position = column_starts[columns[min(entry + ENTRIES_AHEAD, last_entry)]]
            prefetch(rows, later_position)
            prefetch(column_weights, later_position)
            low, high = column_starts[columns[entry]], column_starts[columns[entry] + 1]
            window = max(MIN_WINDOW, budget_left // columns_left)
            if high - low > window:  # centre the window on this row, within the column
                middle = last_at_most(rows, low - 1, high, row - 1) + 1
                low = max(low, min(middle - window // 2, high - window))
                high = low + window
            columns_left, budget_left = columns_left - 1, budget_left - (high - low)
            weight = weights[entry]
            for position in range(np.uint64(low), np.uint64(high)):
                met = np.uint32(rows[position])
                touched[np.uint64(reached)] = met  # kept only if the row is new, which needs no branch
                reached += scores[met] == 0
                scores[met] += weight * column_weights[position] + np.float32(MIN_SCORE)

        # Keep the best by insertion sort, and clear the scratch.
        best_scores[:] = 0
        for other in touched[:reached]:
            product, place = scores[np.uint32(other)], count - 1
            scores[np.uint32(other)] = 0
            if product * (1 + NEARNESS_BONUS) < best_scores[place]:  # most rows end here, before the division
                continue
            score = product * (1 + NEARNESS_BONUS / (1 + abs(other - row)))
            if other != row and score > best_scores[place]:
                while place and best_scores[place - 1] < score:
                    best_scores[place], out[row - first, place] = best_scores[place - 1], out[row - first, place - 1]
                    place -= 1
                best_scores[place], out[row - first, place] = score, other
    return out
