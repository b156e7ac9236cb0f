from honestone.links.paper import paper_protocol
from honestone.links.train import predict_links
from honestone.progress import Progress
from honestone.result import Result
from honestone_workers.task import Task


def run(task: Task, progress: Progress) -> Result:
    protocol = paper_protocol if task.request.protocol == "paper" else predict_links
    return protocol(task.graph, task.request, progress)
