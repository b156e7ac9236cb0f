"""A file for each kind of job, with a `run` from the task to its result."""

from collections.abc import Callable

from honestone.data.result import Result
from honestone.runtime.progress import Progress
from honestone_workers.task import Task
from honestone_workers.tasks import classify, embed, links, motifs, roles, stitch

RUNNERS: dict[str, Callable[[Task, Progress], Result]] = {
    "embed": embed.run,
    "motifs": motifs.run,
    "roles": roles.run,
    "links": links.run,
    "classify": classify.run,
    "stitch": stitch.run,
}
