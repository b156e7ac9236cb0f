from honestone.motifs.report import count_motifs
from honestone.progress import Progress
from honestone.result import Result
from honestone_workers.task import Task


def run(task: Task, progress: Progress) -> Result:
    return count_motifs(task.graph, progress)
