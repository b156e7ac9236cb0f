"""The callback through which a long computation reports its progress."""

from typing import Protocol


class Progress(Protocol):
    def __call__(self, stage: str, done: float = 0.0, **figures: float) -> None:
        """Report that `stage` is running. `done` is its finished share, 0 to 1. `figures` are values like a loss."""


def silent(stage: str, done: float = 0.0, **figures: float) -> None:
    """A `Progress` that ignores every report."""
