"""What the `classify` job reports."""

from pydantic import Field

from honestone.data.summary import Summary, if_present
from honestone.embeddings.summary import SPACE


class F1Scores(Summary):
    macro_f1: float = Field(description="The mean over the classes that are present or predicted.")
    micro_f1: float


class ClassifySummary(Summary):
    classes: list[str]
    several_classes: bool = Field(description="Whether a node may have more than one class.")
    predicted_nodes: int
    trained_on: int | None = if_present("The labelled nodes that trained the model which the figures are for.")
    held_out: int | None = if_present("The labelled nodes that the figures are measured on.")
    macro_f1: float | None = if_present()
    micro_f1: float | None = if_present()
    baselines: dict[str, F1Scores] | None = if_present()
    beaten_by: list[str] | None = if_present("The baselines with a higher micro-F1.")
    space: str | None = if_present(SPACE)
