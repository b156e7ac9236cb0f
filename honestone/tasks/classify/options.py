"""The options of node classification."""

from pydantic import Field

from honestone.options import Options


class ClassifyOptions(Options):
    train_share: float = Field(
        0.7, ge=0.01, le=0.99, description="The rest of the labels are held out for the F1 scores."
    )
