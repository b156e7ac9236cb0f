"""What the `motifs` job reports."""

from pydantic import Field

from honestone.data.summary import Summary


class MotifsSummary(Summary):
    graphlets: dict[str, int] = Field(description="How many of each graphlet the whole graph has.")
