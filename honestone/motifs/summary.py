"""What a job says of counts that it estimated, and the option that asks for them. Imports nothing heavy."""

from typing import Annotated

from pydantic import Field

from honestone.data.summary import Summary

MaxSampledDegree = Annotated[
    int | None,
    Field(
        ge=4,
        lt=2**31,
        description="Estimate the motif counts at nodes with more neighbours than this, from samples of that many. "
        "It saves time only where such nodes are densely linked to each other. By default, every count is exact.",
    ),
]
ESTIMATED = "Present if some motif counts are estimates, and not exact."


class Estimated(Summary):
    hubs: int = Field(description="The nodes with more than `max_sampled_degree` neighbours.")
    edges: int = Field(description="The edges at those nodes. Their counts are unbiased estimates.")

    def in_words(self) -> str:
        return f"The motif counts are estimates on the {self.edges:,} edges at the {self.hubs:,} largest hubs."
