"""The options of stitching, beside those of the embedding that it uses."""

from pydantic import Field

from honestone.options import Options
from honestone.tasks.protocol import ProtocolOption


class StitchOptions(Options, ProtocolOption):
    min_precision: float = Field(
        0.95,
        ge=0.5,
        le=1,
        description="The share that must be right: of the sessions given to known people, and of the joined pairs.",
    )
    lookback_days: float = Field(30, ge=0, le=36_500, description="A visitor who is unseen for longer is forgotten.")
    use_embedding: bool = Field(
        False, description="Add the sessions' vectors to the model's features. Any option of the embedding turns it on."
    )
