"""What two nodes have in common, and how they differ most."""

from typing import NamedTuple

import numpy as np
from pydantic import BaseModel, Field

from honestone.data.ego import Ego
from honestone.data.graph import Graph
from honestone.data.traits import Figures, NodeTraits, Scales
from honestone.embeddings.methods import Embedding
from honestone.errors import InputError
from honestone.tasks.traits.catalogue import TRAITS, one_of_each_family
from honestone.tasks.traits.words import amount, stated

SHARED_TRAITS = 3
MAX_SHARED_GAP = 0.5  # in standard deviations
BASE_INTEREST = 0.5  # of a shared trait, beside the standard deviations by which both nodes are unusual in it


class Comparison(BaseModel):
    trait: str
    value: float = Field(description="That of the node that was asked about. Times are in days.")
    neighbour_value: float
    median: float = Field(description="Of all nodes, in the graph of the node that was asked about.")
    text: str


class Likeness(BaseModel):
    shared: list[Comparison] = Field(description="Up to three traits in which the two are close, the rarest first.")
    largest_difference: Comparison | None = Field(description="Null if they are equal in every trait.")
    shared_neighbours: int | None = Field(description="Null if they are in different graphs.")


class Embedded(NamedTuple):
    graph: Graph
    embedding: Embedding

    @property
    def traits(self) -> NodeTraits:
        if self.embedding.index.traits is None:
            raise InputError("This embedding was stored by an earlier release, and cannot `explain`. Embed it again.")
        return self.embedding.index.traits


def likeness(source: Embedded, node: int, searched: Embedded, neighbour: int, same_graph: bool) -> Likeness:
    in_common = len(Ego.of(source.graph, node).shared_with(neighbour)) if same_graph else None
    return likeness_of(source.traits.of_node(node), searched.traits.of_node(neighbour), source.traits.scales, in_common)


def likeness_of(values: Figures, other_values: Figures, scales: Scales, shared_neighbours: int | None) -> Likeness:
    traits = [trait for trait in values if trait in other_values]
    levels = {trait: [scales[trait].distinction(each[trait]) for each in (values, other_values)] for trait in traits}
    gaps = {trait: float(np.ptp(levels[trait])) for trait in traits}

    def interest(trait: str) -> float:
        return (BASE_INTEREST + min(map(abs, levels[trait])) - gaps[trait]) * TRAITS[trait].clarity

    def comparison(trait: str) -> Comparison:
        value, other, median = values[trait], other_values[trait], scales[trait].median
        theirs = "the same" if value == other else amount(trait, other)
        text = f"{stated(trait, value, scales)} (the neighbour: {theirs}; the median node: {amount(trait, median)})"
        return Comparison(
            trait=trait, value=_rounded(value), neighbour_value=_rounded(other), median=_rounded(median), text=text
        )

    most_different = max(traits, key=gaps.__getitem__) if any(gaps.values()) else None
    close = [trait for trait in traits if gaps[trait] <= MAX_SHARED_GAP and trait != most_different]
    shared = one_of_each_family(sorted(close, key=interest, reverse=True))[:SHARED_TRAITS]
    return Likeness(
        shared=list(map(comparison, shared)),
        largest_difference=comparison(most_different) if most_different else None,
        shared_neighbours=shared_neighbours,
    )


def _rounded(value: float) -> float:
    """Traits are stored as float32, which has seven digits."""
    return value if value.is_integer() else float(f"{value:.6g}")
