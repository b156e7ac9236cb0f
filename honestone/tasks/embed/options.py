"""The options of the `embed` job, beside those of its method."""

from pydantic import Field

from honestone.options import Options


class EmbedOptions(Options):
    index: bool | None = Field(
        None,
        description="Build an index for quick neighbour searches in a large graph. By default, only the service does.",
    )
