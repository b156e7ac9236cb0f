"""A new node's likeliest links, and the reasons for them."""

from typing import Literal, cast

import numpy as np
from pydantic import BaseModel, Field

from honestone.data.arrival import Arrival
from honestone.data.ego import Ego
from honestone.data.graph import OUTWARD
from honestone.data.summary import if_present
from honestone.embeddings.placing import RUN_AGAIN, Placer
from honestone.errors import InputError
from honestone.numerics.arrays import Floats, Ints, highest, positions_in
from honestone.tasks.explanations import Evidence, Explanation
from honestone.tasks.inference import Inference
from honestone.tasks.links.forecast import arrival as forecast_arrival
from honestone.tasks.links.missing import arrival as missing_arrival
from honestone.tasks.links.missing.result import LinksResult
from honestone.tasks.links.pairs import SHOWN_NEIGHBOURS, Suggestions, partner_side
from honestone.tasks.links.serving import AnyLinksResult, as_forecast, predictor_for
from honestone.tasks.words import counted, some_of

REASONED_LINKS = 3
COMPARED_NEIGHBOURS, SAMPLED_LINKS = (
    32,
    1000,
)  # of the node and of a suggestion, to find what leads from one to the other


class SuggestedLink(BaseModel):
    node: str
    score: float
    explanation: Explanation | None = if_present("With `explain`, unless they are scored by popularity.")


class InferredLinks(BaseModel):
    node: str
    links: list[SuggestedLink]
    scored_by: Literal["probability", "popularity"] = Field(
        description="A node with no links gets the popular ones, each scored by its share of the links."
    )
    base_rate: float
    reasons: list[str] = Field(description="How the first few lie to the node.")


class LinksInference(Inference[AnyLinksResult]):
    answer_type = InferredLinks
    takes = ("where", "exclude", "explain")

    def check(self) -> None:
        self._placer()

    @property
    def uses_features(self) -> bool:
        return (placer := self._placer()) is not None and placer.uses_features

    def inferred(self, arrival: Arrival) -> InferredLinks:
        if arrival.degree == 0:
            return self._popular(arrival)
        placer, asked = self._placer(), (self.question.k, self.passing.allowed, self.question.explain)
        placed = placer.place(arrival) if placer else None
        if forecast := as_forecast(self.result):
            return self._answer(arrival, forecast_arrival.suggest(arrival, placed, forecast, *asked))
        assert placed
        return self._answer(arrival, missing_arrival.suggest(arrival, placed, cast(LinksResult, self.result), *asked))

    def stored(self, node: int) -> InferredLinks:
        ego, predictor = Ego.of(self.graph, node), predictor_for(self.graph, self.result)
        if ego.degree == 0:
            return self._popular(ego)
        nodes, scores = predictor.suggest(node, self.question.k, self.passing.allowed)
        pairs = np.column_stack([np.full_like(nodes, node), nodes])
        evidence = [found.evidence for found in predictor.explain(pairs)] if self.question.explain else None
        return self._answer(ego, Suggestions(nodes, scores, evidence))

    def _placer(self) -> Placer | None:
        """None if the model uses no embedding."""
        forecast = as_forecast(self.result)
        if forecast is None:
            stored = cast(LinksResult, self.result).index.node_features
            return Placer.of(stored.embedding, stored.role_profiles)
        if forecast.index.eigenvalues is None:
            raise InputError(RUN_AGAIN)
        snapshot = forecast.index.snapshot
        return Placer.of(snapshot.embedding, snapshot.profiles) if snapshot.setup.uses_embedding else None

    def _popular(self, ego: Ego) -> InferredLinks:
        forecast, side = as_forecast(self.result), self.graph.side_ranges[partner_side(ego.graph, ego.id)]
        counts = forecast.index.snapshot.trait("new_partners_recently") if forecast else self.graph.degrees
        shares = counts[side.start : side.stop].astype(np.float64)
        shares /= shares.sum() or 1
        if self.passing.allowed is not None:
            shares[~self.passing.allowed[side.start : side.stop]] = -1
        if ego.node in side:
            shares[ego.node - side.start] = -1
        best = highest(shares, self.question.k)
        best = best[shares[best] >= 0]
        measure = "that have gained the most links lately" if forecast else "with the most links"
        reason = f"It has no link to a node of the graph, so these are the popular ones: those {measure}."
        links = [SuggestedLink(node=self.graph.ids[side.start + at], score=shares[at]) for at in best]
        base_rate = self.result.summary.base_rate
        return InferredLinks(node=ego.id, links=links, scored_by="popularity", base_rate=base_rate, reasons=[reason])

    def _answer(self, ego: Ego, found: Suggestions) -> InferredLinks:
        links = [
            SuggestedLink(node=self.graph.ids[node], score=score)
            for node, score in zip(found.nodes.tolist(), found.scores.tolist(), strict=True)
        ]
        for link, node, evidence in zip(links, found.nodes, found.evidence or [], strict=False):
            link.explanation = _explanation(ego, node, evidence)
        reasons = [_reason(ego, node) for node in found.nodes[:REASONED_LINKS]]
        base_rate = self.result.summary.base_rate
        return InferredLinks(node=ego.id, links=links, scored_by="probability", base_rate=base_rate, reasons=reasons)


def _explanation(ego: Ego, node: int, evidence: list[Evidence]) -> Explanation:
    at = positions_in(ego.neighbours, np.array([node])).item()
    is_sent = at >= 0 and (ego.directions is None or bool(ego.graph.sides) or bool(ego.directions[at] & OUTWARD))
    shared = [ego.graph.ids[neighbour] for neighbour in _rarest_first(ego, ego.shared_with(node))[:SHOWN_NEIGHBOURS]]
    return Explanation(linked=is_sent, evidence=evidence, shared=shared)


def _reason(ego: Ego, node: int) -> str:
    graph, name = ego.graph, repr(ego.graph.ids[node])
    if node in ego.neighbours:
        return f"It has met {name} before."
    if len(shared := _rarest_first(ego, ego.shared_with(node))):
        return f"It shares {counted(len(shared), 'neighbour')} with {name}: {some_of(graph.ids, shared)}."
    theirs, ours = graph.neighbours(node), _rarest_first(ego, ego.neighbours)[:COMPARED_NEIGHBOURS]
    sample = theirs[:: 1 + len(theirs) // SAMPLED_LINKS]
    in_common = np.array([np.count_nonzero(positions_in(graph.neighbours(own), sample) >= 0) for own in ours])
    if not in_common.any():
        return f"No short path leads to {name}, which has {counted(len(theirs), 'link')}."
    likeness: Floats = in_common / np.sqrt(np.maximum(graph.degrees_of(ours), 1))
    closest = Ego.of(graph, int(ours[likeness.argmax()]))
    common = counted(len(closest.shared_with(node)), "neighbour")
    return f"It is linked with {closest.id!r}, which shares {common} with {name}."


def _rarest_first(ego: Ego, nodes: Ints) -> Ints:
    return nodes[np.argsort(ego.graph.degrees_of(nodes), kind="stable")]
