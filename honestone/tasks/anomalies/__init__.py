"""Score how odd each node is, or how much it resembles some known examples, and say why."""

from honestone.tasks.anomalies.summary import OddnessSummary, ResemblanceSummary
from honestone.tasks.kind import Kind

KIND = Kind(
    name="anomalies",
    about="Score how odd each node is, or how like some known bad nodes, and say why.",
    task="honestone.tasks.anomalies.task.AnomaliesTask",
    inference="honestone.tasks.anomalies.inference.AnomaliesInference",
    summaries=(OddnessSummary, ResemblanceSummary),
    tables=("anomalies", "groups"),
    inputs=("model", "like"),
    reads_features=True,
)
