"""The inputs of a node with new edges, from the other nodes' stored inputs."""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from honestone.data.arrival import Arrival
from honestone.data.graph import INWARD, OUTWARD
from honestone.data.surroundings import Surroundings, mean_of_known
from honestone.embeddings.hone.arrival import with_new_edges
from honestone.embeddings.placing import Placer
from honestone.embeddings.requirements import Requirements
from honestone.numerics.arrays import Array, Floats
from honestone.tasks.node_inputs.columns import Block, Group, View
from honestone.tasks.node_inputs.features import FeatureRecipe
from honestone.tasks.node_inputs.recipe import InputRecipe
from honestone.tasks.node_inputs.traits import SUMMARISED_STRUCTURE, counted_conduct, own_structure, with_ratios


def star_inputs(arrival: Arrival, recipe: InputRecipe, stored: Block) -> Block:
    """A row for each node of the star. Of the neighbours' rows, only the columns about themselves are corrected."""
    placed = Placer.of(recipe.roles, stored.profiles).place(arrival)
    star = _Star(arrival, stored, stored.values[np.append(0, arrival.neighbours)])
    star.part("role_vectors", "own")[0] = placed.vector
    structure = star.part("structure", "own")
    structure[:] = np.column_stack(list(own_structure(placed.edge_sums.T).values()))
    star.summarise("structure", structure[1:, :SUMMARISED_STRUCTURE])
    if ("time_direction_sign", "own") in star.slices:
        star.fill_conduct(recipe.roles.requirements)
    if recipe.features:
        star.fill_features(recipe.features, placed.surroundings)
    return Block(stored.columns, star.values)


@dataclass(frozen=True)
class _Star:
    arrival: Arrival
    stored: Block
    values: Floats

    @cached_property
    def slices(self) -> dict[tuple[Group, View], slice]:
        """The columns of one group and view are side by side."""
        slices: dict[tuple[Group, View], slice] = {}
        for position, column in enumerate(self.stored.columns):
            start = slices.get((column.group, column.view), slice(position, None)).start
            slices[column.group, column.view] = slice(start, position + 1)
        return slices

    def part(self, group: Group, view: View) -> Floats:
        return self.values[:, self.slices[group, view]]

    def summarise(self, group: Group, of_neighbours: Floats) -> None:
        self.part(group, "mean")[0] = mean_of_known(of_neighbours)
        self.part(group, "min")[0] = np.fmin.reduce(of_neighbours, initial=np.nan)
        self.part(group, "max")[0] = np.fmax.reduce(of_neighbours, initial=np.nan)

    def fill_conduct(self, requirements: Requirements) -> None:
        arrival, own = self.arrival, self.part("time_direction_sign", "own")
        names = [column.name for column in self.stored.columns[self.slices["time_direction_sign", "own"]]]
        stored: dict[str, Array] = dict(zip(names, own[1:].T, strict=True))
        counted = with_new_edges(arrival, stored, partial(counted_conduct, requirements))
        traits = with_ratios(counted, arrival.star_degrees, requirements)
        own[:] = np.column_stack([traits[name] for name in names])
        if requirements.directed and arrival.directions is not None:
            self.part("time_direction_sign", "in_mean")[0] = mean_of_known(own[1:][arrival.directions & INWARD > 0])
            self.part("time_direction_sign", "out_mean")[0] = mean_of_known(own[1:][arrival.directions & OUTWARD > 0])
        else:
            self.part("time_direction_sign", "mean")[0] = mean_of_known(own[1:])

    def fill_features(self, recipe: FeatureRecipe, around: Surroundings) -> None:
        def of_outer(group: Group, view: View) -> Floats:
            return self.stored.values[around.outer, self.slices[group, view]]

        assert self.arrival.features
        own, outer = self.part("features", "own"), of_outer("features", "own")
        own[0] = recipe.own(self.arrival.features).values[0]
        if recipe.pca is None:
            self.summarise("neighbour_features", own[1:])
            self.part("neighbour_features", "two_steps")[0] = mean_of_known(around.means(own, outer)[1:])
            return
        mean = around.means(*np.split(recipe.components(np.concatenate([own, outer])), [len(own)]))
        two_steps = around.means(mean, of_outer("neighbour_features", "mean"))
        three_steps = around.means(two_steps, of_outer("neighbour_features", "two_steps"))
        self.part("neighbour_features", "mean")[0] = mean[0]
        self.part("neighbour_features", "two_steps")[0] = two_steps[0]
        self.part("neighbour_features", "far")[0] = (three_steps[0] + mean_of_known(three_steps[1:])) / 2
