"""Find a graph's roles, or give its nodes the roles of an earlier graph."""

from collections.abc import Iterator

import numpy as np

from honestone.motifs.catalogue import NODE_ORBITS
from honestone.motifs.census import census_bytes
from honestone.runtime.peak_memory import FLOAT64, INT64, vector_bytes
from honestone.tasks.console import Line, Paragraph
from honestone.tasks.on_embedding import TaskOnEmbedding
from honestone.tasks.roles.model import RolesModel
from honestone.tasks.roles.options import RolesOptions
from honestone.tasks.roles.result import RolesResult, roles_result


class RolesTask(TaskOnEmbedding[RolesOptions, RolesResult]):
    result_type = RolesResult

    def may_be_refused(self) -> bool:
        """There cannot be more roles than distinct vectors, and nodes of different degrees have different vectors."""
        return self.options.roles is not None and self.options.roles > len(np.unique(self.graph.degrees))

    def fit(self) -> RolesResult:
        self.progress("counting motifs")
        census = self.count_orbits(self.graph)
        embedding = self.fitted_embedding(lambda graph: census)
        model, assignment = RolesModel.fit(self.graph, census, embedding, self.options.roles, self.progress)
        return roles_result(self.graph, model, assignment, self.space_of(embedding.vectors))

    def apply(self, fitted: RolesResult) -> RolesResult:
        vectors = self.applied_embedding(fitted.model.embedding).vectors
        self.progress("assigning")
        return roles_result(self.graph, fitted.model, fitted.model.apply(vectors), self.space_of(vectors))

    def peak_bytes(self, available: float) -> float:
        nodes = self.graph.node_count
        vectors = 0 if self.embedding else vector_bytes(nodes, self.method.dimensions)
        node_orbits = len(NODE_ORBITS) * (INT64 + FLOAT64) * nodes  # as counted, and as floats
        other_columns = 7 * FLOAT64 * nodes  # roles, distances, two ratios, and what NumPy copies to take medians
        explaining = census_bytes(self.graph) + vectors + node_orbits + other_columns
        return max(self.embedding_bytes(available), explaining)

    @staticmethod
    def describe(result: RolesResult) -> Iterator[Line]:
        for role in result.summary.roles:
            yield Paragraph(
                f"Role {role.role}: {role.size:,} nodes, such as {', '.join(role.typical_nodes[:3]) or 'none'}"
            )
            yield Paragraph(role.description, indented=True)
        yield Paragraph(f"{result.summary.misfits:,} nodes fit no role well.")
