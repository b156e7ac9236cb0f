"""The likeliest next links of a node with new events.

The usual candidates, features and model are run on an excerpt of the stored snapshot, which has those events put in.
Paths follow only a node's latest partners, so the excerpt is small however large the graph.
"""

from dataclasses import replace

import numpy as np

from honestone.data.arrival import Arrival
from honestone.embeddings.hone.arrival import Placed
from honestone.numerics.arrays import Flags, highest
from honestone.tasks.explanations import strongest_evidence
from honestone.tasks.links.forecast.candidates import candidate_pairs
from honestone.tasks.links.forecast.excerpt import Excerpts
from honestone.tasks.links.forecast.features import layout_of, pair_features
from honestone.tasks.links.forecast.result import ForecastResult
from honestone.tasks.links.forecast.serving import Forecaster
from honestone.tasks.links.pairs import Suggestions, partner_side


def suggest(
    arrival: Arrival, placed: Placed | None, result: ForecastResult, count: int, allowed: Flags | None, explain: bool
) -> Suggestions:
    model, side = result.model, partner_side(arrival.graph, arrival.id)
    excerpts = Excerpts.of(arrival, result.index, placed.vector if placed else None)
    popular, candidate_count = Forecaster(arrival.graph, result).pool(arrival.degree, count, side, allowed)
    popular = popular[: candidate_count + arrival.degree + 1]
    near, nodes = excerpts.with_rows_of(excerpts.partners_of(arrival.neighbours), popular)
    targets = nodes[candidate_pairs(near, np.array([0]), candidate_count, side)[:, 1]]
    targets = targets if allowed is None else targets[allowed[targets]]

    # A pair's source is on the first side, and paths are followed for two steps from there.
    is_reversed = side == 0
    near, _ = excerpts.with_rows_of(
        excerpts.partners_of(targets) if is_reversed else targets[:0], targets, described=True
    )
    pairs = np.column_stack([np.zeros_like(near.popular[0]), near.popular[0]])[:, :: -1 if is_reversed else 1]
    odds = replace(model.odds_at(near), log_total_popularity=result.index.odds.log_total_popularity)
    features = pair_features(near, pairs)
    scores = model.calibrated(model.scores(features, pairs, odds))

    best = highest(scores, count)
    if not explain:
        return Suggestions(targets[best], scores[best])
    names, effects = layout_of(model.setup).names, model.contributions(features[:, best])
    evidence = [strongest_evidence(names, *pair) for pair in zip(features[:, best].T, effects.T, strict=True)]
    return Suggestions(targets[best], scores[best], evidence)
