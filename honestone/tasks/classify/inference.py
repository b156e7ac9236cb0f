"""A new node's class, and the reasons for it."""

import numpy as np

from honestone.data.arrival import Arrival
from honestone.data.graph import INWARD, OUTWARD
from honestone.data.surroundings import Surroundings, walk
from honestone.embeddings.placing import Placer
from honestone.numerics.arrays import Floats, Ints, positions_in
from honestone.tasks.classify import messages
from honestone.tasks.classify.examples import Examples
from honestone.tasks.classify.model import ClassifyResult, Grounds
from honestone.tasks.classify.neighbour_labels import FAR_STEPS, LabelRecipe
from honestone.tasks.classify.serving import NodeClass, class_from_inputs, class_of
from honestone.tasks.inference import Inference
from honestone.tasks.node_inputs.arrival import star_inputs
from honestone.tasks.node_inputs.columns import Block, View
from honestone.tasks.node_inputs.recipe import InputRecipe

# Labels may be sparse, so more steps are followed for them than for other inputs.
SECOND_STEPS, WALKERS = 65_536, 8192


class ClassifyInference(Inference[ClassifyResult]):
    answer_type = NodeClass
    takes = ("label",)

    def check(self) -> None:
        self._placer()

    @property
    def uses_features(self) -> bool:
        source = self.result.model.current().source
        return source.features is not None if isinstance(source, InputRecipe) else self._placer().uses_features

    def inferred(self, arrival: Arrival) -> NodeClass:
        grounds, model = self.result.index, self.result.model.current()
        assert isinstance(grounds, Grounds)
        if isinstance(model.source, InputRecipe):
            star = star_inputs(arrival, model.source, grounds.blocks[0])
            row = star.values[0]
            if len(grounds.blocks) > 1 and model.labelled and grounds.examples:
                row = np.append(row, label_inputs(arrival, model.labelled.recipe, grounds.examples, star))
        else:
            row = self._placer().place(arrival).vector
        return class_from_inputs(arrival, model, grounds, row.astype(np.float32), self.question.label)

    def stored(self, node: int) -> NodeClass:
        return class_of(self.graph, self.result, node, self.question.label)

    def _placer(self) -> Placer:
        grounds = self.result.index
        profiles = grounds.blocks[0].profiles if isinstance(grounds, Grounds) else None
        return Placer.of(self.result.model.embedding, profiles)


def label_inputs(arrival: Arrival, recipe: LabelRecipe, known: Examples, star: Block) -> Floats:
    """As a row of `NeighbourLabels.apply`. The node's own label is not seen."""

    def seen(nodes: Ints) -> Floats:
        """Each node's targets, and then whether it is labelled."""
        rows = positions_in(known.nodes, nodes)
        marks = np.pad(known.targets[rows][:, recipe.outputs], [(0, 0), (0, 1)], constant_values=True)
        return np.asarray(marks & ((rows >= 0) & (nodes != arrival.node))[:, None], np.float32)

    around, of_star = Surroundings.of(arrival, SECOND_STEPS), seen(np.append(arrival.node, arrival.neighbours))
    own, means = of_star[1:], around.means(of_star, seen(around.outer))[1:]
    far = sum(chances @ seen(nodes) for nodes, chances in walk(arrival, 2 + FAR_STEPS, WALKERS)[2:])
    counts: dict[View, Floats] = {"mean": own.sum(axis=0), "two_steps": means.sum(axis=0), "far": np.asarray(far)}
    if arrival.directions is not None:
        counts["in_mean"] = own[arrival.directions & INWARD > 0].sum(axis=0)
        counts["out_mean"] = own[arrival.directions & OUTWARD > 0].sum(axis=0)
    columns = [*(recipe.shares(view, counts[view]) for view in recipe.views), counts["mean"][-1:]]
    if recipe.messages:
        senders = messages.sender_inputs(messages.own_columns(star)[1:], own, means, arrival.neighbour_degrees)
        columns.append(recipe.messages.received_from(senders))
    return np.concatenate(columns)
