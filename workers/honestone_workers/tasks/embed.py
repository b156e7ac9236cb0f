from honestone.data.result import Result
from honestone.embeddings.methods import apply, embed
from honestone.runtime.progress import Progress
from honestone.search.index import add_index
from honestone_workers.task import Task


def run(task: Task, progress: Progress) -> Result:
    if task.model:
        result = apply(task.graph, task.model.model, progress, task.count)
    else:
        result = embed(task.graph, task.request, progress, task.count)
    add_index(result, progress)
    result.summary["space"] = task.space
    return result
