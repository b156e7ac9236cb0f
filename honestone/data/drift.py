"""What a job that applies a model reports about the graph that the model was fitted on."""

from pydantic import Field

from honestone.data.summary import Summary, if_present


class DriftMeasure(Summary):
    name: str = Field(description="In plain words, such as `links per node`.")
    is_share: bool
    fitted: float = Field(description="In the graph that the model was fitted on.")
    now: float
    moved: float = Field(description="The change, as a multiple of the one that warns. So 0 is none, and over 1 warns.")

    @property
    def is_too_far(self) -> bool:
        return self.moved > 1


class Drift(Summary):
    refit: bool | None = Field(
        description="Whether the model should be fitted again. Null if it was stored with no profile of its graph."
    )
    verdict: str = Field(description="What moved, and what to do about it.")
    links_kept: float | None = if_present("The share of the fitted graph's links that this one has, from a sample.")
    measures: list[DriftMeasure] = Field(description="The one that moved most comes first.")


class ModelSummary(Summary):
    """The summary of a job whose result can be a `model`."""

    drift: Drift | None = if_present("If a model was applied: how far this graph is from the one it was fitted on.")
