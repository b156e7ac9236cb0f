"""What the `anomalies` job reports, and what a query says about one node."""

from typing import Literal, TypeAlias

from pydantic import Field

from honestone.data.drift import ModelSummary
from honestone.data.summary import Summary, if_present

ODD = 3  # the oddness from which a node is called odd

# What one node shows by itself. The other patterns are of a group.
NodePattern: TypeAlias = Literal[
    "strangers",
    "obscure_neighbours",
    "burst",
    "extreme_trait",
    "extreme_feature",
    "unusual_features",
    "unlike_neighbours",
]
PatternName: TypeAlias = Literal["near_clique", "lockstep", NodePattern]


class Pattern(Summary):
    """One thing that makes a node odd."""

    pattern: PatternName
    strength: float = Field(description="How many times the usual evidence there is for it.")
    reason: str
    nodes: list[str] = Field(description="The other nodes in the pattern, up to 100. In a block, those on its side.")
    node_count: int = Field(description="How many of those there are in all.")
    other_side: list[str] | None = if_present("In a block, the nodes that its side is linked to, up to 100.")
    other_side_count: int | None = if_present()
    group: int | None = if_present("Its number in the table `groups`, which lists every member.")


class Anomaly(Summary):
    node: str
    score: float = Field(description="Higher is odder, or with `like`, more like the examples.")
    rank: int = Field(description="1 for the highest score. Known examples are not counted.")
    known: bool | None = if_present("With `like`, whether it is one of the examples.")
    reasons: list[str] = Field(description="Plain sentences, the weightiest first. There is always at least one.")
    patterns: list[Pattern] = Field(description="What makes the node odd, the main one first.")


class OddnessSummary(ModelSummary):
    scored_by: Literal["oddness"] = "oddness"
    odd_nodes: int = Field(description=f"How many nodes score at least {ODD}.")
    patterns: dict[PatternName, int] = Field(description="How many of those have each pattern as their main one.")
    top: list[Anomaly] = Field(description="The highest scores, with one node for each group.")
    warnings: list[str]


class Figures(Summary):
    """Held-out examples against all other nodes, some of which are bad too, so these understate the truth."""

    auc: float | None = if_present("The figures are absent if too few examples were held out.")
    auc_interval: tuple[float, float] | None = if_present()
    average_precision: float | None = if_present()
    average_precision_interval: tuple[float, float] | None = if_present()
    recall_at_1_percent: float | None = if_present("The share of them that outscore 99% of the other nodes.")
    recall_at_10_percent: float | None = if_present()


class ResemblanceSummary(Figures, ModelSummary):
    scored_by: Literal["resemblance"] = "resemblance"
    verdict: str
    examples: int = Field(description="How many of `like` are in the graph.")
    held_out: int = Field(description="How many of them were scored by trees that had not seen them.")
    baselines: dict[str, Figures]
    beaten_by: list[str] = Field(description="The baselines with a higher average precision.")
    top: list[Anomaly] = Field(description="The highest scores over 0, with one node for each group and no example.")
    warnings: list[str]
