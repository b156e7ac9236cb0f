"""Predict missing links with a model of pairs, and measure how far to trust it."""

from honestone.tasks.kind import Kind
from honestone.tasks.links.missing.summary import LinksPaperSummary, LinksSummary
from honestone.tasks.links.options import LinksOptions

KIND = Kind(
    name="links",
    about="Predict missing links, and say how far to trust them.",
    task="honestone.tasks.links.task.LinksTask",
    options=LinksOptions,
    summaries=(LinksSummary, LinksPaperSummary),
    tables=("predictions",),
    inputs=("model",),
    default_method="hone-role",
)
