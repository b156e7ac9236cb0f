"""Predict the classes of nodes from their vectors."""

from honestone.tasks.classify.options import ClassifyOptions
from honestone.tasks.classify.summary import ClassifySummary
from honestone.tasks.kind import Kind

KIND = Kind(
    name="classify",
    about="Fit a classifier on the labelled nodes' vectors, and predict the other nodes.",
    task="honestone.tasks.classify.task.ClassifyTask",
    options=ClassifyOptions,
    summaries=(ClassifySummary,),
    tables=("predictions",),
    inputs=("model", "embedding", "labels"),
    default_method="hone-role",
)
