"""Why a node resembles the examples, or does not, from the model's own contributions."""

from collections.abc import Mapping

import numpy as np

from honestone.data.ego import Ego
from honestone.numerics.arrays import Floats
from honestone.tasks.anomalies.oddness.peers import position_of_type
from honestone.tasks.anomalies.oddness.score import Oddness, Sign
from honestone.tasks.anomalies.resemblance.bags import TreeInputs
from honestone.tasks.anomalies.resemblance.score import Resemblance, ResemblanceModel
from honestone.tasks.anomalies.summary import Pattern
from honestone.tasks.node_inputs.phrases import as_number
from honestone.tasks.node_inputs.reasons import MAX_REASONS, MIN_EFFECT_SHARE, NodeStory, strongest_topics
from honestone.tasks.words import counted, some_of


def resemblance_reasons(
    ego: Ego,
    model: ResemblanceModel,
    found: Resemblance,
    oddness: Oddness,
    patterns: Mapping[Sign, Pattern],
    row: int,
    score: float,
) -> list[str]:
    """For a score under 0, they say what speaks against it. `row` is the node's in the inputs and the closeness."""
    if position_of_type(ego) not in model.types:
        return ["It is not of the examples' type, so it is ranked last."]
    input_effects, sign_effects = _effects(model, TreeInputs(found.inputs, oddness), row)
    effects, columns = input_effects if score >= 0 else -input_effects, found.inputs.columns
    story = NodeStory(ego, columns, found.inputs.values[row], found.usual_inputs, effects, model.recipe.features)
    if score < 0:
        return ["It is more like the other nodes than like the examples.", *story.reasons()]

    weighed = [(float(effects[position]), story.about(position)) for position in strongest_topics(columns, effects)]
    weighed += [(sign_effects[sign], pattern.reason) for sign, pattern in patterns.items()]
    if about_closeness := _about_closeness(ego, found, row):
        weighed.append((float(found.closeness[row] @ model.blend.weights[1:]), about_closeness))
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


def _about_closeness(ego: Ego, found: Resemblance, row: int) -> str | None:
    neighbours, lift = ego.neighbours, float(np.expm1(found.closeness[row, 1]))
    if len(examples := neighbours[found.pool.is_example[neighbours]]):
        return (
            f"It is linked with {counted(len(examples), 'known example')}, among "
            f"{counted(len(neighbours), 'neighbour')}: {some_of(ego.graph.ids, examples)}."
        )
    if lift > 1:
        return f"Known examples are {as_number(lift)} times as common two or three steps from it as in the whole graph."
    return None
