"""A matrix with a row for each node, which knows what each of its columns means."""

import math
from dataclasses import dataclass, replace
from typing import Literal, Self, TypeAlias

import numpy as np

from honestone.data.feature_encoding import EncodedColumn
from honestone.numerics.arrays import Floats, Ints
from honestone.runtime.parts import Output, fill_parts
from honestone.search.query import Searchable

Group: TypeAlias = Literal[
    "features", "neighbour_features", "structure", "time_direction_sign", "role_vectors", "neighbour_labels"
]
# Whose value a column holds: the node's own, or a summary over other nodes. `far` is three steps away and more.
View: TypeAlias = Literal["own", "mean", "min", "max", "in_mean", "out_mean", "two_steps", "far", "count", "messages"]

TREE_COMPONENTS = 24  # of wide features. The later ones only slow trees down, and a linear model still gains from them
USUAL_SAMPLE = 20_000
CHUNK_ROWS = 2**16


@dataclass(frozen=True)
class Column:
    group: Group
    view: View
    name: str = ""  # of a feature, a trait or a class
    feature: EncodedColumn | None = None
    axis: int | None = None  # of a vector or of principal components. Such columns share one scale

    @property
    def suits_linear(self) -> bool:
        """The count of labelled neighbours only tells how far to trust their shares, which no sum can use."""
        return self.view != "count"

    @property
    def suits_trees(self) -> bool:
        return self.axis is None or self.axis < TREE_COMPONENTS or self.group == "role_vectors"


@dataclass(frozen=True)
class Block:
    columns: list[Column]
    values: Floats  # NaN is an empty cell, or a summary over no nodes
    profiles: Floats | None = None  # that its role vectors were made from, which a new node's inputs need

    @classmethod
    def of_axes(cls, group: Group, view: View, values: Floats) -> Self:
        return cls([Column(group, view, axis=axis) for axis in range(values.shape[1])], values)

    @classmethod
    def of_vectors(cls, embedding: Searchable) -> Self:
        return replace(cls.of_axes("role_vectors", "own", embedding.vectors), profiles=embedding.index.profiles)

    @classmethod
    def joined(cls, *blocks: "Block") -> Self:
        """As one float32 matrix."""
        columns = [column for block in blocks for column in block.columns]
        profiles = next((block.profiles for block in blocks if block.profiles is not None), None)
        matrices, row_count = [block.values for block in blocks], len(blocks[0].values)

        def join(rows: slice, values: Floats) -> None:
            np.concatenate([matrix[rows] for matrix in matrices], axis=1, out=values[rows])

        (values,) = fill_parts(join, row_count, CHUNK_ROWS, Output((row_count, len(columns)), np.float32))
        return cls(columns, values, profiles)

    def take(self, rows: Ints) -> Self:
        return type(self)(self.columns, self.values.take(rows, axis=0))

    def without(self, group: Group) -> Self:
        kept = [position for position, column in enumerate(self.columns) if column.group != group]
        return type(self)([self.columns[position] for position in kept], self.values.take(kept, axis=1))

    def usual(self) -> Floats:
        """Each column's median over the nodes, or over an even sample of them."""
        # Sorting puts NaN last. `nanmedian` takes several times as long, and warns of an empty column.
        ordered = np.sort(self.values[:: math.ceil(len(self.values) / USUAL_SAMPLE)], axis=0)
        known = np.count_nonzero(~np.isnan(ordered), axis=0)
        middle_two = np.take_along_axis(ordered, np.stack([(known - 1) // 2, known // 2]), axis=0)
        return np.asarray(middle_two.mean(axis=0))
