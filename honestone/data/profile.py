"""The few kilobytes that a model remembers of the graph that it was fitted on. They hold no id."""

from dataclasses import dataclass

from honestone.numerics.arrays import Ints


@dataclass(frozen=True)
class Figures:
    """By their names, as users read them. Two graphs are compared on the names that both have."""

    amounts: dict[str, float]
    shares: dict[str, float]
    size: int  # the nodes, or the sessions


@dataclass(frozen=True)
class LinkSample:
    ends: Ints  # a row for each link, with the digests of its two ids
    directions: Ints | None  # as `Graph.directions`, from the first end


@dataclass(frozen=True)
class Profile:
    figures: Figures
    links: LinkSample | None  # None for a web log, whose ids are personal data
    feature_medians: dict[str, float | None]  # None for a column of categories, or an empty one
    feature_shares: dict[str, float]
