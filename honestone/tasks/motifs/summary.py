"""What the `motifs` job reports."""

from pydantic import Field

from honestone.data.summary import Summary, if_present
from honestone.motifs.summary import ESTIMATED, Estimated


class MotifsSummary(Summary):
    graphlets: dict[str, int] = Field(description="How many of each graphlet the whole graph has.")
    estimated: Estimated | None = if_present(ESTIMATED)
