from honestone.data.result import Result
from honestone.runtime.progress import Progress
from honestone.tasks.links.paper import paper_protocol
from honestone.tasks.links.train import predict_links
from honestone_workers.task import Task


def run(task: Task, progress: Progress) -> Result:
    protocol = paper_protocol if task.request.protocol == "paper" else predict_links
    return protocol(task.graph, task.request, progress)
