"""Name each role for its shape, and for any striking time, direction or sign."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from honestone.data.traits import Figures, NodeTraits, Scales
from honestone.numerics.arrays import Ints
from honestone.tasks.roles.contrasts import HUBS, LEAVES, NEXT_TO_HUBS, Name, tell_apart
from honestone.tasks.roles.count import MIN_HUB_RATIO, TOP_HUBS
from honestone.tasks.traits.facts import MIN_DISTINCTION

# Each ratio is to the usual degree.
HUB_RATIO, WELL_LINKED_RATIO, PERIPHERAL_RATIO = 3, 1.5, 2 / 3
# The least median degree of hubs, for the best linked role and for any other.
HUB_QUANTILE, LESSER_HUB_QUANTILE = 0.85, 0.9
MIN_HUB, MIN_LESSER_HUB = 5, 8

# Shares of a node's pairs of neighbours that are linked.
STAR_COHESION, GROUP_COHESION, CORE_COHESION, CLIQUE_COHESION = 0.01, 0.25, 0.4, 0.7

# In hundredths of the graph's history.
MAX_NEW_AGE = 20
MIN_DORMANT_TIME = 25
MIN_DORMANT_RATIO = 1.1  # to the median idle time. In an old graph, nearly every role would be dormant


@dataclass(frozen=True)
class Landmarks:
    """The degrees against which roles are named, in all three groupings."""

    usual: float  # the median, among nodes that have links
    hub: float  # the least median of a role of hubs; infinite if there is no such role
    top_hubs: Ints  # nodes whose role must say that it holds hubs, even if others outnumber them there

    @classmethod
    def of(cls, degrees: Ints, roles: Sequence[Figures]) -> Self:
        """The best linked role is of hubs if it stands out at all, and so is any other that is far above most nodes."""
        linked = np.sort(degrees[degrees > 0]) if degrees.any() else np.ones(1)
        usual, high, higher = np.quantile(linked, [0.5, HUB_QUANTILE, LESSER_HUB_QUANTILE])
        role_degrees = [medians["degree"] for medians in roles]
        best = max(role_degrees)
        stands_out = best >= max(MIN_HUB_RATIO * usual, high, min(MIN_HUB, linked[-1] / 2), 3)
        least = max(HUB_RATIO * usual, higher + 1, MIN_LESSER_HUB)
        hub = min((degree for degree in role_degrees if degree >= least), default=best if stands_out else np.inf)
        least_top_hub = max(linked[-TOP_HUBS:][0], HUB_RATIO * usual, MIN_HUB, hub if stands_out else 0)
        return cls(usual, hub, np.flatnonzero(degrees >= least_top_hub))


def name_roles(roles: Sequence[Figures], traits: NodeTraits, landmarks: Landmarks, with_hubs: Ints) -> list[Name]:
    """`with_hubs` are the roles that hold some hubs, whatever their median members are."""
    names = [_plain_name(medians, traits.scales, landmarks) for medians in roles]
    for role in set(with_hubs.tolist()):
        if not names[role].says_hubs:
            names[role] = replace(names[role], has_some_hubs=True, place="")
    return tell_apart(names, roles, traits.scales)


def name_parts(
    parts: Sequence[Figures], role_of_part: Ints, role_names: Sequence[Name], scales: Scales, with_hubs: Ints
) -> list[Name]:
    """Each part takes its role's name, and adds how it differs from the other part."""
    names = tell_apart([role_names[role] for role in role_of_part], parts, scales, reserved=role_names)
    names = [name if part in with_hubs else replace(name, has_some_hubs=False) for part, name in enumerate(names)]
    return tell_apart(names, parts, scales, reserved=role_names)


