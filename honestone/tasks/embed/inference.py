"""A new node's vector, and its nearest neighbours."""

from pydantic import BaseModel, Field

from honestone.data.arrival import Arrival
from honestone.data.ego import Ego
from honestone.data.summary import if_present
from honestone.data.traits import Figures
from honestone.embeddings.methods import Embedding
from honestone.embeddings.placing import Placer
from honestone.embeddings.summary import SPACE
from honestone.numerics.arrays import Floats
from honestone.search.query import Query, search
from honestone.tasks.embed.likeness import Embedded, Likeness, likeness_of
from honestone.tasks.inference import Inference
from honestone.tasks.traits.facts import node_reasons
from honestone.tasks.traits.measure import arrival_traits


class NearNode(BaseModel):
    node: str
    score: float
    explanation: Likeness | None = if_present("With `explain`.")


class InferredVector(BaseModel):
    node: str
    space: str = Field(description=SPACE)
    vector: list[float]
    neighbours: list[NearNode]
    exact: bool = Field(description="False if an index was used to find them.")
    reasons: list[str] = Field(description="The traits that set the node apart.")


class EmbedInference(Inference[Embedding]):
    answer_type = InferredVector
    takes = ("where", "exclude", "type", "exact", "explain")

    def check(self) -> None:
        Placer.of(self.result.model, self.result.index.profiles)

    @property
    def uses_features(self) -> bool:
        return self._placer.uses_features

    def inferred(self, arrival: Arrival) -> InferredVector:
        placed = self._placer.place(arrival)
        traits = arrival_traits(arrival, placed.orbits, self._placer.model.requirements, self._embedded.traits.scales)
        return self._answer(arrival, placed.vector, traits)

    def stored(self, node: int) -> InferredVector:
        return self._answer(Ego.of(self.graph, node), self.result.vectors[node], self._embedded.traits.of_node(node))

    @property
    def _placer(self) -> Placer:
        return Placer.of(self.result.model, self.result.index.profiles)

    @property
    def _embedded(self) -> Embedded:
        return Embedded(self.graph, self.result)

    def _answer(self, ego: Ego, vector: Floats, traits: Figures) -> InferredVector:
        graph, question, known = self.graph, self.question, self._embedded.traits
        query = Query(vector, question.k, graph.nodes_of(question.type), ego.node, question.exact, self.passing.allowed)
        hits = search(self.result, query)

        def explanation(node: int) -> Likeness:
            return likeness_of(traits, known.of_node(node), known.scales, len(ego.shared_with(node)))

        neighbours = [
            NearNode(node=graph.ids[node], score=score, explanation=explanation(node) if question.explain else None)
            for node, score in zip(hits.nodes.tolist(), hits.scores.tolist(), strict=True)
        ]
        return InferredVector(
            node=ego.id,
            space=self.result.summary.space,
            vector=self.result.unpack(vector).tolist(),
            neighbours=neighbours,
            exact=hits.exact,
            reasons=node_reasons(traits, known.scales),
        )
