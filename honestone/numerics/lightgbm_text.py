"""Read the trees of a model in LightGBM's text format, for `kernels.forest` to score."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from honestone.kernels.forest import Forest
from honestone.numerics.arrays import Array, Floats, Ints

# The bits of a split's `decision_type`. With neither of the last two, NaN is read as zero.
CATEGORICAL, MISSING_GOES_LEFT, ZERO_IS_MISSING, NAN_IS_MISSING = 1, 2, 4, 8


@dataclass(frozen=True)
class ParsedTrees:
    forest: Forest
    feature_count: int


def parse_trees(text: str, feature_type: np.dtype[Any]) -> ParsedTrees:
    """The forest, with thresholds for features of this type, which is float32 or float64."""
    header, *trees = (_fields(section) for section in text.partition("\nend of trees")[0].split("\nTree="))

    def joined(field: str, dtype: type) -> Array:
        return np.array(" ".join(tree[field] for tree in trees).split(), dtype)

    decisions = joined("decision_type", np.int32)
    if header["num_tree_per_iteration"] != "1" or (decisions & CATEGORICAL).any() or joined("is_linear", int).any():
        raise ValueError("Only trees with one output, numerical splits and constant leaves can be scored.")

    # LightGBM numbers the splits and the leaves within each tree, and the forest numbers them throughout.
    split_counts = joined("num_leaves", np.int32) - 1
    first_split = np.cumulative_sum(split_counts, include_initial=True)
    first_leaf = first_split[:-1] + np.arange(len(trees))
    tree_of_split = np.arange(len(trees)).repeat(split_counts)[:, None]
    children = np.column_stack([joined("left_child", np.int32), joined("right_child", np.int32)])
    children += np.where(children >= 0, first_split[tree_of_split], -first_leaf[tree_of_split])

    thresholds = joined("threshold", np.float64)
    has_missing = decisions & (ZERO_IS_MISSING | NAN_IS_MISSING) != 0
    forest = Forest(
        first_split=first_split,
        roots=np.where(split_counts > 0, first_split[:-1], ~first_leaf).astype(np.int32),
        leaf_values=joined("leaf_value", np.float64),
        columns=joined("split_feature", np.int32),
        thresholds=_rounded_down(thresholds, feature_type),
        nan_goes_right=np.where(has_missing, decisions & MISSING_GOES_LEFT == 0, thresholds < 0),
        zero_is_missing=decisions & ZERO_IS_MISSING != 0,
        children=children,
        leftmost_leaves=_leftmost_leaves(children),
    )
    return ParsedTrees(forest, int(header["max_feature_idx"]) + 1)


def _fields(section: str) -> dict[str, str]:
    return dict(line.split("=", 1) for line in section.splitlines() if "=" in line)


def _rounded_down(thresholds: Floats, dtype: np.dtype[Any]) -> Floats:
    """A number of this type exceeds a threshold exactly when it exceeds the threshold rounded down."""
    with np.errstate(over="ignore"):
        nearest = thresholds.astype(dtype)
        return np.where(nearest > thresholds, np.nextafter(nearest, -np.inf), nearest)


def _leftmost_leaves(children: Ints) -> Ints:
    nodes = children.copy()
    while (is_split := nodes >= 0).any():
        nodes[is_split] = children[nodes[is_split], 0]
    return ~nodes
