from honestone.progress import Progress
from honestone.result import Result
from honestone.roles.discover import find_roles
from honestone_workers.task import Task


def run(task: Task, progress: Progress) -> Result:
    model = task.model.model if task.model else None
    result = find_roles(task.graph, task.request, progress, task.embedding, model, task.count)
    result.summary["space"] = task.space
    return result
