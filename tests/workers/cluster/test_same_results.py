"""Every kind of job stores the same bytes on a cluster as on one machine."""

from dataclasses import replace

import numpy as np
import pytest

import honestone
from honestone.data.graph import Labels
from honestone.data.storage import write_folder
from honestone.tasks.stitching.generated_log import example_log
from tests.support.events import club_events, timed_graph
from tests.support.graphs import numbered
from tests.support.jobs import task_of


def skewed(nodes, edges):
    """It has hubs, and so has every motif."""
    return numbered((nodes * np.random.default_rng(0).random((edges, 2)) ** 3).astype(int), nodes)


def labelled(graph):
    nodes = np.arange(0, graph.node_count, 40)
    return replace(graph, labels=Labels(["few", "many"], nodes, (graph.degrees[nodes] > 2).astype(np.int32)))


def stitching():
    log = honestone.read_graph(
        example_log(people=700)[0].drop(["cookie"]), session_column="session", user_column="user"
    ).graph
    return replace(task_of("stitch", log), digest_secret="secret")


# Each graph is large enough for its job's main steps to have several parts.
TASKS = {
    "motifs": lambda: task_of("motifs", skewed(70_000, 100_000)),
    "sampled motifs": lambda: task_of("motifs", skewed(3000, 9000), max_sampled_degree=16),
    "hone-role": lambda: task_of("embed", skewed(70_000, 100_000), index=True),
    "hone": lambda: task_of("embed", skewed(5000, 12_000), method="hone", diffusion=True, dimensions=8, steps=1),
    "roles": lambda: task_of("roles", skewed(9000, 3000), roles=3),
    "classify": lambda: task_of("classify", labelled(skewed(9000, 12_000))),
    "anomalies": lambda: task_of("anomalies", graph := skewed(9000, 12_000), like=[graph.ids[n] for n in range(20)]),
    "missing links": lambda: task_of("links", skewed(2100, 3000)),
    "forecast": lambda: task_of("links", timed_graph(club_events(1500))),
    "stitch": stitching,
}


def stored(result, folder):
    write_folder(folder, result)
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("name", TASKS)
def test_a_cluster_stores_what_one_machine_does(name, dask, on_dask, tmp_path):
    task, before = TASKS[name](), dask.tasks_run()
    alone = stored(task.run(), tmp_path / "alone")
    with on_dask():
        spread = stored(task.run(), tmp_path / "spread")
    assert [file for file in alone | spread if alone.get(file) != spread.get(file)] == []
    assert all(count > before[worker] for worker, count in dask.tasks_run().items())
