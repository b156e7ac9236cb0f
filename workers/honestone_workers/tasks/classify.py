from honestone.data.result import Result
from honestone.runtime.progress import Progress
from honestone.tasks.classify.labels import labels_by_name
from honestone.tasks.classify.predict import apply, classify
from honestone_workers.task import Task


def run(task: Task, progress: Progress) -> Result:
    labels = task.graph.labels if task.request.labels is None else labels_by_name(task.graph, task.request.labels)
    if task.model:
        result = apply(task.graph, labels, task.model.model, progress, task.embedding)
    else:
        result = classify(task.graph, labels, task.request, progress, task.embedding)
    result.summary["space"] = task.space
    return result
