"""Every trait, and how to say that a node has some of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto


class Unit(Enum):
    COUNT = auto()
    MEAN = auto()
    SHARE = auto()
    WEIGHT = auto()
    DAYS = auto()


@dataclass(frozen=True)
class Trait:
    phrase: str
    family: str  # traits of one family rise and fall together, so one of them says enough
    clarity: float = 1  # a trait that is hard to picture must be that much more striking, to be mentioned
    unit: Unit = Unit.COUNT


FAIR, OBSCURE = 0.6, 0.3

TRAITS = {
    "degree": Trait("has {} link(s)", "size"),
    "wedge_center": Trait("stands between {} unlinked pair(s)", "size", OBSCURE),
    "path_middle": Trait("is inside {} three-step path(s)", "size", OBSCURE),
    "star_center": Trait("is the centre of {} star(s)", "size", OBSCURE),
    "paw_center": Trait("holds the tail of {} tailed triangle(s)", "size", OBSCURE),
    "neighbour_degree": Trait("has neighbours with {} link(s) on average", "neighbours", unit=Unit.MEAN),
    "star_leaf": Trait("is a leaf of {} star(s)", "neighbours", OBSCURE),
    "wedge_end": Trait("is at the end of {} two-step path(s)", "reach", OBSCURE),
    "path_end": Trait("is at the end of {} three-step path(s)", "reach", FAIR),
    "paw_tail": Trait("hangs off {} triangle(s)", "reach", OBSCURE),
    "cohesion": Trait("has {} of its pairs of neighbours linked", "closure", unit=Unit.SHARE),
    "triangle": Trait("is in {} triangle(s)", "closure", FAIR),
    "paw_base": Trait("is at the far side of {} tailed triangle(s)", "closure", OBSCURE),
    "diamond_rim": Trait("is at the tip of {} diamond(s)", "closure", OBSCURE),
    "diamond_chord": Trait("is on the spine of {} diamond(s)", "closure", OBSCURE),
    "clique": Trait("is in {} four-clique(s)", "closure", FAIR),
    "cycle": Trait("is in {} square(s)", "squares", FAIR),
    "in_degree": Trait("has {} incoming link(s)", "direction", FAIR),
    "out_degree": Trait("has {} outgoing link(s)", "direction", FAIR),
    "reciprocity": Trait("has {} of its links in both directions", "direction", unit=Unit.SHARE),
    "unreturned_in": Trait("leaves {} incoming link(s) unreturned", "direction", FAIR),
    "unreturned_out": Trait("sends {} unreturned link(s)", "direction", FAIR),
    "strength": Trait("carries {} unit(s) of weight", "weight", unit=Unit.WEIGHT),
    "in_strength": Trait("receives {} unit(s) of weight", "weight", FAIR, Unit.WEIGHT),
    "out_strength": Trait("sends {} unit(s) of weight", "weight", FAIR, Unit.WEIGHT),
    "positive_strength": Trait("carries {} unit(s) of positive weight", "weight", FAIR, Unit.WEIGHT),
    "positive_in_strength": Trait("receives {} unit(s) of positive weight", "weight", FAIR, Unit.WEIGHT),
    "positive_out_strength": Trait("sends {} unit(s) of positive weight", "weight", FAIR, Unit.WEIGHT),
    "negative_strength": Trait("carries {} unit(s) of negative weight", "sign", unit=Unit.WEIGHT),
    "negative_in_strength": Trait("receives {} unit(s) of negative weight", "sign", unit=Unit.WEIGHT),
    "negative_out_strength": Trait("sends {} unit(s) of negative weight", "sign", unit=Unit.WEIGHT),
    "age": Trait("first appeared {} before the last event", "age", unit=Unit.DAYS),
    "idle_time": Trait("has been idle for {}", "activity", unit=Unit.DAYS),
    "recent_events": Trait("has {} event(s) in the last {recent}", "activity"),
}


def one_of_each_family(traits: Iterable[str]) -> list[str]:
    """The first of each, in their order."""
    first_of: dict[str, str] = {}
    for trait in traits:
        first_of.setdefault(TRAITS[trait].family, trait)
    return list(first_of.values())
