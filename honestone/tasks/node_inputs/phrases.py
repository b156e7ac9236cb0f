"""The words for each trait and each view, and for numbers."""

from typing import Literal, NamedTuple

import numpy as np

from honestone.data.events import DAY
from honestone.tasks.node_inputs.columns import View


class Phrase(NamedTuple):
    text: str  # follows "It has" or "Its neighbours have". `{s}` makes a plural
    unit: Literal["number", "share", "ticks"] = "number"


TRAIT_PHRASES = {
    "degree": Phrase("{value} link{s}"),
    "clustering": Phrase("{value} of the possible links among neighbours", "share"),
    "triangles": Phrase("{value} triangle{s}"),
    "four_cycles": Phrase("{value} cycle{s} of four nodes"),
    "four_cliques": Phrase("{value} clique{s} of four nodes"),
    "in_degree": Phrase("{value} incoming link{s}"),
    "out_degree": Phrase("{value} outgoing link{s}"),
    "reciprocity": Phrase("{value} of links going both ways", "share"),
    "unreturned_in": Phrase("{value} incoming link{s} left unreturned"),
    "unreturned_out": Phrase("{value} outgoing link{s} left unreturned"),
    "unreturned_in_share": Phrase("{value} of incoming links left unreturned", "share"),
    "unreturned_out_share": Phrase("{value} of outgoing links left unreturned", "share"),
    "strength": Phrase("a total weight of {value}"),
    "in_strength": Phrase("a total incoming weight of {value}"),
    "out_strength": Phrase("a total outgoing weight of {value}"),
    "positive_strength": Phrase("positive weights that add up to {value}"),
    "positive_in_strength": Phrase("positive incoming weights that add up to {value}"),
    "positive_out_strength": Phrase("positive outgoing weights that add up to {value}"),
    "negative_strength": Phrase("negative weights whose sizes add up to {value}"),
    "negative_in_strength": Phrase("negative incoming weights whose sizes add up to {value}"),
    "negative_out_strength": Phrase("negative outgoing weights whose sizes add up to {value}"),
    "mean_weight": Phrase("a mean weight of {value}"),
    "mean_in_weight": Phrase("a mean incoming weight of {value}"),
    "mean_out_weight": Phrase("a mean outgoing weight of {value}"),
    "events": Phrase("{value} event{s}"),
    "recent_events": Phrase("{value} event{s} in the last tenth of the history"),
    "age": Phrase("been in the graph for {value}", "ticks"),
    "idle_time": Phrase("been idle for {value}", "ticks"),
    "active_time": Phrase("{value} between first and last event", "ticks"),
}

WHO: dict[View, str] = {
    "mean": "its neighbours",
    "in_mean": "the nodes that link to it",
    "out_mean": "the nodes that it links to",
    "two_steps": "the nodes two steps away",
    "far": "the nodes a few steps away",
}


def as_number(value: float) -> str:
    """Three significant digits, but all the digits of a whole part."""
    if abs(value) >= 100:
        return f"{value:,.0f}"
    return np.format_float_positional(value, precision=3, fractional=False, trim="-")


def as_share(value: float) -> str:
    return f"{value:.1%}" if 0 < value < 0.01 else f"{value:.0%}"


def as_duration(seconds: float) -> str:
    units = (("day", DAY), ("hour", 3600), ("minute", 60))
    name, size = next(((name, size) for name, size in units if seconds >= size), ("second", 1))
    count = round(seconds / size)
    return f"{count:,} {name}{'' if count == 1 else 's'}"


def as_date(days: float) -> str:
    return str(np.datetime64(int(np.floor(days)), "D"))


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."
