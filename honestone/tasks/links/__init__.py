"""Predict links with a model of pairs, and measure how far to trust it."""

from honestone.tasks.kind import Kind
from honestone.tasks.links.forecast.summary import ForecastSummary
from honestone.tasks.links.missing.summary import LinksPaperSummary, LinksSummary
from honestone.tasks.links.options import LinksOptions

KIND = Kind(
    name="links",
    about="Predict the next links of a timed graph, or the missing links of any other, and say how far to trust them.",
    task="honestone.tasks.links.task.LinksTask",
    inference="honestone.tasks.links.inference.LinksInference",
    options=LinksOptions,
    summaries=(LinksSummary, ForecastSummary, LinksPaperSummary),
    tables=("predictions",),
    inputs=("model",),
    default_method="hone-role",
)
