"""Find a graph's roles, or give its nodes the roles of an earlier graph."""

from collections.abc import Callable, Iterator
from functools import cache, partial

import numpy as np

from honestone.data.traits import NodeTraits
from honestone.embeddings.hone.paper import HoneModel
from honestone.embeddings.hone.role import profile_bytes
from honestone.embeddings.methods import Embedding, filled_width, vector_width
from honestone.motifs.census import Counter, census_bytes
from honestone.motifs.node_orbits import count_node_orbits
from honestone.motifs.sampling import Sampler
from honestone.motifs.summary import Estimated
from honestone.runtime.peak_memory import FLOAT64, INT32, output_bytes, vector_bytes
from honestone.tasks.console import Grid, Line, Paragraph
from honestone.tasks.on_embedding import TaskOnEmbedding
from honestone.tasks.roles.clustering import clustering_bytes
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
        embedding, traits, estimated = self._embed_and_measure(self.fitted_embedding)
        self.progress("clustering")
        vectors = embedding.vectors
        model, assignment = RolesModel.fit(embedding, self.graph.degrees, traits, self.options.roles)
        self.progress("explaining")
        return roles_result(self.graph, traits, embedding, model, assignment, self.space_of(vectors), estimated)

    def apply(self, fitted: RolesResult) -> RolesResult:
        model = fitted.model
        embedding, traits, estimated = self._embed_and_measure(partial(self.applied_embedding, model.embedding))
        self.progress("assigning")
        vectors = embedding.vectors
        assignment = model.apply(vectors)
        self.progress("explaining")
        return roles_result(self.graph, traits, embedding, model, assignment, self.space_of(vectors), estimated, fitted)

    def _embed_and_measure(
        self, embed: Callable[[Counter], Embedding]
    ) -> tuple[Embedding, NodeTraits, Estimated | None]:
        """One count of the motifs serves both. If the embedding had to estimate them, so do the traits."""
        census = cache(partial(self.count_orbits, self.graph))
        embedding = embed(lambda graph: census())
        self.progress("measuring traits")
        max_sampled_degree = embedding.model.max_sampled_degree if isinstance(embedding.model, HoneModel) else None
        if sampler := Sampler.if_needed(self.graph, max_sampled_degree, seed=0):
            end_sums = sampler.new_end_sums()
            return embedding, all_traits(self.graph, end_sums.node_orbits(sampler.census(end_sums))), sampler.report()
        return embedding, all_traits(self.graph, count_node_orbits(census())), None

    def peak_bytes(self, available: float) -> float:
        graph, nodes = self.graph, self.graph.node_count
        width = self.embedding.vectors.shape[1] if self.embedding else vector_width(graph, self.method)
        rank = width if self.embedding else filled_width(graph, self.method)
        vectors = 0 if self.embedding else vector_bytes(nodes, width)
        if self.method.method == "hone-role":
            vectors = output_bytes(vectors)
        clustering = 0 if self.model else clustering_bytes(nodes, width, rank)
        tables = (8 * INT32 + 2 * FLOAT64) * nodes  # with the index and the distances
        mixtures = 0 if self.method.method == "hone-role" and not self.embedding else memberships_bytes(nodes)
        census = census_bytes(graph)
        working = max(census + measuring_bytes(graph), clustering, census + tables + mixtures)
        held = vectors + profile_bytes(graph, self.method) + all_traits_bytes(graph)
        return max(self.embedding_bytes(available), held + working)

    @staticmethod
    def describe(result: RolesResult) -> Iterator[Line]:
        summary = result.summary
        for role in summary.roles:
            yield Paragraph(
                f"Role {role.role}: {_figures(role)}, such as {', '.join(role.typical_nodes[:3]) or 'none'}"
            )
            yield Paragraph(role.description, indented=True)
        yield Paragraph(f"{summary.misfits:,} nodes fit no role well.")
        if summary.estimated:
            yield Paragraph(summary.estimated.in_words())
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
