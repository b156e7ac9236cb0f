"""How long computations say where they are."""

from typing import Protocol


class Progress(Protocol):
    def __call__(self, stage: str, done: float = 0.0, **figures: float) -> None:
        """Report that `stage` is under way, with the share of it that is done and any figures worth watching."""


def silent(stage: str, done: float = 0.0, **figures: float) -> None:
    """The progress report of a caller who wants none."""
