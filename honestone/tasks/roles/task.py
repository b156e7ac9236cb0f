"""Find a graph's roles, or give its nodes the roles of an earlier graph."""

from collections.abc import Iterator

import numpy as np

from honestone.motifs.census import census_bytes
from honestone.runtime.peak_memory import FLOAT64, INT32, vector_bytes
from honestone.tasks.console import Grid, Line, Paragraph
from honestone.tasks.on_embedding import TaskOnEmbedding
from honestone.tasks.roles.memberships import memberships_bytes
from honestone.tasks.roles.model import RolesModel
from honestone.tasks.roles.options import RolesOptions
from honestone.tasks.roles.result import RolesResult, roles_result
from honestone.tasks.roles.summary import Changes, RoleOutline, RolesSummary
from honestone.tasks.traits.measure import all_traits, all_traits_bytes, measuring_bytes


class RolesTask(TaskOnEmbedding[RolesOptions, RolesResult]):
    result_type = RolesResult

    def may_be_refused(self) -> bool:
        """There cannot be more roles than distinct vectors, and nodes of different degrees have different vectors."""
        return self.options.roles is not None and self.options.roles > len(np.unique(self.graph.degrees))

    def fit(self) -> RolesResult:
        self.progress("counting motifs")
        census = self.count_orbits(self.graph)
        embedding = self.fitted_embedding(lambda graph: census)
        self.progress("clustering")
        traits, vectors = all_traits(self.graph, census), embedding.vectors
        model, assignment = RolesModel.fit(embedding, self.graph.degrees, traits, self.options.roles)
        self.progress("explaining")
        return roles_result(self.graph, traits, vectors, model, assignment, self.space_of(vectors))

    def apply(self, fitted: RolesResult) -> RolesResult:
        self.progress("counting motifs")
        census, model = self.count_orbits(self.graph), fitted.model
        vectors = self.applied_embedding(model.embedding, lambda graph: census).vectors
        self.progress("assigning")
        assignment = model.apply(vectors)
        self.progress("explaining")
        traits = all_traits(self.graph, census)
        return roles_result(self.graph, traits, vectors, model, assignment, self.space_of(vectors), earlier=fitted)

    def peak_bytes(self, available: float) -> float:
        graph, nodes = self.graph, self.graph.node_count
        vectors = 0 if self.embedding else vector_bytes(nodes, self.method.dimensions)
        tables = (8 * INT32 + 2 * FLOAT64) * nodes  # with the index and the distances
        mixtures = 0 if self.method.method == "hone-role" and not self.embedding else memberships_bytes(nodes)
        explaining = census_bytes(graph) + vectors + all_traits_bytes(graph)
        return max(self.embedding_bytes(available), explaining + max(measuring_bytes(graph), tables + mixtures))

    @staticmethod
    def describe(result: RolesResult) -> Iterator[Line]:
        summary = result.summary
        for role in summary.roles:
            yield Paragraph(
                f"Role {role.role}: {_figures(role)}, such as {', '.join(role.typical_nodes[:3]) or 'none'}"
            )
            yield Paragraph(role.description, indented=True)
        yield Paragraph(f"{summary.misfits:,} nodes fit no role well.")
        yield from _other_groupings(summary)
        if summary.changes:
            yield from _changes(summary.changes)


def _figures(role: RoleOutline) -> str:
    change = "" if role.size_change is None else f" ({role.size_change:+,})"
    stability = "" if role.stability is None else f", stability {role.stability:.2f}"
    return f"{role.size:,} nodes{change}{stability}"


def _other_groupings(summary: RolesSummary) -> Iterator[Line]:
    coarse_roles, fine_roles = summary.coarse_roles or [], summary.fine_roles or []
    if 0 < len(coarse_roles) < summary.role_count:
        yield Paragraph("More coarsely:")
        for coarse in coarse_roles:
            parts = ", ".join(str(role.role) for role in summary.roles if role.coarse_role == coarse.role)
            yield Paragraph(f"{coarse.name.capitalize()} ({parts}): {_figures(coarse)}", indented=True)
    if len(fine_roles) > summary.role_count:
        yield Paragraph(f"The table also has {len(fine_roles)} finer roles.")


def _changes(changes: Changes) -> Iterator[Line]:
    yield Paragraph(
        f"Since the model's graph, {changes.moved:,} nodes changed role and {changes.stayed:,} did not; "
        f"{changes.new_nodes:,} are new and {changes.gone_nodes:,} are gone."
    )
    if moves := changes.commonest_moves:
        yield Grid(["From role", "To role", "Nodes"], [[move.from_role, move.to_role, move.nodes] for move in moves])
