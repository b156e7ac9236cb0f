from honestone.embedding import apply, embed
from honestone.progress import Progress
from honestone.result import Result
from honestone_workers.task import Task


def run(task: Task, progress: Progress) -> Result:
    result = apply(task.graph, task.model.model, progress) if task.model else embed(task.graph, task.request, progress)
    result.summary["space"] = task.space
    return result
