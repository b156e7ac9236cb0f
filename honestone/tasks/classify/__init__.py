"""Predict the classes of nodes from all that the graph says about them."""

from honestone.tasks.classify.options import ClassifyOptions
from honestone.tasks.classify.summary import ClassifySummary
from honestone.tasks.kind import Kind

KIND = Kind(
    name="classify",
    about="Learn from the labelled nodes, and give every node a probability for each class.",
    task="honestone.tasks.classify.task.ClassifyTask",
    inference="honestone.tasks.classify.inference.ClassifyInference",
    options=ClassifyOptions,
    summaries=(ClassifySummary,),
    tables=("predictions", "probabilities"),
    inputs=("model", "embedding", "labels"),
    default_method="hone-role",
)
