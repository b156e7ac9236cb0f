"""Why a model scored a node as it did: its largest contributions, each as a sentence about the node."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from honestone.data.ego import Ego
from honestone.data.feature_encoding import EncodedColumn
from honestone.data.features import Features
from honestone.embeddings.hone.traits import Clock
from honestone.numerics.arrays import Floats
from honestone.tasks.node_inputs.columns import Column
from honestone.tasks.node_inputs.features import FeatureRecipe
from honestone.tasks.node_inputs.phrases import (
    TRAIT_PHRASES,
    WHO,
    as_date,
    as_duration,
    as_number,
    as_share,
    sentence,
)

MAX_REASONS = 4
MIN_EFFECT_SHARE = 0.15  # of the strongest reason's effect
NAMED_FEATURES = 3  # of those behind principal components
SAMPLED_NEIGHBOURS = 1000


def strongest_topics(columns: list[Column], effects: Floats) -> list[int]:
    """For each of the topics that raised the score most, its strongest column.

    Columns that say much the same are one topic, such as a feature's mean, least and greatest over the neighbours.
    """
    topics: defaultdict[tuple[str, str, bool], list[int]] = defaultdict(list)
    for position, column in enumerate(columns):
        name = "" if column.group == "neighbour_labels" else column.name.removesuffix("_share")
        topics[column.group, name, column.view in ("own", "messages")].append(position)
    ranked = sorted(topics.values(), key=lambda positions: -effects[positions].sum())[:MAX_REASONS]
    least = MIN_EFFECT_SHARE * max(effects[ranked[0]].sum(), 0)
    return [positions[effects[positions].argmax()] for positions in ranked if effects[positions].sum() > least]


@dataclass(frozen=True)
class NodeStory:
    """One node's inputs, and what a model made of them."""

    ego: Ego
    columns: list[Column]
    values: Floats
    usual: Floats
    effects: Floats  # what each column added to the score
    features: FeatureRecipe | None

    def reasons(self) -> list[str]:
        return [self.about(position) for position in strongest_topics(self.columns, self.effects)]

    def about(self, position: int) -> str:
        column = self.columns[position]
        if column.group == "role_vectors":
            return sentence(self._about_role())
        if column.axis is not None:
            return sentence(self._about_components(column))
        if column.feature:
            return sentence(self._about_feature(position, column.feature))
        return sentence(self._about_trait(position))

    @property
    def _feature_source(self) -> tuple[FeatureRecipe, Features]:
        assert self.features
        assert self.ego.features
        return self.features, self.ego.features

    def _about_role(self) -> str:
        if self.ego.degree == 0:
            return "its vector points this way, though it has no links"
        their_links = float(self.ego.neighbour_degrees.mean())
        return (
            f"the pattern of links around it points this way: it has {self.ego.degree:,}, "
            f"and its neighbours have {as_number(their_links)} on average"
        )

    def _about_trait(self, position: int) -> str:
        column, value = self.columns[position], self.values[position]
        if column.view == "own" and column.name.startswith("unreturned"):
            return self._about_unreturned("in" if column.name.startswith("unreturned_in") else "out")
        if np.isnan(value):
            return self._about_missing_trait(column)
        phrase = TRAIT_PHRASES[column.name]
        write = {"number": as_number, "share": as_share, "ticks": self._as_duration}[phrase.unit]
        what = phrase.text.format(value=write(value), s="" if value == 1 else "s")
        if column.view in WHO:
            claim = f"on average, {WHO[column.view]} have {what}"
        elif column.view == "own":
            claim = f"it has {what}"
        else:
            claim = f"its {'lowest' if column.view == 'min' else 'highest'} neighbour has {what}"
        return claim + self._beside_usual(position, write)

    def _about_missing_trait(self, column: Column) -> str:
        is_own = column.view == "own"
        if column.view == "in_mean" or (is_own and column.name == "mean_in_weight"):
            return "no node links to it"
        if column.view == "out_mean" or (is_own and column.name == "mean_out_weight"):
            return "it links to no node"
        if self.ego.degree == 0:
            return "it has no links"
        return "it has only one link" if is_own else "none of its neighbours has another link"

    def _about_unreturned(self, side: str) -> str:
        unreturned, links = (
            int(self.values[self.columns.index(Column("time_direction_sign", "own", name))])
            for name in (f"unreturned_{side}", f"{side}_degree")
        )
        if links == 0:
            return "no node links to it" if side == "in" else "it links to no node"
        returned = f"{links - unreturned:,}" if unreturned < links else "none"
        if links == 1 and side == "in":
            return f"it {'never ' * unreturned}linked back to the only node that links to it"
        if links == 1:
            return f"the only node that it links to {'never ' * unreturned}linked back"
        if side == "in":
            return f"it linked back to {returned} of the {links:,} nodes that link to it"
        return f"{returned} of the {links:,} nodes that it links to linked back"

    def _about_feature(self, position: int, feature: EncodedColumn) -> str:
        column = self.columns[position]
        write = as_date if feature.kind == "date" else as_number
        if column.view == "own":
            recipe, features = self._feature_source
            cell = recipe.encoding.describe(features, feature, 0)
            return f"its {cell}" + (self._beside_usual(position, write) if feature.kind in ("number", "date") else "")
        if np.isnan(self.values[position]):
            return f"none of {WHO.get(column.view, 'its neighbours')} has a known {feature.feature}"
        if feature.kind in ("category", "flag"):
            if column.view not in WHO:  # the least or greatest of flags says less than their share
                return self._about_feature(self.columns.index(replace(column, view="mean")), feature)
            wanted = repr(feature.category) if feature.kind == "category" else "true"
            claim = f"for {as_share(self.values[position])} of {WHO[column.view]}, {feature.feature} is {wanted}"
            return claim + self._beside_usual(position, as_share)
        what = f"number of nodes with the same {feature.feature}" if feature.kind == "frequency" else feature.feature
        summary = {"min": "lowest", "max": "highest"}.get(column.view, "mean")
        claim = f"the {summary} {what} among {WHO.get(column.view, 'its neighbours')} is {write(self.values[position])}"
        return claim + self._beside_usual(position, write)

    def _about_components(self, column: Column) -> str:
        """Shares each component's effect among the features, by how far each of them moved that component."""
        recipe, features = self._feature_source
        pca, encoding, is_own = recipe.pca, recipe.encoding, column.view == "own"
        assert pca
        if not is_own:
            if self.ego.degree == 0:
                return "it has no links"
            features = self.ego.neighbour_features(SAMPLED_NEIGHBOURS)
        positions = [
            position
            for position, other in enumerate(self.columns)
            if (other.group, other.view) == (column.group, column.view)
        ]
        components = self.values[positions]
        # Effect over value, damped where a value is near 0.
        slopes = self.effects[positions] * components / (components**2 + 0.1 * np.mean(components**2) + 1e-12)
        offsets = encoding.encode_finite(features).mean(axis=0) - pca.mean
        strongest = np.argsort(-offsets * (pca.axes @ slopes), kind="stable")[:NAMED_FEATURES]
        names = dict.fromkeys(encoding.finite_columns[position].feature for position in strongest)
        whose = "its features" if is_own else "its neighbours' features"
        return f"{whose} point this way as a whole, and most of all {', '.join(names)}"

    def _beside_usual(self, position: int, write: Callable[[float], str]) -> str:
        usual, value = self.usual[position], self.values[position]
        if np.isnan(usual) or np.isnan(value) or write(usual) == write(value):
            return ""
        return f", where {write(usual)} is usual"

    def _as_duration(self, ticks: float) -> str:
        assert self.ego.graph.events
        return as_duration(ticks * Clock.of(self.ego.graph.events).tick)
