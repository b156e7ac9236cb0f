"""The options of link prediction, beside those of the embedding that it uses."""

from pydantic import Field

from honestone.options import Options
from honestone.tasks.protocol import ProtocolOption


class LinksOptions(Options, ProtocolOption):
    horizon_days: float | None = Field(
        None,
        gt=0,
        le=36_500,
        description="On a timed graph, how far ahead to predict. By default, the time that the last 5% of events took.",
    )
    repeats: bool = Field(False, description="On a timed graph, also rank the pairs that have met before.")
