"""One node's class, and the reasons for it."""

from dataclasses import dataclass

import numpy as np
from pydantic import BaseModel, Field

from honestone.data.ego import Ego
from honestone.data.graph import INWARD, OUTWARD, Graph
from honestone.errors import InputError
from honestone.numerics.arrays import Floats
from honestone.tasks.classify.examples import Examples
from honestone.tasks.classify.model import ClassifyModel, ClassifyResult, Grounds
from honestone.tasks.node_inputs.columns import Column
from honestone.tasks.node_inputs.phrases import WHO, as_share, sentence
from honestone.tasks.node_inputs.reasons import NodeStory, strongest_topics
from honestone.tasks.node_inputs.recipe import InputRecipe

NEAREST_EXAMPLES, SEARCHED_EXAMPLES = 3, 5_000


class NodeClass(BaseModel):
    node: str
    label: str = Field(description="The likeliest class, or the one that was asked about.")
    probability: float = Field(description="For a labelled node, from a model that never saw its label.")
    reasons: list[str] = Field(description="What raised that probability most, strongest first.")
    known_labels: list[str] = Field(description="The labels that the node was given, if any.")


def class_of(graph: Graph, result: ClassifyResult, node: int, label: str | None = None) -> NodeClass:
    grounds, model = result.index, result.model.current()
    if not isinstance(grounds, Grounds):
        raise InputError("This result is from an earlier release, which kept no reasons. Run it again, or as `model`.")
    row = np.concatenate([block.values[node] for block in grounds.blocks])
    return class_from_inputs(Ego.of(graph, node), model, grounds, row, label)


def class_from_inputs(ego: Ego, model: ClassifyModel, grounds: Grounds, row: Floats, label: str | None) -> NodeClass:
    names = model.classes.names
    if label is not None and label not in names:
        raise InputError(f"There is no class {label!r}. The summary's `classes` lists them.")
    ensemble = grounds.ensembles[grounds.ensemble_of[ego.node] if ego.node < len(grounds.ensemble_of) else 0]
    (probabilities,) = model.classes.probabilities(ensemble.scores(row[None]))
    chosen = int(probabilities.argmax()) if label is None else names.index(label)

    if model.classes.is_binary:
        effects = ensemble.contributions(row, 0) * (1 if chosen else -1)
    else:
        effects = ensemble.contributions(row, chosen)
    columns = [column for block in grounds.blocks for column in block.columns]
    features = model.source.features if isinstance(model.source, InputRecipe) else None
    story = NodeStory(ego, columns, row, grounds.usual, effects, features)
    reasons = _Reasons(story, grounds, names[chosen], isinstance(model.source, InputRecipe))
    return NodeClass(
        node=ego.id,
        label=names[chosen],
        probability=float(probabilities[chosen]),
        reasons=reasons.listed(),
        known_labels=_known_labels(grounds.examples, ego.node),
    )


@dataclass(frozen=True)
class _Reasons:
    """Adds to a node's story what only labels can tell."""

    story: NodeStory
    grounds: Grounds
    label: str
    has_role_vectors: bool  # and not an embedding of the user's

    def listed(self) -> list[str]:
        reasons = [self._about(position) for position in strongest_topics(self.story.columns, self.story.effects)]
        return list(dict.fromkeys(reasons)) or [f"Nothing about it speaks for {self.label!r} more than is usual."]

    def _about(self, position: int) -> str:
        column, examples = self.story.columns[position], self.grounds.examples
        if column.group == "neighbour_labels" and examples:
            return sentence(self._about_labels(column, self.story.values[position], examples))
        if column.group != "role_vectors":
            return self.story.about(position)
        reason = self.story.about(position) if self.has_role_vectors else "Its vector points this way."
        nearest = self._nearest_examples(examples) if examples else []
        return (
            f"{reason} Of the nodes labelled {self.label!r}, it is most like {', '.join(nearest)}."
            if nearest
            else reason
        )

    def _about_labels(self, column: Column, value: float, examples: Examples) -> str:
        if self.story.ego.degree == 0:
            return "it has no links"
        if column.view == "messages":
            return f"its neighbours, each judged with the labels around it, are like those of {self.label!r} nodes"
        names = examples.classes.names
        name = self.label if column.view == "count" or examples.classes.is_binary else column.name
        is_of_class = examples.flags[:, names.index(name)]
        overall = f"{as_share(is_of_class.mean())} of all labels"
        if column.view in ("two_steps", "far"):
            share = value if name == column.name else 1 - value
            return f"{name!r} has {as_share(share)} of the labels among {WHO[column.view]}, against {overall}"
        neighbours, directions = self.story.ego.neighbours, self.story.ego.directions
        if directions is not None and column.view in ("in_mean", "out_mean"):
            neighbours = neighbours[(directions & (INWARD if column.view == "in_mean" else OUTWARD)) > 0]
        rows, who = examples.rows_of(neighbours), WHO.get(column.view, "its neighbours")
        if len(rows) == 0:
            return f"none of {who} is labelled"
        return f"{name!r} has {is_of_class[rows].sum():,} of the {len(rows):,} labels among {who}, against {overall}"

    def _nearest_examples(self, examples: Examples) -> list[str]:
        is_of_class = examples.flags[:, examples.classes.names.index(self.label)]
        others = examples.nodes[is_of_class & (examples.nodes != self.story.ego.node)][:SEARCHED_EXAMPLES]
        axes = np.flatnonzero([column.group == "role_vectors" for column in self.story.columns])
        offsets: Floats = self.grounds.blocks[0].values[np.ix_(others, axes)] - self.story.values[axes]
        nearest = np.argsort(np.square(offsets).sum(axis=1), kind="stable")[:NEAREST_EXAMPLES]
        return [repr(self.story.ego.graph.ids[node]) for node in others[nearest]]


def _known_labels(examples: Examples | None, node: int) -> list[str]:
    if not examples:
        return []
    columns = np.flatnonzero(examples.flags[examples.rows_of(np.array([node]))])
    return [examples.classes.names[column] for column in columns]
