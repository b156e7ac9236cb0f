"""Join the web sessions of one person into a visitor, at a precision that the user chooses."""

from honestone.tasks.kind import Kind
from honestone.tasks.stitching.options import StitchOptions
from honestone.tasks.stitching.summary import StitchPaperSummary, StitchSummary

KIND = Kind(
    name="stitch",
    about="Join a web log's sessions into visitors.",
    task="honestone.tasks.stitching.task.StitchTask",
    options=StitchOptions,
    summaries=(StitchSummary, StitchPaperSummary),
    tables=("visitors", "matches", "merges", "sessions", "likely_people", "rows"),
    inputs=("model", "previous", "forget"),
    default_method="hone",
    embedding_switch="use_embedding",
    per_run=("lookback_days",),
    reads_log=True,
)
