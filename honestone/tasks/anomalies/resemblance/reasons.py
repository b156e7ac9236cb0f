"""Why a node resembles the examples, or does not, from the model's own contributions."""

from collections.abc import Mapping

import numpy as np

from honestone.data.graph import Graph
from honestone.numerics.arrays import Floats
from honestone.tasks.anomalies.oddness.score import Oddness, Sign
from honestone.tasks.anomalies.resemblance.bags import TreeInputs
from honestone.tasks.anomalies.resemblance.score import Resemblance, ResemblanceModel
from honestone.tasks.anomalies.summary import Pattern
from honestone.tasks.anomalies.words import counted, some_of
from honestone.tasks.node_inputs.phrases import as_number
from honestone.tasks.node_inputs.reasons import MAX_REASONS, MIN_EFFECT_SHARE, NodeStory, strongest_topics


def resemblance_reasons(
    graph: Graph,
    model: ResemblanceModel,
    found: Resemblance,
    oddness: Oddness,
    patterns: Mapping[Sign, Pattern],
    node: int,
    score: float,
) -> list[str]:
    """For a score under 0, they say what speaks against it."""
    if not found.pool.is_ranked[node]:
        return ["It is not of the examples' type, so it is ranked last."]
    input_effects, sign_effects = _effects(model, TreeInputs(found.inputs, oddness), node)
    effects, columns = input_effects if score >= 0 else -input_effects, found.inputs.columns
    story = NodeStory(
        graph, node, columns, found.inputs.values[node], found.usual_inputs, effects, model.recipe.features
    )
    if score < 0:
        return ["It is more like the other nodes than like the examples.", *story.reasons()]

    weighed = [(float(effects[position]), story.about(position)) for position in strongest_topics(columns, effects)]
    weighed += [(sign_effects[sign], pattern.reason) for sign, pattern in patterns.items()]
    if about_closeness := _about_closeness(graph, found, node):
        weighed.append((float(found.closeness[node] @ model.blend.weights[1:]), about_closeness))
    weighed.sort(key=lambda pair: -pair[0])
    reasons = dict.fromkeys(reason for effect, reason in weighed if effect > max(MIN_EFFECT_SHARE * weighed[0][0], 0))
    return list(reasons)[:MAX_REASONS] or ["Nothing about it points clearly to the examples, or away from them."]


def _effects(model: ResemblanceModel, inputs: TreeInputs, node: int) -> tuple[Floats, dict[Sign, float]]:
    """What each of the inputs, and each sign of oddness, adds to the score."""
    row, positions = inputs.rows(slice(node, node + 1)), inputs.positions
    effects = model.blend.weights[0] * np.mean([bag.trees.contributions(row)[0] for bag in model.bags], axis=0)
    input_effects = np.zeros(len(inputs.block.columns))
    input_effects[positions] = effects[: len(positions)]
    return input_effects, dict(zip(inputs.oddness.strengths, effects[len(positions) :].tolist(), strict=True))


def _about_closeness(graph: Graph, found: Resemblance, node: int) -> str | None:
    neighbours, lift = graph.neighbours(node), float(np.expm1(found.closeness[node, 1]))
    if len(examples := neighbours[found.pool.is_example[neighbours]]):
        return (
            f"It is linked with {counted(len(examples), 'known example')}, among "
            f"{counted(len(neighbours), 'neighbour')}: {some_of(graph.ids, examples)}."
        )
    if lift > 1:
        return f"Known examples are {as_number(lift)} times as common two or three steps from it as in the whole graph."
    return None
