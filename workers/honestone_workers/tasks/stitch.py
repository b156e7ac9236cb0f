from honestone.data.result import Result
from honestone.runtime.progress import Progress
from honestone.tasks.stitching.paper import paper_protocol
from honestone.tasks.stitching.stitch import stitch
from honestone_workers.task import Task


def run(task: Task, progress: Progress) -> Result:
    if task.request.protocol == "paper":
        return paper_protocol(task.graph, task.request, progress)
    model, memory = task.model.model if task.model else None, task.previous.index["memory"] if task.previous else None
    return stitch(task.graph, task.request, task.request, progress, model, memory)
