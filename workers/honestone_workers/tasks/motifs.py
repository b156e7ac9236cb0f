from honestone.data.result import Result
from honestone.motifs.report import motif_tables
from honestone.runtime.progress import Progress
from honestone_workers.task import Task


def run(task: Task, progress: Progress) -> Result:
    progress("counting motifs")
    census = task.count(task.graph)
    progress("making tables")
    return motif_tables(task.graph, census)
