"""What sets a role apart, in figures and in words."""

from collections.abc import Sequence

from honestone.data.traits import Figures, Scales
from honestone.tasks.roles.summary import Mark
from honestone.tasks.traits.facts import MIN_DISTINCTION, telling_facts
from honestone.tasks.traits.words import compared

NOT_MARKS = ("degree", "neighbour_degree", "cohesion", "reciprocity")
MAX_MOTIF_MARKS = 4
# Traits of time and sign are marked apart, or the many motifs would crowd them out.
CONDUCT = ("age", "idle_time", "recent_events", "unreturned", "positive", "negative")
MAX_CONDUCT_MARKS = 5


def describe(name: str, naming_traits: Sequence[str], medians: Figures, scales: Scales) -> str:
    """The name, then the traits that matter most: those that it rests on, and those that are striking and clear."""
    title = f"{name.capitalize()}."
    if not medians:
        return f"{title} No node of this graph has this role."
    return f"{title} A typical member {'. It '.join(telling_facts(medians, scales, naming_traits))}."


def marks_of(medians: Figures, scales: Scales) -> list[Mark]:
    distinctions = {trait: abs(scales[trait].distinction(value)) for trait, value in medians.items()}
    ranked = sorted(medians, key=distinctions.__getitem__, reverse=True)
    striking = [trait for trait in ranked if distinctions[trait] > MIN_DISTINCTION and trait not in NOT_MARKS]
    conduct = [trait for trait in striking if trait.startswith(CONDUCT)]
    motifs = [trait for trait in striking if trait not in conduct]
    return [
        Mark(
            motif=trait,
            median=medians[trait],
            overall_median=scales[trait].median,
            text=compared(trait, medians[trait], scales),
        )
        for trait in striking
        if trait in motifs[:MAX_MOTIF_MARKS] + conduct[:MAX_CONDUCT_MARKS]
    ]
