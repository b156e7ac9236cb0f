"""What a job says of its neighbour index."""

from pydantic import Field

from honestone.data.summary import Summary, if_present


class IndexReport(Summary):
    used: bool = Field(description="If false, queries scan every vector.")
    reason: str | None = if_present("Why there is no index.")
    recall: float | None = if_present("The share of the ten true neighbours that the index finds.")
    distinct_vectors: int | None = if_present()
    lists: int | None = if_present("The clusters that the vectors are sorted into.")
    probes: int | None = if_present("The lists that a query for ten neighbours reads.")
