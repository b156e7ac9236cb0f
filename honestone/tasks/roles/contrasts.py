"""Tell apart the roles that would share a name, by the trait in which they differ most."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from honestone.data.traits import Figures, Scales
from honestone.tasks.traits.catalogue import TRAITS

HUBS, NEXT_TO_HUBS = "hubs", "next to hubs"
LEAVES, NOT_OF_LEAVES = "peripheral leaves", ("degree", "cohesion", "triangle", "cycle", "clique")
MAX_CONTRASTS = 3
MIN_CONTRAST = 0.1  # in standard deviations
DEGREE_PREFERENCE = 2  # a reader looks for a difference in degree first, so another must be this many times as large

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
    has_some_hubs: bool = False  # among members that are mostly not hubs
    clauses: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()  # what it rests on
    contrasts: tuple[str, ...] = ()  # the traits that tell it from roles that would share it

    def __str__(self) -> str:
        noun = f"{HUBS} and {self.noun}" if self.has_some_hubs else self.noun
        text = f"{self.stage} {noun} {self.place}".strip()
        for previous, clause in pairwise(("", *self.clauses)):
            shares_with = previous.startswith("with ") and clause.startswith("with ")
            text += f" and {clause.removeprefix('with ')}" if shares_with else f", {clause}"
        return text

    @property
    def says_hubs(self) -> bool:
        return self.has_some_hubs or HUBS in self.noun

    def adding(self, clause: str, *traits: str) -> "Name":
        return replace(self, clauses=(*self.clauses, clause), traits=(*self.traits, *traits))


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
    ruled_out = {trait for trait, clauses in CONTRASTS.items() if set(clauses) & set(names[0].clauses)}
    ruled_out.update(NOT_OF_LEAVES if names[0].noun == LEAVES else ())
    levels = {
        trait: np.array([scales[trait].distinction(medians[trait]) for medians in roles])
        for trait in CONTRASTS
        if trait not in ruled_out and all(trait in medians for medians in roles)
    }
    merits = {
        trait: gap * TRAITS[trait].clarity * (DEGREE_PREFERENCE if trait == "degree" else 1)
        for trait in levels
        if (gap := float(np.ptp(levels[trait]))) >= MIN_CONTRAST
    }
    for trait in sorted(merits, key=lambda trait: (trait in names[0].contrasts, -merits[trait])):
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
    if trait == "degree" and name.noun.startswith(HUBS):
        return replace(name, noun=f"{rank} {name.noun}")
    if trait == "neighbour_degree" and name.place == NEXT_TO_HUBS:
        return replace(name, place=f"next to {rank} hubs")
    return name.adding(CONTRASTS[trait][has_more])
