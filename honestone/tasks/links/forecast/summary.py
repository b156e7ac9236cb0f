"""What a links job on a timed graph reports."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from honestone.data.drift import ModelSummary
from honestone.data.summary import Summary, if_present

INTERVAL = "95%, over the nodes that it is measured on."


class ForecastQuality(Summary):
    """How well one way of ranking named the links of the last window, from what came before it."""

    recall_at_10: float = Field(
        description="A node's right suggestions among its first ten, divided by its new links or by ten, whichever is "
        "less. It is averaged over the nodes that gained a link."
    )
    recall_at_10_interval: tuple[float, float] = Field(description=INTERVAL)
    mrr: float = Field(description="The mean of one over the rank of a node's first right suggestion; 0 for none.")
    mrr_interval: tuple[float, float] = Field(description=INTERVAL)


class ForecastCases(Summary):
    """The last window. The model that is measured saw none of it."""

    start: datetime
    end: datetime
    nodes: int = Field(description="The nodes, or users, that gained a link. Only those known before the window count.")
    measured_nodes: int = Field(description="The sample of those that the figures are measured on.")
    links: int = Field(description="The links that the measured nodes gained.")
    share_with_newcomers: float = Field(
        description="The share of the window's events that involve a new node, which no forecast can name."
    )


class ForecastSummary(ForecastQuality, ModelSummary):
    """The quality of what is served, beside simple rules."""

    split: Literal["time"] = "time"
    verdict: str
    from_model: bool | None = if_present("True if the job applied an earlier `model`, whose figures these are.")
    horizon_days: float = Field(description="A probability is that of a link within this time.")
    served_by: str = Field(description="`model`, or the baseline that is served because the model could not beat it.")
    baselines: dict[str, ForecastQuality] = Field(description="Also has the `model`, if a baseline is served.")
    beaten_by: list[str] = Field(description="The baselines that have a higher `recall_at_10` or `mrr` than the model.")
    candidate_recall: float = Field(description="The share of the true links that were among the candidates.")
    held_out: ForecastCases
    training_windows: int
    uses_embedding: bool
    base_rate: float = Field(
        description="The share of all possible pairs that linked in a horizon, in the last window."
    )
    warnings: list[str]
