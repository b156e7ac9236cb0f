"""Columns from the user's features: a node's own, and summaries of its neighbours'."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from honestone.data.feature_encoding import FeatureEncoding
from honestone.data.features import Features
from honestone.numerics.arrays import Floats
from honestone.numerics.pca import PCA
from honestone.tasks.node_inputs.columns import Block, Column, Group, View
from honestone.tasks.node_inputs.neighbours import Neighbourhoods

MAX_SUMMARISED = 48  # of more columns than this, the neighbours' principal components are summarised instead
MAX_OWN = 256  # more columns than this are taken for a bag of words, and only their components are used
FEW_COMPONENTS, MANY_COMPONENTS = 32, 128  # up to MAX_OWN columns, and past it


@dataclass(frozen=True)
class FeatureRecipe:
    encoding: FeatureEncoding
    pca: PCA | None

    @classmethod
    def fit(cls, features: Features | None) -> Self | None:
        if features is None or not features.names:
            return None
        encoding = FeatureEncoding.fit(features)
        width = len(encoding.columns)
        if width <= MAX_SUMMARISED:
            return cls(encoding, None)
        components = FEW_COMPONENTS if width <= MAX_OWN else MANY_COMPONENTS
        return cls(encoding, PCA.fit(encoding.encode_finite(features), components))

    def own(self, features: Features) -> Block:
        if self.pca and len(self.encoding.columns) > MAX_OWN:
            return Block.of_axes("features", "own", self.pca.apply(self.encoding.encode_finite(features)))
        return self._block("features", "own", self.encoding.encode(features))

    def components(self, own: Floats) -> Floats:
        """From the values of `own` to those that are summarised over neighbours."""
        if self.pca is None or len(self.encoding.columns) > MAX_OWN:
            return own
        return self.pca.apply(self.encoding.filled(own))

    def blocks(self, features: Features, neighbours: Neighbourhoods) -> Iterator[Block]:
        own = self.own(features)
        yield own
        if self.pca is None:
            mean, least, greatest = neighbours.mean_min_max(own.values)
            views: dict[View, Floats] = {"mean": mean, "min": least, "max": greatest}
            views["two_steps"] = neighbours.mean(mean)
            yield from (self._block("neighbour_features", view, values) for view, values in views.items())
            return
        mean = neighbours.mean(self.components(own.values))
        two_steps = neighbours.mean(mean)
        three_steps = neighbours.mean(two_steps)
        views = {"mean": mean, "two_steps": two_steps, "far": (three_steps + neighbours.mean(three_steps)) / 2}
        yield from (Block.of_axes("neighbour_features", view, values) for view, values in views.items())

    def _block(self, group: Group, view: View, values: Floats) -> Block:
        return Block([Column(group, view, column.feature, column) for column in self.encoding.columns], values)


def column_count(encoded_width: int) -> int:
    """How many columns `blocks` gives for features of this width."""
    if encoded_width <= MAX_SUMMARISED:
        return 5 * encoded_width
    return encoded_width + 3 * FEW_COMPONENTS if encoded_width <= MAX_OWN else 4 * MANY_COMPONENTS
