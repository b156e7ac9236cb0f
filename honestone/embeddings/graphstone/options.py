"""GraphSTONE's options."""

from typing import Literal

from pydantic import Field

from honestone.options import EmbeddingOptions

Aggregator = Literal["topic", "mean"]


class GraphstoneOptions(EmbeddingOptions):
    """A small network on structural topics and node features. Nodes that are close get similar vectors."""

    method: Literal["graphstone"] = "graphstone"
    topics: int = Field(5, ge=1, le=64, description="How many structural topics to find.")
    walks: int = Field(100, ge=2, le=2000, description="Walks from each node.")
    walk_length: int = Field(10, ge=3, le=15, description="Nodes in each walk. Shorter walks separate roles better.")
    aggregator: Aggregator = Field("topic", description="Weigh neighbours by shared topics, or equally.")
    use_features: bool = Field(True, description="Use the graph's `features`, if it has any.")
    smoothing: bool = Field(True, description="Blend in the features smoothed over the graph. False is as published.")
    training_steps: int | None = Field(None, ge=1, le=1_000_000, description="By default, 1,000, or 500 with features.")
    learning_rate: float = Field(0.005, gt=0, description="Of the Adam optimiser, at its peak.")
