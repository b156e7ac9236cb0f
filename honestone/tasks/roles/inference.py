"""A new node's role."""

from pydantic import Field

from honestone.data.arrival import Arrival
from honestone.embeddings.placing import Placer
from honestone.tasks.inference import Inference
from honestone.tasks.roles.result import RolesResult
from honestone.tasks.roles.serving import DescribedMember, Member, described, role_of
from honestone.tasks.traits.facts import node_reasons
from honestone.tasks.traits.measure import arrival_traits


class InferredRole(DescribedMember):
    reasons: list[str] = Field(description="The node's own traits, first of all those that the role is named for.")


class RolesInference(Inference[RolesResult]):
    answer_type = InferredRole

    def check(self) -> None:
        Placer.of(self.result.model.embedding, self.result.index.profiles)

    @property
    def uses_features(self) -> bool:
        return self._placer.uses_features

    def inferred(self, arrival: Arrival) -> InferredRole:
        model, scales, placed = self.result.model, self.result.index.scales, self._placer.place(arrival)
        assignment = model.apply(placed.vector[None])
        role, fine_role = (
            assignment.roles.item(),
            None if assignment.fine_roles is None else assignment.fine_roles.item(),
        )
        member = Member(node=arrival.id, role=role, typicality=model.typicality(assignment).item())
        traits = arrival_traits(arrival, placed.orbits, self._placer.model.requirements, scales)
        return InferredRole(
            **dict(described(member, fine_role, self.result.summary)),
            reasons=node_reasons(traits, scales, model.descriptions[role].naming_traits),
        )

    def stored(self, node: int) -> InferredRole:
        """The result keeps no node's traits but its degree."""
        reasons = node_reasons({"degree": len(self.graph.neighbours(node))}, self.result.index.scales)
        return InferredRole(**dict(role_of(self.graph, self.result, node)), reasons=reasons)

    @property
    def _placer(self) -> Placer:
        return Placer.of(self.result.model.embedding, self.result.index.profiles)
