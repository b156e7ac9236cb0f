from honestone.motifs.report import motif_tables
from honestone.progress import Progress
from honestone.result import Result
from honestone_workers.task import Task


def run(task: Task, progress: Progress) -> Result:
    progress("counting motifs")
    census = task.count(task.graph)
    progress("making tables")
    return motif_tables(task.graph, census)
