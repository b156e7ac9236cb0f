"""The `hone-role` vector of a node with new edges, from the profiles that were stored with the other vectors.

The node's own profile is made anew. Those of its neighbours are corrected, and so are those of the smallest nodes two
steps away, since one more path changes only a small node's profile by much. The frozen model does the rest.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from honestone.data.arrival import Arrival
from honestone.data.graph import Graph
from honestone.data.surroundings import Surroundings
from honestone.embeddings.hone.profiles import DECAY
from honestone.embeddings.hone.role import HoneRoleModel, feature_profiles
from honestone.embeddings.hone.traits import Clock, graph_traits, trait_names
from honestone.motifs.arrival import TO_EDGE_SUMS, OrbitChanges
from honestone.motifs.catalogue import EDGE_ORBITS
from honestone.numerics.arrays import Array, Floats, highest

CORRECTED_NODES, MAX_CORRECTED_DEGREE = 128, 32  # of the nodes two steps away
JOINED_BY = {"age": np.maximum, "idle_time": np.minimum}  # the other traits are sums


@dataclass(frozen=True)
class Placed:
    """A node among the vectors, and what was counted on the way."""

    vector: Floats
    orbits: Floats  # its count of each node orbit
    edge_sums: Floats  # for each node of its star, a row of edge orbits as `Census.sums` has them
    surroundings: Surroundings

    @classmethod
    def of(cls, arrival: Arrival, model: HoneRoleModel, stored: Floats) -> Self:
        """`stored` has a profile for each node of the graph."""
        around, star = Surroundings.of(arrival), slice(1 + arrival.degree)
        nodes = np.concatenate([[0], arrival.neighbours, around.outer], dtype=np.int32)
        profiles, counted = stored[nodes], slice(len(model.mean))
        counts = np.expm1(profiles[:, counted] * model.spread + model.mean).clip(0)
        sums, traits = np.hsplit(counts, [len(EDGE_ORBITS)])
        sums.round(out=sums)
        sums[arrival.graph.degrees_of(nodes) == 0] = 0  # a forecast stores no profile for such a node

        outer_degrees = arrival.graph.degrees_of(around.outer)
        smallest = highest(-outer_degrees, CORRECTED_NODES)
        rows = np.append(np.arange(1, star.stop), star.stop + smallest[outer_degrees[smallest] <= MAX_CORRECTED_DEGREE])
        rows = rows[np.argsort(nodes[rows])]
        changes = OrbitChanges.of(arrival, nodes[rows], sums[rows, EDGE_ORBITS.index("triangle")] / 2)
        sums[0] = changes.own @ TO_EDGE_SUMS
        sums[rows] = (sums[rows] + changes.gains @ TO_EDGE_SUMS).clip(0)
        if names := trait_names(model.requirements):
            traits[star] = _star_traits(arrival, model, dict(zip(names, traits[1 : star.stop].T, strict=True)))

        rows = np.append(0, rows)
        profiles[rows, counted] = (np.log1p(counts[rows]) - model.mean) / model.spread
        if model.pca and arrival.features:
            profiles[0, counted.stop :] = feature_profiles(arrival.features, model.requirements, model.pca)[0]
        return cls(_project(model, around, profiles, changes.triangles), changes.own, sums[star], around)


def with_new_edges(
    arrival: Arrival, of_neighbours: Mapping[str, Array], measure: Callable[[Graph, Clock | None], Mapping[str, Array]]
) -> dict[str, Floats]:
    """Traits of the star, from the neighbours' stored ones. `measure` gives those traits for any graph."""
    clock = clock_of(arrival)
    after = measure(arrival.after, clock)
    before = measure(arrival.before, clock) if len(arrival.old.others) else {}
    traits = {
        name: arrival.updated(of_neighbours[name], before.get(name, 0), in_star, JOINED_BY.get(name))
        for name, in_star in after.items()
    }
    if "reciprocity" in traits:
        mutual = (traits["in_degree"] + traits["out_degree"] - arrival.star_degrees).round().clip(0)
        traits["reciprocity"] = mutual / np.maximum(arrival.star_degrees, 1)
    return traits


def clock_of(arrival: Arrival) -> Clock | None:
    """The graph's, which ends with the node's last event if that is later."""
    if arrival.graph.events is None or not arrival.graph.has_history:
        return None
    clock = Clock.of(arrival.graph.events)
    return Clock(float(arrival.new.times.max(initial=clock.end)), clock.tick)


def _star_traits(arrival: Arrival, model: HoneRoleModel, of_neighbours: Mapping[str, Array]) -> Floats:
    model.requirements.check_signs(arrival.after)
    traits = with_new_edges(
        arrival, of_neighbours, lambda star, clock: graph_traits(star, model.requirements, model.weight_unit, clock)
    )
    return np.column_stack(list(traits.values()))


def _project(model: HoneRoleModel, around: Surroundings, profiles: Floats, triangles: Floats) -> Floats:
    """As `NodeCounts.diffuse` and `Diffused.project`, for the first row alone."""
    degree, width = len(triangles), profiles.shape[1]
    diffused = np.zeros((4, len(model.axes) // 4), np.float32)
    diffused[0, :width] = profiles[0]
    if degree:
        one_step = DECAY * around.means(profiles[: 1 + degree], profiles[1 + degree :])
        diffused[1, :width], diffused[2, :width] = one_step[0], DECAY * one_step[1:].mean(axis=0)
        diffused[3, :width] = DECAY * triangles @ profiles[1 : 1 + degree] / max(triangles.sum(), 1)
    return diffused.ravel() @ model.axes + model.shift
