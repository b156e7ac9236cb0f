"""Add up what a forest of decision trees gives for each row of features.

Walking down a tree is slow, because the processor cannot guess which way a row goes. So a block of rows replays the
tree's growth instead. All rows start in one leaf, and each split moves the rows of that leaf that fail its test to a
new leaf. That tests every row at every split, but with no branch, so LLVM vectorises it.
"""

from typing import NamedTuple

import numpy as np

from honestone.kernels.jit import serial
from honestone.numerics.arrays import Flags, Floats, Ints

BLOCK_ROWS = 256
MIN_BLOCK_ROWS = 8  # fewer rows than this walk down the trees one by one
MAX_REPLAYED_SPLITS = 512  # in a larger tree, walking takes less time than testing every split
ZERO_LIMIT = float(np.float32(1e-35))  # LightGBM reads any value up to this size as zero


class Forest(NamedTuple):
    """The splits and leaves of all the trees, end to end. A split comes before its children."""

    first_split: Ints  # of each tree, and then the number of splits
    roots: Ints  # of each tree: a split, or `~leaf`
    leaf_values: Floats
    # The others have a row for each split.
    columns: Ints
    thresholds: Floats  # a greater value goes right; of the same type as the features
    nan_goes_right: Flags
    zero_is_missing: Flags  # zero then goes the way that NaN does
    children: Ints  # left and right: a split, or `~leaf`
    leftmost_leaves: Ints  # of the left child and of the right child


@serial
def sum_trees(forest: Forest, features: Floats, row_stride: int, column_stride: int, totals: Floats) -> None:
    """Add each row's leaf values to `totals`, in the order of the trees.

    `features` is a flattened matrix with the given strides, so that one compiled kernel reads both C and Fortran order.
    """
    block = np.zeros((len(features) // len(totals), BLOCK_ROWS), features.dtype)
    leaves = np.empty(BLOCK_ROWS, np.int32)
    first_split, leaf_values = forest.first_split, forest.leaf_values
    for start in range(0, len(totals), BLOCK_ROWS):
        block_totals = totals[start : start + BLOCK_ROWS]
        rows = len(block_totals)
        for column in range(len(block)):
            for row in range(rows):
                value = features[np.uintp((start + row) * row_stride + column * column_stride)]
                block[column, row] = 0 if abs(value) <= ZERO_LIMIT else value

        for tree in range(len(first_split) - 1):
            if rows >= MIN_BLOCK_ROWS and 0 < first_split[tree + 1] - first_split[tree] <= MAX_REPLAYED_SPLITS:
                _replay_splits(forest, tree, block, leaves)
            else:
                _walk_down(forest, tree, block, rows, leaves)
            for row in range(rows):
                block_totals[row] += leaf_values[np.uint32(leaves[row])]


@serial
def _replay_splits(forest: Forest, tree: int, block: Floats, leaves: Ints) -> None:
    """Fill in the leaf of every row of the block. Until the last split, a row is in its subtree's leftmost leaf."""
    first = forest.first_split[tree]
    for row in range(BLOCK_ROWS):
        leaves[row] = forest.leftmost_leaves[first, 0]
    for split in range(np.uintp(first), np.uintp(forest.first_split[tree + 1])):
        column, threshold = np.uintp(forest.columns[split]), forest.thresholds[split]
        nan_goes_right = forest.nan_goes_right[split]
        old_leaf = forest.leftmost_leaves[split, 0]
        step = np.int32(forest.leftmost_leaves[split, 1] - old_leaf)
        if forest.zero_is_missing[split]:
            for row in range(BLOCK_ROWS):
                goes_right = _goes_right(block[column, row], threshold, nan_goes_right, True)
                leaves[row] += step * (goes_right & (leaves[row] == old_leaf))
        elif nan_goes_right:  # every comparison with NaN is false
            for row in range(BLOCK_ROWS):
                leaves[row] += step * ((not block[column, row] <= threshold) & (leaves[row] == old_leaf))
        else:
            for row in range(BLOCK_ROWS):
                leaves[row] += step * ((block[column, row] > threshold) & (leaves[row] == old_leaf))


@serial
def _walk_down(forest: Forest, tree: int, block: Floats, rows: int, leaves: Ints) -> None:
    """Fill in the leaves of the block's first rows."""
    for row in range(rows):
        node = forest.roots[tree]
        while node >= 0:
            value, threshold = block[forest.columns[node], row], forest.thresholds[node]
            goes_right = _goes_right(value, threshold, forest.nan_goes_right[node], forest.zero_is_missing[node])
            node = forest.children[node, int(goes_right)]
        leaves[row] = ~node


@serial
def _goes_right(value: float, threshold: float, nan_goes_right: bool, zero_is_missing: bool) -> bool:
    is_missing = np.isnan(value) | (zero_is_missing & (value == 0))
    return nan_goes_right if is_missing else value > threshold
