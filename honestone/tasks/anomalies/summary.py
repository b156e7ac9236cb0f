"""What the `anomalies` job reports, and what a query says about one node."""

from typing import Literal, TypeAlias

from pydantic import Field

from honestone.data.summary import Summary, if_present

PatternName: TypeAlias = Literal["near_clique", "lockstep", "strangers", "obscure_neighbours", "burst", "extreme_trait"]


class Pattern(Summary):
    """One thing that makes a node odd."""

    pattern: PatternName
    oddness: float = Field(description="What it adds to the node's oddness.")
    reason: str
    nodes: list[str] = Field(description="The other nodes in the pattern, or the first of them. In a block, its side.")
    node_count: int = Field(description="How many of those there are in all.")
    other_side: list[str] | None = if_present("In a block, the nodes that this side is linked to, or the first of them.")
    other_side_count: int | None = if_present()
    group: int | None = if_present("Its number in the table `groups`, which lists every member.")
    trait: str | None = if_present("Which trait is extreme.")


class Anomaly(Summary):
    node: str
    score: float = Field(description="Higher is odder, or with `like`, more like the examples.")
    reasons: list[str] = Field(description="Plain sentences, the weightiest first. There is always at least one.")
    patterns: list[Pattern] = Field(description="What makes the node odd, the weightiest first.")


class AnomaliesSummary(Summary):
    scored_by: Literal["oddness", "resemblance"]
    odd_nodes: int = Field(description="How many nodes have an oddness of at least 10.")
    groups: int = Field(description="How many near-cliques and blocks are in the table `groups`.")
    top: list[Anomaly] = Field(description="The highest scores, with one node for each group and no known example.")
    warnings: list[str]
