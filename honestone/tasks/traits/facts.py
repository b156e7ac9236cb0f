"""The few traits that say most about a node or a role, in words."""

from collections.abc import Sequence

from honestone.data.traits import Figures, Scales
from honestone.tasks.traits.catalogue import TRAITS, one_of_each_family
from honestone.tasks.traits.words import compared

TOLD_TRAITS = 3
BASIC_TRAITS = ("degree", "neighbour_degree", "cohesion")  # which fill in for figures that are near the median
MIN_DISTINCTION = 0.25  # in standard deviations; a smaller difference is not worth a mention
NAMING_BONUS = 1  # in the same unit, for a trait that a name rests on


def telling_facts(figures: Figures, scales: Scales, naming_traits: Sequence[str] = ()) -> list[str]:
    """Such as "has 2 links (the median node: 4)": the traits that a name rests on, and the striking and clear ones."""

    def importance(trait: str) -> float:
        distinction = abs(scales[trait].distinction(figures[trait]))
        return distinction * TRAITS[trait].clarity + NAMING_BONUS * naming_traits.count(trait)

    ranked = sorted(figures, key=importance, reverse=True)
    telling = [trait for trait in ranked if importance(trait) > MIN_DISTINCTION * TRAITS[trait].clarity]
    chosen = one_of_each_family(telling + [trait for trait in BASIC_TRAITS if trait in figures])[:TOLD_TRAITS]
    return [compared(trait, figures[trait], scales) for trait in sorted(chosen, key=list(TRAITS).index)]


def node_reasons(figures: Figures, scales: Scales, naming_traits: Sequence[str] = ()) -> list[str]:
    if figures["degree"] == 0:
        return ["It has no links."]
    return [f"It {fact}." for fact in telling_facts(figures, scales, naming_traits)]
