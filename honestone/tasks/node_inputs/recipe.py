"""Compute every node's inputs, and keep what it takes to compute the same columns on another graph."""

from dataclasses import dataclass
from typing import Self

from honestone.data.feature_encoding import compressing_bytes, encoding_bytes, estimated_width
from honestone.data.graph import Graph
from honestone.embeddings.hone import role
from honestone.embeddings.hone.options import HoneRoleOptions
from honestone.embeddings.hone.role import HoneRoleModel
from honestone.embeddings.hone.traits import requirements_for
from honestone.motifs.census import Counter, census_bytes
from honestone.runtime.peak_memory import FLOAT32, output_bytes
from honestone.runtime.progress import Progress
from honestone.tasks.node_inputs.columns import Block
from honestone.tasks.node_inputs.features import MANY_COMPONENTS, MAX_SUMMARISED, FeatureRecipe, column_count
from honestone.tasks.node_inputs.neighbours import Neighbourhoods
from honestone.tasks.node_inputs.traits import STRUCTURE_COLUMNS, conduct_blocks, conduct_column_count, structure_blocks

ROLES = HoneRoleOptions(dimensions=32)


@dataclass(frozen=True)
class InputRecipe:
    roles: HoneRoleModel
    features: FeatureRecipe | None

    @classmethod
    def fit(cls, graph: Graph, progress: Progress, count: Counter) -> tuple[Self, Block]:
        """The recipe, and this graph's inputs."""
        roles, from_motifs = _motif_blocks(graph, None, progress, count)
        progress("node inputs")
        recipe = cls(roles, FeatureRecipe.fit(graph.features))
        return recipe, recipe._joined(graph, from_motifs)

    def check(self, graph: Graph) -> None:
        self.roles.requirements.check(graph)
        if self.features:
            self.features.encoding.check(graph.features)

    def apply(self, graph: Graph, progress: Progress, count: Counter) -> Block:
        _, from_motifs = _motif_blocks(graph, self.roles, progress, count)
        progress("node inputs")
        return self._joined(graph, from_motifs)

    def _joined(self, graph: Graph, from_motifs: list[Block]) -> Block:
        blocks = [*from_motifs, *conduct_blocks(graph, self.roles.requirements)]
        if self.features and graph.features:
            blocks += self.features.blocks(graph.features, Neighbourhoods.of(graph))
        return Block.joined(*blocks)


def input_width(graph: Graph) -> int:
    """About how many columns the inputs have."""
    features = column_count(estimated_width(graph.features)) if graph.features else 0
    return STRUCTURE_COLUMNS + ROLES.dimensions + conduct_column_count(requirements_for(graph, [])) + features


def peak_bytes(graph: Graph) -> float:
    """While the inputs are made."""
    census = census_bytes(graph)
    roles = role.peak_bytes(graph, ROLES, census) + census / 2  # it would have dropped the census halfway
    compressing = 0.0
    if graph.features and estimated_width(graph.features) > MAX_SUMMARISED:
        compressing = encoding_bytes(graph.features) + compressing_bytes(graph.features, MANY_COMPONENTS)
    return max(roles, max(joining_bytes(graph), _block_bytes(graph) + compressing) + role.profile_bytes(graph, ROLES))


def joining_bytes(graph: Graph) -> float:
    """The blocks, and the whole."""
    return _block_bytes(graph) + output_bytes(FLOAT32 * graph.node_count * input_width(graph))


def _block_bytes(graph: Graph) -> float:
    column = FLOAT32 * graph.node_count
    return column * (input_width(graph) - ROLES.dimensions) + output_bytes(column * ROLES.dimensions)


def _motif_blocks(
    graph: Graph, model: HoneRoleModel | None, progress: Progress, count: Counter
) -> tuple[HoneRoleModel, list[Block]]:
    """Structure and role vectors, from one count of the motifs. With no model of the roles, one is fitted."""
    progress("counting motifs")
    census = count(graph)
    if model:
        roles = role.apply(graph, model, progress, lambda _: census)
    else:
        roles = role.fit(graph, ROLES, progress, lambda _: census)
    return roles.model, [*structure_blocks(graph, census), Block.of_vectors(roles)]
