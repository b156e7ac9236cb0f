"""What each embedding method reports."""

from typing import TypeAlias

from pydantic import Field

from honestone.data.drift import ModelSummary
from honestone.data.summary import Summary, if_present
from honestone.motifs.summary import ESTIMATED, Estimated
from honestone.search.summary import IndexReport

SPACE = "Two vectors are comparable when this is equal."
RANK = "Columns past this many carry nothing."


class VectorSummary(ModelSummary):
    index: IndexReport | None = if_present("The neighbour index, if the result is large enough for one.")
    space: str | None = if_present(SPACE)


class HoneRoleSummary(VectorSummary):
    rank: int = Field(description=RANK)


class MotifWeight(Summary):
    motif: str
    step: int | None = Field(description="The power of the motif graph, or null for its diffused attributes.")
    weight: float = Field(description="Its share of the squares in H, when Z's columns have length 1.")


class HoneSummary(VectorSummary):
    rank: int = Field(description=RANK)
    absent_motifs: list[str] = Field(description="The motifs that were asked for, and that the graph does not have.")
    spilled_to_disk: bool = Field(description="Whether the local factors were too large to keep in memory.")
    motif_weights: list[MotifWeight] = Field(
        [], description="How much of the vectors the global factor took from each local one. They sum to 1."
    )
    appended_columns: int | None = if_present("The diffused columns that follow the first `dimensions`.")
    estimated: Estimated | None = if_present(ESTIMATED)


class WalkProbability(Summary):
    walk: str = Field(description="An anonymous walk: `1-2-1-3` leaves a node, returns, and leaves it another way.")
    probability: float


class TopicSummary(Summary):
    topic: int
    share: float = Field(description="The topic's mean share of the nodes' mixtures.")
    anchor: str = Field(description="The walk that marks this topic best.")
    commonest_walks: list[WalkProbability]
    typical_nodes: list[str]


class GraphstoneSummary(VectorSummary):
    training_steps: int | None = if_present("Absent, as the losses are, if a model was applied.")
    first_loss: float | None = if_present()
    last_loss: float | None = if_present()
    used_features: bool
    topics: list[TopicSummary]


EmbeddingSummary: TypeAlias = HoneRoleSummary | HoneSummary | GraphstoneSummary
