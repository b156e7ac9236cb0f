"""A file for each kind of job, with a `run` from the task to its result."""

from collections.abc import Callable

from honestone import embedding
from honestone.hone.options import HoneOptions, RoleOptions
from honestone.motifs.census import count_orbits
from honestone.motifs.report import motif_tables
from honestone.progress import Progress
from honestone.readers.load import load_pairs
from honestone.result import Result
from honestone_app.demo import demo_edges
from honestone_workers.task import Task
from honestone_workers.tasks import classify, embed, links, motifs, roles

RUNNERS: dict[str, Callable[[Task, Progress], Result]] = {
    "embed": embed.run,
    "motifs": motifs.run,
    "roles": roles.run,
    "links": links.run,
    "classify": classify.run,
}


def warm_up() -> None:
    """Load the common kernels, or on the first start compile them, so that every forked job has them at hand."""
    graph = load_pairs(demo_edges()).graph
    embedding.embed(graph, RoleOptions())
    embedding.embed(graph, HoneOptions(variant="L", motifs=("edge", "clique"), steps=1, diffusion=True))
    motif_tables(graph, count_orbits(graph))
