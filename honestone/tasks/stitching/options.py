"""The options of stitching, beside those of the embedding that it uses."""

from pydantic import Field

from honestone.options import Options
from honestone.tasks.protocol import ProtocolOption


class StitchOptions(Options, ProtocolOption):
    min_precision: float = Field(
        0.95, ge=0.5, le=1, description="Of the pairs of sessions that are joined, the share that must be one person's."
    )
    lookback_days: float = Field(30, ge=0, le=36_500, description="A visitor who is unseen for longer is forgotten.")
