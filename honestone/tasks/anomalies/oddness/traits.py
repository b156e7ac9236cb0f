"""Counts and amounts in which a node may be extreme without being in any pattern."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from honestone.data.graph import Graph
from honestone.embeddings.hone.traits import strength_traits, unreturned_traits
from honestone.embeddings.requirements import Requirements
from honestone.numerics.arrays import Array, Floats
from honestone.numerics.sparse import row_sums
from honestone.runtime.row_parts import by_rows
from honestone.tasks.anomalies.oddness.motif_counts import MotifCounts

PRIOR_COUNT = 0.5  # is added to both parts of a share, so that 1 of 1 is less extreme than 100 of 100
SMALLEST_AMOUNT = 1e-30


@dataclass(frozen=True)
class Trait:
    """A node has a total of it, which is judged for each of its links, or for each pair of its neighbours."""

    sentence: str  # with places for the node's `total` and for the `whole` that it is out of
    scale: Literal["share", "amount"]
    per: Literal["node", "link", "pair"] = "link"
    min_spread: float = 0.3  # of its levels, since in a regular graph they have none
    spread_quantile: float = 0.8  # its spread is from the median up to this. Like outliers could hide under a high one
    spreads_per_strength: float = 3

    def wholes(self, degrees: Array) -> Array:
        return {"node": np.ones_like(degrees), "link": degrees, "pair": degrees * (degrees - 1) // 2}[self.per]  # type: ignore[no-any-return]

    def ratios(self, totals: Array, degrees: Array) -> Floats:
        return totals / np.maximum(self.wholes(degrees), 1)

    def levels(self, totals: Array, degrees: Array) -> Floats:
        """The ratios on a scale with short tails: log odds for a share, and logarithms for an amount."""
        if self.scale == "amount":
            return np.log(np.maximum(self.ratios(totals, degrees), SMALLEST_AMOUNT))
        return np.log((totals + PRIOR_COUNT) / (self.wholes(degrees) - totals + PRIOR_COUNT))  # type: ignore[no-any-return]

    def sampling_variances(self, totals: Array, degrees: Array) -> Floats:
        """Of the levels. A share of few links or pairs is extreme by chance."""
        if self.scale == "amount":
            return np.zeros(len(totals))
        return 1 / (totals + PRIOR_COUNT) + 1 / (self.wholes(degrees) - totals + PRIOR_COUNT)  # type: ignore[no-any-return]


TRAITS = {
    "links": Trait("It has {total} links", "amount", per="node"),
    "triangles": Trait("Of the {whole} pairs of its neighbours, {total} are linked", "share", per="pair"),
    "unreturned_out": Trait("It sent {total} of its {whole} links and got none back on them", "share"),
    "unreturned_in": Trait("It received {total} of its {whole} links and did not return them", "share"),
    "weight": Trait("The weights of its {whole} links add up to {total}, ignoring signs", "amount"),
    "negative": Trait("It has a negative weight on {total} of its {whole} links", "share"),
    "negative_in": Trait("It received a negative weight on {total} of its {whole} links", "share"),
    "negative_out": Trait("It gave a negative weight on {total} of its {whole} links", "share"),
    "events": Trait("It has {total} events on its {whole} links", "amount"),
}
# These two have sentences of their own, which name a feature. Their quantile is high, or else every node of
# a small category would be odd.
DISTANCE = Trait("", "amount", per="node", min_spread=0.15, spread_quantile=0.98, spreads_per_strength=0.85)
MISFIT = Trait("", "amount", min_spread=0.05, spread_quantile=0.98, spreads_per_strength=0.85)


def trait_totals(graph: Graph, motifs: MotifCounts, requirements: Requirements) -> dict[str, Array]:
    """Each node's total of each trait that a model with these requirements uses."""
    (triangles,) = by_rows(graph.indptr, lambda rows: [rows.sums(motifs.triangles[rows.entries]) / 2], [np.float64])
    totals: dict[str, Array] = {"links": graph.degrees, "triangles": triangles}
    if requirements.directed:
        totals |= unreturned_traits(graph)
    if requirements.weighted and graph.weights is not None:
        totals["weight"] = strength_traits(replace(graph, weights=abs(graph.weights)), directed=False)["strength"]
    if requirements.signed and graph.weights is not None:
        given = row_sums(graph.indptr, graph.weights < 0)
        received = np.bincount(graph.indices[graph.weights < 0], minlength=graph.node_count)
        totals |= {"negative_in": received, "negative_out": given} if requirements.directed else {"negative": given}
    if requirements.timed and graph.events is not None:
        ends = np.concatenate([graph.events.sources, graph.events.targets])
        totals["events"] = np.bincount(ends, minlength=graph.node_count)
    return totals
