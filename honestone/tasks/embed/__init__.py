"""Give each node a vector. The methods themselves are in `honestone.embeddings`."""

from honestone.embeddings.summary import GraphstoneSummary, HoneRoleSummary, HoneSummary
from honestone.tasks.embed.options import EmbedOptions
from honestone.tasks.kind import Kind

KIND = Kind(
    name="embed",
    about="Give each node a vector.",
    task="honestone.tasks.embed.task.EmbedTask",
    inference="honestone.tasks.embed.inference.EmbedInference",
    options=EmbedOptions,
    summaries=(HoneRoleSummary, HoneSummary, GraphstoneSummary),
    tables=("embeddings", "topics", "walk_topics"),
    inputs=("model",),
    default_method="hone-role",
    per_run=("index",),
    needs_output=True,
)
