"""All that is known of a graph at one cut, in the arrays that candidates and features are made from."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from honestone.data.graph import Graph
from honestone.data.names import Names
from honestone.embeddings.methods import EmbeddingModel, embed
from honestone.embeddings.options import MethodOptions
from honestone.kernels.recent_paths import ItemModel, Partners
from honestone.numerics.arrays import Floats, Ints, highest
from honestone.tasks.links.forecast.factors import item_model, low_rank_factors, no_item_model
from honestone.tasks.links.forecast.node_traits import node_traits, trait_names
from honestone.tasks.links.forecast.past import Past
from honestone.tasks.links.forecast.setup import Setup
from honestone.tasks.links.forecast.timeline import Timeline

POPULAR_NODES = 8192  # enough for the largest query, after a busy node's partners are passed over
POPULARITIES = ("new_partners_recently", "new_partners_very_recently", "new_partners_just_now", "degree")


@dataclass(frozen=True)
class Snapshot:
    setup: Setup
    partners: Partners
    pair_history: Floats  # a row for each entry of `partners`
    traits: Floats  # a row for each node
    factors: Floats
    factor_signs: Floats
    item_model: ItemModel
    vectors: Floats  # the embedding; it has no columns if none is used
    popular: list[Ints]  # for each side of the graph, its most active nodes
    # What gives a new node its vector.
    embedding: EmbeddingModel | None = None
    profiles: Floats | None = None

    @classmethod
    def at(cls, timeline: Timeline, cut: int, setup: Setup, method: MethodOptions) -> Self:
        """Nothing here has seen an event from position `cut` on."""
        graph, past = timeline.graph, Past.of(timeline, cut, setup)
        vectors, model, profiles = np.empty((past.node_count, 0), np.float32), None, None
        if setup.uses_embedding:
            vectors, model, profiles = _embedding(graph, past, method)
        traits = node_traits(past)
        by_name = dict(zip(trait_names(setup), traits.T, strict=True))
        factors, factor_signs = low_rank_factors(past, method.seed)
        sides = graph.side_ranges
        return cls(
            setup,
            past.partners(),
            past.pair_history(),
            traits,
            factors,
            factor_signs,
            item_model(past, sides[0], sides[1], by_name["new_partners_lately"]) if graph.sides else no_item_model(),
            vectors,
            popular=[
                _popular(np.arange(side.start, side.stop), [by_name[name] for name in POPULARITIES]) for side in sides
            ],
            embedding=model,
            profiles=profiles,
        )

    def trait(self, name: str) -> Floats:
        return self.traits[:, trait_names(self.setup).index(name)]

    def most_popular(self, nodes: Ints) -> Ints:
        """As a side's `popular`, among only these nodes."""
        return _popular(nodes, [self.trait(name) for name in POPULARITIES])

    @property
    def degrees(self) -> Ints:
        return np.diff(self.partners.indptr)


def _embedding(graph: Graph, past: Past, method: MethodOptions) -> tuple[Floats, EmbeddingModel, Floats | None]:
    """Only known nodes are embedded, since even the number of those to come would move their vectors."""
    events, positions = past.events, past.known_positions
    known = replace(
        graph,
        ids=Names.blank(len(past.known)),
        sides=[],
        features=graph.features.of_nodes(past.known) if graph.features else None,
    )
    renumbered = replace(events, sources=positions[events.sources], targets=positions[events.targets])
    embedding = embed(known.with_events(renumbered), method)
    profiles = None if embedding.index.profiles is None else past.for_all_nodes(embedding.index.profiles)
    return past.for_all_nodes(embedding.vectors), embedding.model, profiles


def _popular(nodes: Ints, popularities: list[Floats]) -> Ints:
    """The best node by each measure, then the second best by each, and so on, without repeats."""
    rankings, count = [], min(POPULAR_NODES, len(nodes))
    for popularity in popularities:
        scores = popularity[nodes]
        active = np.flatnonzero(scores > 0)
        best = active[highest(scores[active], count)]
        rankings.append(np.pad(best, (0, count - len(best)), constant_values=-1))
    in_turn = np.column_stack(rankings).ravel()
    in_turn = in_turn[in_turn >= 0]
    first_places = np.sort(np.unique(in_turn, return_index=True)[1])
    return nodes[in_turn[first_places[:POPULAR_NODES]]].astype(np.int32)
