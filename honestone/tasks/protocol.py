"""The option by which `links` and `stitch` repeat the HONE paper's experiments."""

from typing import Literal

from pydantic import BaseModel, Field


class ProtocolOption(BaseModel):
    protocol: Literal["pair-model", "paper"] = Field(
        "pair-model", description="`paper` only repeats the HONE paper's experiment, and serves no predictions."
    )
