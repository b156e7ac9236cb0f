from honestone.data.result import Result
from honestone.runtime.progress import Progress
from honestone.tasks.roles.discover import find_roles
from honestone_workers.task import Task


def run(task: Task, progress: Progress) -> Result:
    model = task.model.model if task.model else None
    result = find_roles(task.graph, task.request, progress, task.embedding, model, task.count)
    result.summary["space"] = task.space
    return result
