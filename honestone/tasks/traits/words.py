"""A trait's values in words."""

from honestone.data.events import DAY
from honestone.data.traits import Scales
from honestone.embeddings.hone.traits import RECENT_LENGTH
from honestone.tasks.traits.catalogue import TRAITS, Unit

YEAR = 365.25 * DAY
# Each unit's seconds, and the least length that is told in it.
DURATION_UNITS = (
    ("year", YEAR, 5 * YEAR),
    ("day", DAY, 2 * DAY),
    ("hour", 3600, 2 * 3600),
    ("minute", 60, 2 * 60),
    ("second", 1, 0),
)


def compared(trait: str, value: float, scales: Scales) -> str:
    """Such as "has 2 links (the median node: 4)"."""
    median = scales[trait].median
    own, usual = amount(trait, value), amount(trait, median)
    if TRAITS[trait].unit in (Unit.COUNT, Unit.WEIGHT) and value >= 1.5 * median > 0:
        times = _phrase(trait, f"{_figure(value / median)} times as many", scales)
        return f"{times} as the median node ({own} against {usual})"
    return stated(trait, value, scales) + (", like the median node" if own == usual else f" (the median node: {usual})")


def stated(trait: str, value: float, scales: Scales) -> str:
    """Such as "has 2 links"."""
    text = amount(trait, value)
    return _phrase(trait, {"0": "no", "0%": "none"}.get(text, text), scales)


def amount(trait: str, value: float) -> str:
    match TRAITS[trait].unit:
        case Unit.DAYS:
            return _duration(value)
        case Unit.SHARE:
            return f"{_figure(100 * value)}%"
    return _figure(value)


def _phrase(trait: str, amount: str, scales: Scales) -> str:
    recent = _duration(RECENT_LENGTH * scales["age"].unit) if "age" in scales else None
    return TRAITS[trait].phrase.format(amount, recent=recent).replace("(s)", "" if amount == "1" else "s")


def _duration(days: float) -> str:
    seconds = days * DAY
    unit, length = next((unit, length) for unit, length, least in DURATION_UNITS if seconds >= least)
    figure = _figure(seconds / length)
    return f"{figure} {unit}" if figure == "1" else f"{figure} {unit}s"


def _figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 10 else f"{value:.2g}"
