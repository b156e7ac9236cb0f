"""What a trained stitcher needs of a log that it is applied to."""

from typing import Any

from honestone.data.weblog import Log
from honestone.errors import InputError


def check_attributes(model: dict[str, Any], log: Log) -> None:
    needed = {*(model["scorer"] or {}).get("limits", ()), *model["policy"]["rule"]}
    if missing := sorted(needed - {*log.attributes, *log.left_out}):
        raise InputError(
            f"The model compares sessions by {', '.join(missing)}, which this log lacks. Its attributes are: "
            f"{', '.join(log.attributes) or 'none'}. Name its columns as in the log that the model was trained on."
        )
