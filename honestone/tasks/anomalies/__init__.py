"""Score how odd each node is, or how much it resembles some known examples, and say why."""

from honestone.tasks.anomalies.summary import AnomaliesSummary
from honestone.tasks.kind import Kind

KIND = Kind(
    name="anomalies",
    about="Score how odd each node is, or how much it is like some known bad nodes, and say why.",
    task="honestone.tasks.anomalies.task.AnomaliesTask",
    summaries=(AnomaliesSummary,),
    tables=("anomalies", "groups"),
    inputs=("model", "like"),
    reads_features=True,
)
