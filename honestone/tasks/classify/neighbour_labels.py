"""Columns from other nodes' labels: each class's share at one step, at two, and further off."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from honestone.data.graph import INWARD, OUTWARD, Graph
from honestone.kernels import lanes
from honestone.numerics.arrays import Flags, Floats, Ints, chunks
from honestone.numerics.sparse import SparseMatrix, mean_over_neighbours
from honestone.tasks.classify import messages
from honestone.tasks.classify.examples import Examples
from honestone.tasks.classify.hiding import GROUPS, Sight, seen_labels, sights_for
from honestone.tasks.classify.messages import Messages, Senders
from honestone.tasks.classify.splits import deal, stratified_order
from honestone.tasks.node_inputs.columns import Block, Column, View
from honestone.tasks.node_inputs.neighbours import Neighbourhoods

MAX_OUTPUTS, MAX_CELLS = 64, 16_000_000  # the commonest classes get columns, up to this many nodes by classes
MIN_EXAMPLES = 3  # a rarer class's share says only how many neighbours are labelled
BATCH_COLUMNS = 32
FAR_STEPS = 3  # after the first two
# A share is drawn to the class's overall share, as if by this many more labels. Far off, they are shares of one walk.
PRIOR_WEIGHTS: dict[View, float] = {"mean": 1, "in_mean": 1, "out_mean": 1, "two_steps": 0.25, "far": 0.01}


@dataclass(frozen=True)
class LabelRecipe:
    outputs: Ints  # those that get columns
    priors: Floats  # their shares among the labels
    directed: bool
    messages: Messages | None

    @property
    def views(self) -> list[View]:
        return [view for view in PRIOR_WEIGHTS if self.directed or view not in ("in_mean", "out_mean")]

    def columns(self, output_names: list[str]) -> list[Column]:
        names = [output_names[output] for output in self.outputs]
        shares = [Column("neighbour_labels", view, name) for view in self.views for name in names]
        return [*shares, Column("neighbour_labels", "count"), *(messages.COLUMNS if self.messages else [])]

    def shares(self, view: View, counts: Floats) -> Floats:
        """`counts` has a column for each output, and then one for all the labels."""
        weight = PRIOR_WEIGHTS[view]
        return (counts[..., :-1] + weight * self.priors) / (counts[..., -1:] + weight)  # type: ignore[no-any-return]


@dataclass(frozen=True)
class NeighbourLabels:
    """Makes the columns on one graph, from whichever labels a fit is allowed to know."""

    graph: Graph
    inputs: Block  # the columns that need no labels
    seed: int

    def fit(self, examples: Examples, is_hidden: Flags, nodes: Ints) -> tuple[LabelRecipe, Block]:
        """A recipe, and its columns for these nodes, which must include the examples.

        Every fit has the same columns, so all the examples decide which there are. Hidden ones decide nothing else.
        """
        known, outputs = examples[~is_hidden], _commonest_outputs(examples, self.graph.node_count)
        recipe = LabelRecipe(outputs, known.targets.mean(axis=0)[outputs], self.graph.directions is not None, None)
        sights, senders = self._sights(known, nodes), None
        if examples.classes.is_binary and np.count_nonzero(self.graph.degrees[examples.nodes]) >= messages.MIN_LABELS:
            senders = Senders.of(self._own_columns, self._step, known, sights)
            recipe = replace(recipe, messages=Messages.fit(senders, known, sights, self.seed))
        return recipe, self._block(recipe, known, sights, senders)

    def apply(self, recipe: LabelRecipe, known: Examples, nodes: Ints) -> Block:
        sights = self._sights(known, nodes)
        senders = Senders.of(self._own_columns, self._step, known, sights) if recipe.messages else None
        return self._block(recipe, known, sights, senders)

    def _sights(self, known: Examples, nodes: Ints) -> list[Sight]:
        group_of = deal(stratified_order(known, np.random.default_rng(self.seed)), GROUPS)
        return sights_for(nodes, known, group_of, self.graph.node_count)

    def _block(self, recipe: LabelRecipe, known: Examples, sights: list[Sight], senders: Senders | None) -> Block:
        columns, outputs = recipe.columns(known.classes.output_names), len(recipe.outputs)
        values = np.empty((sum(len(sight.rows) for sight in sights), len(columns)), np.float32)
        count_column = len(recipe.views) * outputs
        for batch in chunks(len(sights), max(1, BATCH_COLUMNS // (outputs + 1))):
            seen = seen_labels(sights[batch], known.nodes, known.targets[:, recipe.outputs], self.graph.node_count)
            for view, means, sizes in self._spread(seen, recipe.directed):
                first = recipe.views.index(view) * outputs
                for number, sight in enumerate(sights[batch]):
                    own_columns = slice(number * (outputs + 1), (number + 1) * (outputs + 1))
                    counts = means[sight.nodes, own_columns] * sizes[sight.nodes, None]
                    values[sight.rows, first : first + outputs] = recipe.shares(view, counts)
                    if view == "mean":
                        values[sight.rows, count_column] = counts[:, -1].round()
        if recipe.messages and senders:
            for number, sight in enumerate(sights):
                values[sight.rows, count_column + 1 :] = recipe.messages.received(senders, sight, number)
        return Block(columns, values)

    def _spread(self, seen: Floats, directed: bool) -> Iterator[tuple[View, Floats, Ints]]:
        """For each view: the mean of what is seen, and the number that turns each node's mean into a count."""
        current, spare = lanes.panel(*seen.shape), lanes.panel(*seen.shape)
        for view, step in self._directed_steps.items() if directed else ():
            yield view, step.multiply(seen, current), np.diff(step.indptr)
        degrees = self.graph.degrees
        yield "mean", self._step.multiply(seen, spare), degrees
        yield "two_steps", self._step.multiply(spare, current), degrees
        far = np.zeros_like(current)
        for _ in range(FAR_STEPS):
            current, spare = self._step.multiply(current, spare), current
            far += current
        yield "far", far, np.ones_like(degrees)

    @cached_property
    def _step(self) -> SparseMatrix:
        return mean_over_neighbours(self.graph.indptr, self.graph.indices)

    @cached_property
    def _directed_steps(self) -> dict[View, SparseMatrix]:
        inward, outward = (Neighbourhoods.of(self.graph, direction) for direction in (INWARD, OUTWARD))
        return {
            "in_mean": mean_over_neighbours(inward.indptr, inward.indices),
            "out_mean": mean_over_neighbours(outward.indptr, outward.indices),
        }

    @cached_property
    def _own_columns(self) -> Floats:
        return messages.own_columns(self.inputs)


def _commonest_outputs(examples: Examples, node_count: int) -> Ints:
    counts = examples.targets.sum(axis=0)
    kept = np.clip(np.count_nonzero(counts >= MIN_EXAMPLES), 1, output_limit(node_count))
    return np.sort(np.argsort(-counts, kind="stable")[:kept])


def output_limit(node_count: int) -> int:
    return int(np.clip(MAX_CELLS // node_count, 1, MAX_OUTPUTS))