def _plain_name(medians: Figures, scales: Scales, landmarks: Landmarks) -> Name:
    name = _with_stage_of_life(_shape(medians, scales, landmarks), medians, scales)
    if _is_next_to_hubs(medians, scales, landmarks):
        name = replace(name, place=NEXT_TO_HUBS, traits=(*name.traits, "neighbour_degree"))
    if medians.get("in_degree", 0) > 3 * medians.get("out_degree", 0):
        name = name.adding("mostly receiving", "out_degree")
    if medians.get("out_degree", 0) > 3 * medians.get("in_degree", 0):
        name = name.adding("mostly sending", "in_degree")
    return _with_sign(name, medians)


def _shape(medians: Figures, scales: Scales, landmarks: Landmarks) -> Name:
    degree, cohesion = medians["degree"], medians.get("cohesion", 0)
    if degree < 2:
        return Name(LEAVES if degree else "isolated nodes", traits=("degree",))
    is_star = cohesion <= STAR_COHESION and medians["neighbour_degree"] < 3
    if is_star and degree >= min(landmarks.hub, max(2 * landmarks.usual, MIN_HUB)):
        return Name("hubs of stars", traits=("degree", "neighbour_degree"))
    if degree >= landmarks.hub:
        noun = _kind_of_hub(cohesion)
    else:
        noun = _kind_of_member(degree / landmarks.usual, cohesion, medians["clique"] > 0)
    is_cohesion_striking = abs(scales["cohesion"].distinction(cohesion)) > MIN_DISTINCTION
    return Name(noun, traits=("degree", "cohesion") if is_cohesion_striking else ("degree",))


def _kind_of_hub(cohesion: float) -> str:
    if cohesion <= STAR_COHESION:
        return HUBS
    return "hubs of a dense core" if cohesion >= CORE_COHESION else "hubs between groups"


def _kind_of_member(degree_ratio: float, cohesion: float, in_cliques: bool) -> str:
    if cohesion >= CLIQUE_COHESION and in_cliques:
        return "clique members"
    if degree_ratio <= PERIPHERAL_RATIO:
        return "peripheral nodes"
    if degree_ratio > WELL_LINKED_RATIO:
        return "well-linked connectors" if cohesion < GROUP_COHESION else "well-linked group members"
    if cohesion < GROUP_COHESION:
        return "connectors"
    return "members of small groups" if cohesion >= CLIQUE_COHESION else "members of loose groups"


def _is_next_to_hubs(medians: Figures, scales: Scales, landmarks: Landmarks) -> bool:
    """One giant can raise the mean degree of nearly every node's neighbours, so only a leaf's is taken at its word."""
    degree = medians["degree"]
    usual = scales["neighbour_degree"].median if degree >= 2 else 0
    return degree < landmarks.hub and medians.get("neighbour_degree", 0) >= max(2 * degree, 0.75 * landmarks.hub, usual)


def _with_stage_of_life(name: Name, medians: Figures, scales: Scales) -> Name:
    if "age" not in medians:
        return name
    age, idle_time, recent_events = scales["age"], scales["idle_time"], scales["recent_events"]
    if medians["age"] <= min(MAX_NEW_AGE * age.unit, age.median / 2):
        stage, trait = "new", "age"
    elif medians["idle_time"] >= max(MIN_DORMANT_TIME * idle_time.unit, MIN_DORMANT_RATIO * idle_time.median):
        stage, trait = "dormant", "idle_time"
    elif medians["recent_events"] >= max(2 * recent_events.median, 1):
        stage, trait = "active", "recent_events"
    else:
        return name
    return replace(name, stage=stage, traits=(*name.traits, trait))


def _with_sign(name: Name, medians: Figures) -> Name:
    def is_mostly_negative(strength: str) -> bool:
        return medians.get(f"negative_{strength}", 0) > medians.get(f"positive_{strength}", 0)

    received, sent = is_mostly_negative("in_strength"), is_mostly_negative("out_strength")
    if is_mostly_negative("strength"):
        return name.adding("with mostly negative links", "negative_strength")
    if received:
        return name.adding("with mostly negative links" if sent else "rated negatively", "negative_in_strength")
    return name.adding("rating others negatively", "negative_out_strength") if sent else name
