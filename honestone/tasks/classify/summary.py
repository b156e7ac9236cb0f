"""What the `classify` job reports. Intervals are of 95%."""

from typing import Literal

from pydantic import Field

from honestone.data.drift import ModelSummary
from honestone.data.summary import Summary, if_present
from honestone.embeddings.summary import SPACE

HEADLINE = "Of the rarer of two classes, and otherwise the mean over the classes. On all labelled nodes, out of fold."


class RankingScores(Summary):
    auc: float | None = if_present(HEADLINE)
    average_precision: float | None = if_present(HEADLINE)


class ClassifierScores(RankingScores):
    macro_f1: float = Field(description="The mean over the classes that are present or predicted.")
    micro_f1: float


class ClassCut(Summary):
    """What acting on every node at or above a probability would give."""

    threshold: float
    flagged: int
    correct: int
    precision: float
    precision_interval: tuple[float, float]
    expected_precision: float = Field(description="The flagged nodes' mean probability. Calibrated, it is `precision`.")
    recall: float
    recall_interval: tuple[float, float]


class TopCut(ClassCut):
    k: int = Field(description="More than `k` nodes are flagged if some tie with the last.")


class ClassReport(Summary):
    label: str
    labelled: int
    share: float = Field(description="Of the labelled nodes. It is the average precision of a guess.")
    auc: float
    auc_interval: tuple[float, float]
    average_precision: float
    average_precision_interval: tuple[float, float]
    by_threshold: list[ClassCut]
    top: list[TopCut]


class GroupGain(Summary):
    """What is lost without one group of inputs. Groups that say the same each add little."""

    group: str
    columns: int
    auc_added: float | None
    average_precision_added: float | None


class DoubtfulLabel(Summary):
    node: str
    label: str
    probability: float = Field(description="Of that label, by a model that never saw it.")
    likeliest: str


class ClassifySummary(ModelSummary):
    classes: list[str]
    several_classes: bool = Field(description="Whether a node may have more than one class.")
    predicted_nodes: int
    labelled_nodes: int | None = if_present()
    auc: float | None = if_present(HEADLINE)
    average_precision: float | None = if_present(HEADLINE)
    trained_on: int | None = if_present("The labelled nodes that trained the model which the F1 scores are for.")
    held_out: int | None = if_present("The labelled nodes that the F1 scores are measured on.")
    macro_f1: float | None = if_present()
    micro_f1: float | None = if_present()
    baselines: dict[str, ClassifierScores] | None = if_present()
    beaten_by: list[str] | None = if_present("The baselines with a higher average precision.")
    by_class: list[ClassReport] | None = if_present("Each class that some labelled nodes have and some lack.")
    model: Literal["linear", "trees", "blend"] | None = if_present("What the out-of-fold predictions chose.")
    weights: dict[str, float] | None = if_present("Each model's share of the blend.")
    models_alone: dict[str, RankingScores] | None = if_present()
    input_groups: list[GroupGain] | None = if_present()
    uses_labels: bool | None = if_present("Whether other nodes' labels are among a node's inputs.")
    doubtful: list[DoubtfulLabel] | None = if_present("The labels that the model believes least.")
    left_out: list[str] | None = if_present("The feature columns that were not used. `warnings` says why.")
    warnings: list[str] = Field([])
    space: str | None = if_present(SPACE)
