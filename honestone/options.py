"""What the options of every method share. Each default and range is stated once, in a model like these."""

from pydantic import BaseModel, ConfigDict, Field


class Options(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    seed: int = Field(0, ge=0, lt=2**32, description="The same graph, options and seed give the same result.")


class EmbeddingOptions(Options):
    dimensions: int = Field(128, ge=1, le=8192, description="The length of each vector.")
