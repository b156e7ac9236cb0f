from dataclasses import replace

from honestone.hone import paper, role
from honestone.progress import Progress
from honestone.result import Result
from honestone_workers.task import Task


def run(task: Task, progress: Progress) -> Result:
    method = paper.embed if task.request.method == "hone" else role.embed
    result = method(task.graph, task.request, progress)
    return replace(result, summary=result.summary | {"space": task.job.id})
