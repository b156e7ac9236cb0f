"""A name for each role that no other has.

A role is first named for its shape, and for any striking time, direction or sign. Roles that still share a name are
then told apart by the trait in which they differ most.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np

from honestone.data.traits import NodeTraits, Scale
from honestone.numerics.arrays import Ints
from honestone.tasks.traits.catalogue import TRAITS

Figures: TypeAlias = Mapping[str, float]  # the medians of a role's members, by trait
Scales: TypeAlias = Mapping[str, Scale]

HUB_QUANTILE = 0.9  # of the degrees
MIN_LESSER_HUB = 8  # links, for hubs that are not the best linked role
LEAVES, NOT_OF_LEAVES = "peripheral leaves", ("degree", "cohesion", "triangle", "cycle", "clique")
MAX_CONTRASTS = 3
MIN_CONTRAST = 0.1  # in standard deviations

# In hundredths of the graph's history.
MAX_NEW_AGE = 20
MIN_DORMANT_TIME = 25
MIN_DORMANT_RATIO = 1.1  # to the median idle time. In an old graph, nearly every role would be dormant

# What is said of the role that has less of a trait, and of the one that has more.
CONTRASTS = {
    "degree": ("with fewer links", "with more links"),
    "neighbour_degree": ("with smaller neighbours", "with larger neighbours"),
    "cohesion": ("more loosely knit", "more tightly knit"),
    "triangle": ("in fewer triangles", "in more triangles"),
    "cycle": ("in fewer squares", "in more squares"),
    "clique": ("in fewer cliques", "in more cliques"),
    "path_end": ("with a narrower reach", "with a wider reach"),
    "in_degree": ("with fewer incoming links", "with more incoming links"),
    "out_degree": ("with fewer outgoing links", "with more outgoing links"),
    "reciprocity": ("with fewer mutual links", "with more mutual links"),
    "strength": ("carrying less weight", "carrying more weight"),
    "negative_strength": ("with less negative weight", "with more negative weight"),
    "negative_in_strength": ("receiving less negative weight", "receiving more negative weight"),
    "negative_out_strength": ("sending less negative weight", "sending more negative weight"),
    "age": ("first seen later", "first seen earlier"),
    "idle_time": ("seen more recently", "idle for longer"),
    "recent_events": ("with fewer recent events", "with more recent events"),
}


@dataclass(frozen=True)
class Name:
    noun: str
    stage: str = ""  # of life, which comes before the noun
    place: str = ""  # which comes after it
    clauses: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()  # what it rests on
    contrasts: tuple[str, ...] = ()  # the traits that tell it from roles that would share it

    def __str__(self) -> str:
        return ", ".join([f"{self.stage} {self.noun} {self.place}".strip(), *self.clauses])

    def adding(self, clause: str, *traits: str) -> "Name":
        return replace(self, clauses=(*self.clauses, clause), traits=(*self.traits, *traits))


def name_roles(roles: Sequence[Figures], traits: NodeTraits) -> list[Name]:
    hub_degree = _hub_degree(roles, traits)
    return tell_apart([_plain_name(medians, traits.scales, hub_degree) for medians in roles], roles, traits.scales)


def name_coarse_roles(
    coarse_roles: Sequence[Figures], roles: Sequence[Figures], coarse_of_role: Ints, traits: NodeTraits
) -> list[Name]:
    """Hubs are what they are among `roles`. A coarse role in which others outnumber them says that it holds them."""
    hub_degree = _hub_degree(roles, traits)
    names = [_plain_name(medians, traits.scales, hub_degree) for medians in coarse_roles]
    for coarse in set(coarse_of_role[[medians["degree"] >= hub_degree for medians in roles]].tolist()):
        if not names[coarse].noun.startswith("hubs"):
            names[coarse] = replace(names[coarse], noun=f"hubs and {names[coarse].noun}", place="")
    return tell_apart(names, coarse_roles, traits.scales)


def tell_apart(
    names: Sequence[Name], roles: Sequence[Figures], scales: Scales, reserved: Sequence[Name] = ()
) -> list[Name]:
    """Qualify the names that roles share, without making any of the `reserved` ones.

    Roles whose traits do not differ, as with an embedding of positions or features, are numbered.
    """
    names = list(names)
    for _ in range(MAX_CONTRASTS):
        for clash in _clashes(names):
            taken = {str(name) for role, name in enumerate(names) if role not in clash} | set(map(str, reserved))
            contrasted = _contrast([names[role] for role in clash], [roles[role] for role in clash], scales, taken)
            for role, name in zip(clash, contrasted, strict=True):
                names[role] = name
    for clash in _clashes(names):
        for number, role in enumerate(clash, 1):
            names[role] = names[role].adding(f"part {number}" if reserved else f"group {number}")
    return names


def _clashes(names: Sequence[Name]) -> list[list[int]]:
    roles_called = defaultdict(list)
    for role, name in enumerate(names):
        roles_called[str(name)].append(role)
    return [roles for roles in roles_called.values() if len(roles) > 1]


def _contrast(names: list[Name], roles: list[Figures], scales: Scales, taken: set[str]) -> list[Name]:
    """Qualify the roles in the top and bottom thirds of the range of the trait in which they differ most."""
    ruled_out = {trait for name in names for trait in name.contrasts}
    ruled_out.update(NOT_OF_LEAVES if names[0].noun == LEAVES else ())
    levels = {
        trait: np.array([scales[trait].distinction(medians[trait]) for medians in roles])
        for trait in CONTRASTS
        if trait not in ruled_out and all(trait in medians for medians in roles)
    }
    differing = [trait for trait in levels if np.ptp(levels[trait]) >= MIN_CONTRAST]
    for trait in sorted(differing, key=lambda trait: -np.ptp(levels[trait]) * TRAITS[trait].clarity):
        places = (levels[trait] - levels[trait].min()) / np.ptp(levels[trait])
        qualified = list(names)
        for role, (name, place) in enumerate(zip(names, places.tolist(), strict=True)):
            goes_without_saying = roles[role][trait] == scales[trait].median == 0 and str(name) not in taken
            if abs(place - 1 / 2) >= 1 / 6 and not goes_without_saying:
                qualified[role] = _qualified(name, trait, has_more=place > 1 / 2)
        if taken.isdisjoint(map(str, qualified)):
            return qualified
    return names


def _qualified(name: Name, trait: str, has_more: bool) -> Name:
    name, rank = replace(name, contrasts=(*name.contrasts, trait)), "major" if has_more else "minor"
    if trait == "degree" and name.noun.startswith("hubs"):
        return replace(name, noun=f"{rank} {name.noun}")
    if trait == "neighbour_degree" and name.place:
        return replace(name, place=f"next to {rank} hubs")
    return name.adding(CONTRASTS[trait][has_more])


def _hub_degree(roles: Sequence[Figures], traits: NodeTraits) -> float:
    """The least median degree among the roles of hubs: the best linked role, and any other far above most nodes."""
    usual, high = traits.scales["degree"].median, np.quantile(traits.columns["degree"], HUB_QUANTILE)
    role_degrees = [medians["degree"] for medians in roles]
    top, least = max(role_degrees), max(3 * usual, high + 1, MIN_LESSER_HUB)
    hub_degrees = [degree for degree in role_degrees if degree >= least or degree == top >= max(1.5 * usual, 3)]
    return min(hub_degrees, default=np.inf)


def _plain_name(medians: Figures, scales: Scales, hub_degree: float) -> Name:
    degree = medians["degree"]
    name = _with_stage_of_life(_shape(medians, scales["degree"].median, hub_degree), medians, scales)
    near_hubs = max(2 * degree, 0.75 * hub_degree, scales["neighbour_degree"].median)
    if degree < hub_degree and medians.get("neighbour_degree", 0) >= near_hubs:
        name = replace(name, place="next to hubs", traits=(*name.traits, "neighbour_degree"))
    if medians.get("in_degree", 0) > 3 * medians.get("out_degree", 0):
        name = name.adding("mostly receiving", "out_degree")
    if medians.get("out_degree", 0) > 3 * medians.get("in_degree", 0):
        name = name.adding("mostly sending", "in_degree")
    return _with_sign(name, medians)


def _shape(medians: Figures, usual_degree: float, hub_degree: float) -> Name:
    degree, cohesion = medians["degree"], medians.get("cohesion", 0)
    by_degree, by_cohesion = ("degree",), ("degree", "cohesion")
    if degree < 2:
        return Name(LEAVES if degree else "isolated nodes", traits=by_degree)
    if cohesion <= 0.01 and medians["neighbour_degree"] < 3 and degree >= min(hub_degree, max(2 * usual_degree, 5)):
        return Name("hubs of stars", traits=("degree", "neighbour_degree"))
    if degree >= hub_degree:
        if cohesion <= 0.01:
            return Name("hubs", traits=by_degree)
        return Name("hubs of a dense core" if cohesion >= 0.4 else "hubs between groups", traits=by_cohesion)
    if cohesion >= 0.7 and medians["clique"]:
        return Name("clique members", traits=by_cohesion)
    if degree < usual_degree:
        return Name("peripheral nodes", traits=by_degree)
    if cohesion < 0.25:
        return Name("well-linked connectors" if degree >= 2 * usual_degree else "connectors", traits=by_degree)
    if degree >= 1.5 * usual_degree:
        return Name("gatekeepers of groups", traits=by_cohesion)
    return Name("members of small groups" if cohesion >= 0.7 else "members of loose groups", traits=by_cohesion)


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
