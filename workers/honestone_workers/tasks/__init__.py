"""A file for each kind of job, with a `run` from the task to its result."""

from collections.abc import Callable

from honestone.hone import paper, role
from honestone.hone.options import HoneOptions, RoleOptions
from honestone.progress import Progress
from honestone.readers.load import load_pairs
from honestone.result import Result
from honestone_app.demo import demo_edges
from honestone_workers.task import Task
from honestone_workers.tasks import embed, motifs

RUNNERS: dict[str, Callable[[Task, Progress], Result]] = {"embed": embed.run, "motifs": motifs.run}


def warm_up() -> None:
    """Load the common kernels, or on the first start compile them, so that every forked job has them at hand."""
    graph = load_pairs(demo_edges()).graph
    role.embed(graph, RoleOptions())
    paper.embed(graph, HoneOptions(variant="L", motifs=("edge", "clique"), steps=1))
